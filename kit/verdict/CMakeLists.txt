file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_verdict STATIC ${sources})
awc_source(awc_verdict)
target_link_libraries(awc_verdict PUBLIC awc_config)
