awc_add_test(dotnet_targets SOURCES files_test.c packages_test.c projects_test.c
  LIBRARIES awc_dotnet_testing awc_run LABELS dotnet)
