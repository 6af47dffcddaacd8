if(NOT AWC_DOTNET_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cs)
awc_add_assembly(ScenarioMutants FOLDER ${CMAKE_CURRENT_BINARY_DIR}/bin SOURCES ${sources}
  OPTIONS -debug:portable)
awc_add_test(mutants_scenarios SOURCES mutants_test.c LIBRARIES awc_mutants LABELS dotnet)
target_compile_definitions(test_mutants_scenarios PRIVATE MUTANTS="${ScenarioMutants_DLL}")
add_dependencies(test_mutants_scenarios ScenarioMutants)
