awc_add_test(mutants_coroutines SOURCES mutants_test.c LIBRARIES awc_mutants)
