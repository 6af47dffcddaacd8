awc_add_test(guides SOURCES guides_test.c LIBRARIES awc_testing LABELS dotnet)
awc_add_test(packages SOURCES nuget_test.c packages_test.c support.c LIBRARIES awc_testing
  LABELS dotnet)
