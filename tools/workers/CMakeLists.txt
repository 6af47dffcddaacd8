add_executable(worker-native native.c)
awc_source(worker-native)
target_link_libraries(worker-native PRIVATE awc_cases awc_native_heap awc_native_stacks
  awc_native_host awc_worker)
awc_ship(worker-native ${AWC_LIBEXEC})

include(explore.cmake)
include(dotnet.cmake)
