file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_explore STATIC ${sources})
awc_source(awc_explore)
# Lets a file inline its own public functions.
target_compile_options(awc_explore PUBLIC -fno-semantic-interposition)
target_link_libraries(awc_explore PUBLIC awc_core)
