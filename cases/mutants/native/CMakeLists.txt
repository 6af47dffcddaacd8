add_library(mutants_native MODULE job.c runtime.c context.c memory.c outcome.c schedulers.c
  suspension.c unusual.c combined.c capacities.c blocking.c)
awc_source(mutants_native)
target_include_directories(mutants_native PRIVATE ${PROJECT_SOURCE_DIR}/kit/include)
# A mutant overrides members of the correct design, and ignores what it has no use for.
target_compile_options(mutants_native PRIVATE -Wno-override-init -Wno-unused-parameter
  -fvisibility=hidden)

awc_add_test(mutants_native SOURCES tests/mutants_test.c tests/second_defect_test.c
  LIBRARIES awc_mutants)
target_compile_definitions(test_mutants_native PRIVATE MUTANTS="$<TARGET_FILE:mutants_native>")
add_dependencies(test_mutants_native mutants_native)
