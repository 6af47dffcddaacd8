file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_explore STATIC ${sources})
awc_source(awc_explore)
target_link_libraries(awc_explore PUBLIC awc_core)
