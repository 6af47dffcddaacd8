awc_add_test(report SOURCES sample.c consumers_test.c formats_test.c race_test.c text_test.c
  LIBRARIES awc_report awc_testing)
