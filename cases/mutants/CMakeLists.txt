if(NOT AWAITCHECK_TESTS)
  return()
endif()

add_library(awc_mutants STATIC expected.c)
target_include_directories(awc_mutants PUBLIC .)
target_link_libraries(awc_mutants PUBLIC awc_testing)

awc_add_test(coverage SOURCES tests/coverage.c LIBRARIES awc_mutants awc_cases awc_worker)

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
