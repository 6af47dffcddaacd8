# The test has the command compile it. This is for the compiler's and the linter's checks.
add_library(combinator_mutants OBJECT EXCLUDE_FROM_ALL mutants.c)
awc_source(combinator_mutants)
target_link_libraries(combinator_mutants PRIVATE awc_headers)

awc_add_test(mutants_combinators SOURCES mutants_test.c LIBRARIES awc_mutants)
