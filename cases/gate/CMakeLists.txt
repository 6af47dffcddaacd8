awc_add_test(gate SOURCES alarms_test.c gaps_test.c shapes_test.c waivers_test.c
  LIBRARIES awc_dotnet_testing LABELS dotnet)
