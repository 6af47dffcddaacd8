file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_worker STATIC ${sources})
awc_source(awc_worker)
target_link_libraries(awc_worker PUBLIC awc_core)

awc_add_test(worker SOURCES tests/processor_test.c LIBRARIES awc_worker)
if(AWAITCHECK_TESTS)
  # The workers of other tests would claim the processors first.
  set_tests_properties(worker PROPERTIES RUN_SERIAL ON)
endif()
