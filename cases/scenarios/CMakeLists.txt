if(NOT AWC_DOTNET_FOUND OR NOT AWAITCHECK_TESTS)
  return()
endif()

awc_add_assembly(Limits FOLDER ${CMAKE_CURRENT_BINARY_DIR}/bin SOURCES Limits.cs
  OPTIONS -define:TRACE -debug:portable)
awc_add_test(scenarios_dotnet SOURCES scenarios_test.c LIBRARIES awc_dotnet_testing LABELS dotnet)
target_compile_definitions(test_scenarios_dotnet PRIVATE LIMITS="${Limits_DLL}")
add_dependencies(test_scenarios_dotnet Limits)
