if(NOT AWAITCHECK_TESTS)
  return()
endif()

add_library(awc_dotnet_testing STATIC support.c)
target_include_directories(awc_dotnet_testing PUBLIC ${PROJECT_SOURCE_DIR}/kit)
target_link_libraries(awc_dotnet_testing PUBLIC awc_testing)

awc_add_test(dotnet_host SOURCES adapters_test.c declarations_test.c roles_test.c
  starter_test.c subjects_test.c LIBRARIES awc_dotnet_testing LABELS dotnet)
