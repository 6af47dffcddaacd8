add_library(awc_native_host STATIC combinators.c load.c members.c method.c objects.c ops.c
  sized_method.c scenarios.c undefined.c
  coroutines/body.c coroutines/frames.c coroutines/results.c coroutines/subject.c)
awc_source(awc_native_host)
target_link_libraries(awc_native_host PUBLIC awc_core ${CMAKE_DL_LIBS})

# Replaces malloc, so only the plain worker links it.
add_library(awc_native_heap OBJECT heap.c)
awc_source(awc_native_heap)
target_link_libraries(awc_native_heap PUBLIC awc_core)

add_library(awc_native_stacks OBJECT
  stacks/crashes.c stacks/exceptions.c stacks/leaks.c stacks/stacks.c)
awc_source(awc_native_stacks)
target_link_libraries(awc_native_stacks PUBLIC awc_native_host)
target_link_options(awc_native_stacks INTERFACE
  LINKER:--export-dynamic-symbol=__cxa_allocate_exception)

# Exported by each worker that loads instrumented plugins without ThreadSanitizer.
add_library(awc_tsan_passthrough OBJECT fibers/passthrough.c)
awc_source(awc_tsan_passthrough)
target_include_directories(awc_tsan_passthrough PRIVATE ${PROJECT_SOURCE_DIR}/kit)
target_link_options(awc_tsan_passthrough INTERFACE "LINKER:--export-dynamic-symbol=__tsan_*"
  "LINKER:--export-dynamic-symbol=Annotate*")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(awc_tsan_passthrough PRIVATE -mcx16)
endif()

add_library(awc_common_exports OBJECT fibers/common_exports.c)
awc_source(awc_common_exports)
target_link_options(awc_common_exports INTERFACE
  "LINKER:--export-dynamic-symbol=awc_swap_*")

file(GLOB sources CONFIGURE_DEPENDS fibers/*.c)
list(FILTER sources EXCLUDE REGEX "/(passthrough|common_exports)\\.c$")
add_library(awc_fibers STATIC ${sources})
awc_source(awc_fibers)
set_source_files_properties(fibers/cxx_hooks.c fibers/lock_hooks.c PROPERTIES
  COMPILE_OPTIONS -fexceptions)
target_link_libraries(awc_fibers PUBLIC awc_explore ${CMAKE_DL_LIBS} rt)
target_link_options(awc_fibers INTERFACE LINKER:--export-dynamic-symbol=__gmon_start__)

add_library(awc_native_checkers STATIC
  checkers/access_log.c checkers/memcheck.c checkers/races.c checkers/set_up.c checkers/suite.c
  checkers/tsan.c)
awc_source(awc_native_checkers)
target_link_libraries(awc_native_checkers PUBLIC awc_fibers awc_native_host awc_worker)

awc_add_test(explore SOURCES tests/program.c tests/reduction.c tests/memory_model.c tests/token.c
  tests/access_log.c checkers/access_log.c tests/data_races.c
  LIBRARIES awc_fibers awc_testing PkgConfig::AWC_GLIB)
