if(AWC_DOTNET_FOUND)
  awc_add_test(scenarios_dotnet SOURCES scenarios_test.c LIBRARIES awc_dotnet_testing LABELS dotnet)
endif()
