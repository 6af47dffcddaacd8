add_library(scenarios_posix MODULE posix.c)
awc_source(scenarios_posix)
target_link_libraries(scenarios_posix PRIVATE awc_headers)
awaitcheck_instrument(scenarios_posix)

awc_add_test(scenarios_native SOURCES tests/pairs_test.c tests/builds_test.c LIBRARIES awc_testing)
target_compile_definitions(test_scenarios_native PRIVATE HERE="${CMAKE_CURRENT_SOURCE_DIR}"
  POSIX="$<TARGET_FILE:scenarios_posix>")
add_dependencies(test_scenarios_native scenarios_posix)
