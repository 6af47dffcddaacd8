if(NOT AWAITCHECK_TESTS)
  return()
endif()

add_library(awc_mutants STATIC expected.c)
target_include_directories(awc_mutants PUBLIC .)
target_link_libraries(awc_mutants PUBLIC awc_testing)

awc_add_test(coverage SOURCES tests/coverage_test.c LIBRARIES awc_mutants awc_cases awc_worker)

# Compiles the folder's C# into one assembly, which is MUTANTS to its mutants_test.c.
function(add_csharp_mutants test assembly)
  if(NOT AWC_DOTNET_FOUND)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cs)
  list(FILTER sources EXCLUDE REGEX "Adapter\\.cs$")
  awc_add_assembly(${assembly} FOLDER ${CMAKE_CURRENT_BINARY_DIR}/bin SOURCES ${sources} ${ARGN})
  awc_add_test(${test} SOURCES mutants_test.c LIBRARIES awc_mutants LABELS dotnet)
  target_compile_definitions(test_${test} PRIVATE MUTANTS="${${assembly}_DLL}")
  add_dependencies(test_${test} ${assembly})
endfunction()

file(GLOB mutant_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS mutant_lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

if(DEFINED ENV{AWAITCHECK_THOROUGH})
  # The tests beside it are its load.
  add_test(NAME soak COMMAND ${PROJECT_SOURCE_DIR}/tools/soak 1 pinned)
  set_tests_properties(soak PROPERTIES ENVIRONMENT
    "AWAITCHECK_BUILD=${PROJECT_BINARY_DIR};AWAITCHECK_CACHE=${PROJECT_BINARY_DIR}/cache")
endif()
