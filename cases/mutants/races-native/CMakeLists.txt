set(base ../native/job.c ../native/runtime.c protocol.c)
set(flags -Wno-override-init -Wno-unused-parameter -fvisibility=hidden)

add_library(mutants_races MODULE ${base} completion.c ownership.c pools.c
  handles.c pool_levels.c waits.c)
add_library(mutants_races_correct MODULE ${base} correct.c pool_levels.c waits.c)
target_compile_definitions(mutants_races_correct PRIVATE CORRECT)
add_library(mutants_races_pairs MODULE ${base} own_threads.c weak_behaviours.c)
foreach(plugin mutants_races mutants_races_correct mutants_races_pairs)
  awc_source(${plugin})
  target_include_directories(${plugin} PRIVATE ${PROJECT_SOURCE_DIR}/kit/include)
  target_compile_options(${plugin} PRIVATE ${flags})
  awaitcheck_instrument(${plugin})
endforeach()

awc_add_test(mutants_races SOURCES tests/mutants.c tests/evidence.c tests/pairs.c
  LIBRARIES awc_mutants)
target_compile_definitions(test_mutants_races PRIVATE HERE="${CMAKE_CURRENT_SOURCE_DIR}"
  MUTANTS="$<TARGET_FILE:mutants_races>" CORRECT="$<TARGET_FILE:mutants_races_correct>"
  PAIRS="$<TARGET_FILE:mutants_races_pairs>")
add_dependencies(test_mutants_races mutants_races mutants_races_correct mutants_races_pairs)
