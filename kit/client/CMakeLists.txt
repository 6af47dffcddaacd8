# The library behind check.h and criterion.h. It needs only the C library.

add_library(awc_client STATIC check.c share.c transcript.c)
add_library(awaitcheck::check ALIAS awc_client)
awc_source(awc_client)
set_target_properties(awc_client PROPERTIES OUTPUT_NAME awaitcheck EXPORT_NAME check
  ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
target_link_libraries(awc_client PUBLIC awc_headers)
target_include_directories(awc_client INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_compile_definitions(awc_client INTERFACE
  $<BUILD_INTERFACE:AWAITCHECK_PROGRAM="${PROJECT_BINARY_DIR}/bin/awaitcheck">)

if(AWAITCHECK_INSTALL)
  install(TARGETS awc_client EXPORT awaitcheck-targets DESTINATION lib)
  install(FILES ${AWC_RULE_LIST_HEADER} DESTINATION include/awaitcheck)
endif()

if(AWAITCHECK_TESTS)
  add_subdirectory(tests)
endif()
