if(NOT AWC_DOTNET_FOUND OR NOT AWAITCHECK_TESTS)
  return()
endif()

awc_add_assembly(Limits FOLDER ${CMAKE_CURRENT_BINARY_DIR}/bin SOURCES Limits.cs
  OPTIONS -define:TRACE -debug:portable)
# CS0436 says that its Lock hides the framework's.
awc_add_assembly(Polyfill FOLDER ${CMAKE_CURRENT_BINARY_DIR}/polyfill SOURCES Polyfill.cs
  OPTIONS -define:TRACE -nowarn:436)
awc_add_test(scenarios_dotnet SOURCES scenarios_test.c LIBRARIES awc_dotnet_testing LABELS dotnet)
target_compile_definitions(test_scenarios_dotnet PRIVATE LIMITS="${Limits_DLL}"
  POLYFILL="${Polyfill_DLL}")
add_dependencies(test_scenarios_dotnet Limits Polyfill)
