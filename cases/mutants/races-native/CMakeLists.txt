awc_add_test(mutants_races SOURCES tests/mutants_test.c tests/evidence_test.c
  LIBRARIES awc_mutants)
target_compile_definitions(test_mutants_races PRIVATE HERE="${CMAKE_CURRENT_SOURCE_DIR}")

# The tests know the plugin's path by `macro`.
function(add_race_plugin plugin macro)
  add_library(${plugin} MODULE ../native/job.c ../native/runtime.c protocol.c ${ARGN})
  awc_source(${plugin})
  target_include_directories(${plugin} PRIVATE ${PROJECT_SOURCE_DIR}/kit/include)
  target_compile_options(${plugin} PRIVATE -Wno-override-init -Wno-unused-parameter
    -fvisibility=hidden)
  awaitcheck_instrument(${plugin})
  target_compile_definitions(test_mutants_races PRIVATE ${macro}="$<TARGET_FILE:${plugin}>")
  add_dependencies(test_mutants_races ${plugin})
endfunction()

add_race_plugin(mutants_races MUTANTS
  completion.c ownership.c pools.c handles.c pool_levels.c waits.c)
add_race_plugin(mutants_races_memcheck MEMCHECK memcheck/memory_errors.c)
add_race_plugin(mutants_races_pairs PAIRS pairs/own_threads.c pairs/weak_behaviours.c)
add_race_plugin(mutants_races_correct CORRECT correct.c pool_levels.c waits.c)
target_compile_definitions(mutants_races_correct PRIVATE CORRECT)
