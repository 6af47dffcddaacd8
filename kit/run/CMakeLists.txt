file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_run STATIC ${sources})
awc_source(awc_run)
target_link_libraries(awc_run PUBLIC awc_hosts awc_verdict PRIVATE awc_worker)

awc_add_test(run SOURCES tests/cache_test.c tests/isolation_test.c tests/judging_test.c
  tests/lookahead_test.c tests/parsers_test.c tests/targets_test.c LIBRARIES awc_run awc_testing)
