# The command line's side of every host. Each host's target/ adds its sources.
add_library(awc_hosts STATIC host.c)
awc_source(awc_hosts)
target_link_libraries(awc_hosts PUBLIC awc_config)

add_subdirectory(native/target)
add_subdirectory(native/worker)
add_subdirectory(dotnet)
