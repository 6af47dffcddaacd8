awc_add_test(dotnet_targets SOURCES files_test.c packages_test.c
  LIBRARIES awc_dotnet_testing awc_run PkgConfig::AWC_ARCHIVE LABELS dotnet)
