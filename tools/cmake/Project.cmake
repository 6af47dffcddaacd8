# Settings and helpers for the project's own targets.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree is laid out as the installation is, so programs find their files the same way.
set(AWC_LIBEXEC libexec/awaitcheck)
set(AWC_SHARE share/awaitcheck)

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(AWC_GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(AWC_JANSSON REQUIRED IMPORTED_TARGET jansson)

# Gives a target of the product the project's warnings.
function(awc_source target)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  # Valgrind 3.19 cannot read clang's DWARF 5.
  target_compile_options(${target} PRIVATE -gdwarf-4 -Wall -Wextra -Wshadow -Wformat=2
    -Wno-missing-field-initializers $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
    $<$<BOOL:${AWAITCHECK_WERROR}>:-Werror>)
endfunction()

# Puts a program or module in `folder` of the build tree and of the installation.
function(awc_ship target folder)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${folder}>
    LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${folder}>)
  if(AWAITCHECK_INSTALL)
    install(TARGETS ${target} DESTINATION ${folder})
  endif()
endfunction()

# Does the same for source files.
function(awc_ship_files folder)
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    configure_file(${file} ${PROJECT_BINARY_DIR}/${folder}/${name} COPYONLY)
  endforeach()
  if(AWAITCHECK_INSTALL)
    install(FILES ${ARGN} DESTINATION ${folder})
  endif()
endfunction()

if(AWAITCHECK_TESTS)
  enable_testing()
  pkg_check_modules(AWC_CRITERION REQUIRED IMPORTED_TARGET criterion)
endif()

# awc_add_test(NAME SOURCES ... [LIBRARIES ...] [LABELS ...]): one Criterion program.
function(awc_add_test name)
  if(NOT AWAITCHECK_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(test_${name} ${test_SOURCES} ${PROJECT_SOURCE_DIR}/tools/testing/no_skips.c)
  target_compile_definitions(test_${name} PRIVATE _GNU_SOURCE)
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE PkgConfig::AWC_CRITERION ${test_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}" TIMEOUT 600)
  # The long ones start first, so that none is left running alone at the end.
  if(name MATCHES "dotnet|races|gate|guides")
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endfunction()
