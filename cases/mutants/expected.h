/* What the mutants of a folder are expected to give, from its expected.tsv.
 *
 * A row is a subject, a rule, a verdict or a trait's value, and optionally a text, with tabs
 * between them. Lines that are empty or start with # are ignored. The `fail` and `deviates` rows of
 * a subject are all of its findings. The text has to occur in the finding, or else in the result.
 */
#ifndef AWC_MUTANTS_EXPECTED_H
#define AWC_MUTANTS_EXPECTED_H

#include "testing/assertions.h"

typedef struct expectation {
    const char *subject, *rule, *verdict, *text;
} expectation;

/* The rows of cases/mutants/`folder`/expected.tsv. */
GArray *read_expectations(const char *folder);
bool expects_finding(const expectation *row);

/* Runs the folder's subjects with these arguments. Unless it is thorough, each gets only the rules
 * of its rows, and those that they need. */
cli_result run_listed(const char *folder, const char *const *arguments);
#define RUN_LISTED(folder, ...) run_listed(folder, (const char *const[]){__VA_ARGS__, NULL})

/* Checks the JSON reports, which between them must have exactly the subjects of the file. Unless it
 * is thorough, they may be a sample of those that are to have no finding. */
void expect_mutants(const char *folder, const cli_result *runs, size_t count);
#define EXPECT_MUTANTS(folder, ...)                                                                \
    expect_mutants(folder, (cli_result[]){__VA_ARGS__},                                            \
                   sizeof((cli_result[]){__VA_ARGS__}) / sizeof(cli_result))

#endif
