file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_verdict STATIC ${sources})
awc_source(awc_verdict)
target_link_libraries(awc_verdict PUBLIC awc_config)

awc_add_test(verdict SOURCES tests/baseline_test.c tests/judge_test.c tests/members_test.c
  tests/repeats_test.c tests/sharing_test.c
  LIBRARIES awc_verdict awc_testing)
