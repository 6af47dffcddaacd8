/* What is asked of the gallery in both languages. `extension` is ".c" or ".cs". */
#ifndef AWC_PITFALLS_CHECKS_H
#define AWC_PITFALLS_CHECKS_H

#include "expected.h"

/* The gallery, as its JSON list. */
json_t *list_pitfalls(void);

void expect_each_fails_broken_and_passes_fixed(const char *language);
/* Checks the broken subjects against cases/mutants/`folder`/expected.tsv. */
void expect_one_finding_each(const char *folder, const char *extension);
/* With every checker, as a user would run the builder of lost-boxing. */
void expect_lost_boxing_is_caught(const char *extension);
void expect_lost_boxing_is_fixed(const char *version, const char *extension);
/* Runs the commands that --write prints and that have `word` in them, on both versions. */
void expect_written_sources_run(const char *pitfall, const char *word);

#endif
