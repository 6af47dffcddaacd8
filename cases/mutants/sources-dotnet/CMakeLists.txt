if(NOT AWC_DOTNET_FOUND)
  return()
endif()

awc_add_assembly(SourceMutants FOLDER ${CMAKE_CURRENT_BINARY_DIR}/bin
  SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/Source.cs ${CMAKE_CURRENT_SOURCE_DIR}/Mutants.cs
  ${CMAKE_CURRENT_SOURCE_DIR}/Signals.cs)

awc_add_test(mutants_sources SOURCES mutants_test.c LIBRARIES awc_mutants LABELS dotnet)
target_compile_definitions(test_mutants_sources PRIVATE MUTANTS="${SourceMutants_DLL}")
add_dependencies(test_mutants_sources SourceMutants)
