/* What tests ask of a run. An `assert_` ends the test when it fails, and an `expect_` goes on. A
 * NULL subject means the only one. */
#ifndef AWC_TESTING_ASSERTIONS_H
#define AWC_TESTING_ASSERTIONS_H

#include "cli.h"

#include <criterion/criterion.h>

void expect_words(const char *text, const char *words);

void assert_status(cli_result run, int status);
/* Exit status 2, and one line on stderr that contains `words`. */
void assert_error(cli_result run, const char *words);
/* The same, with no report. */
void assert_refused(cli_result run, const char *words);

void assert_verdict(cli_result run, const char *subject, const char *rule, const char *verdict);
void assert_trait(cli_result run, const char *subject, const char *rule, const char *value);
void assert_passes(cli_result run, const char *subject);
/* One of its gaps contains `words`. */
void assert_incomplete(cli_result run, const char *subject, const char *words);
/* Returns the subject's only failure, whose summary contains `words`. */
json_t *assert_one_failure(cli_result run, const char *subject, const char *rule,
                           const char *words);

/* The line of source that the finding is located at contains `words`. */
void expect_placed_at(json_t *finding, const char *words);
/* The trace of the subject's first finding has so many. */
void expect_preemptions(cli_result run, const char *subject, unsigned count);
/* Replaying the finding's token gives the same summary and trace. */
void expect_replay_alike(const char *target, json_t *finding);

#endif
