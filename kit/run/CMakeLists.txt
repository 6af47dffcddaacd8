file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_run STATIC ${sources})
awc_source(awc_run)
target_link_libraries(awc_run PUBLIC awc_hosts awc_verdict PRIVATE awc_worker)

awc_add_test(run SOURCES tests/test_cache.c tests/test_isolation.c tests/test_judging.c
  tests/test_parsers.c tests/test_targets.c LIBRARIES awc_run awc_testing)
