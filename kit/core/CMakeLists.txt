set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
awc_generate_rules(${generated})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_core STATIC ${sources} ${generated}/rule_table.c)
awc_source(awc_core)
target_include_directories(awc_core PUBLIC ${PROJECT_SOURCE_DIR}/kit ${generated})
target_link_libraries(awc_core PUBLIC awc_headers Threads::Threads)
