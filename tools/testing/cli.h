/* Runs the built program as a user would, and reads its JSON report. */
#ifndef AWC_TESTING_CLI_H
#define AWC_TESTING_CLI_H

#include "conditions.h"
#include "files.h"

#include <glib.h>
#include <jansson.h>

typedef struct cli_result {
    int status; /* the exit status, or 128 plus the signal */
    char *out, *err;
    json_t *json; /* stdout, if it is JSON */
} cli_result;

/* Runs any program in this test's own folder, with a cache that the tests share. */
cli_result program_run(const char *const *argv);
#define PROGRAM(...) program_run((const char *const[]){__VA_ARGS__, NULL})
#define AWAITCHECK AWC_BUILD_DIR "/bin/awaitcheck"
#define CLI(...) PROGRAM(AWAITCHECK, __VA_ARGS__)
#define CLI_JSON(...) CLI("run", "--format", "json", __VA_ARGS__)
#define EXPLORE_JSON(...) CLI("explore", "--format", "json", __VA_ARGS__)

/* Each fails the test if what it gives is not there. A NULL name means the only subject. */
json_t *report_subjects(cli_result run);
json_t *report_subject(cli_result run, const char *name);
json_t *subject_result(json_t *subject, const char *rule);
json_t *sole_finding(json_t *subject);
const char *verdict_of(json_t *subject, const char *rule);

/* NULL if there is none. */
json_t *subject_finding(json_t *subject, const char *rule);
size_t subject_count_findings(json_t *subject, const char *verdict);
bool is_listed_as_unchecked(cli_result run, const char *name);

/* Each gives "" or 0 if the member is absent. */
const char *member_text(json_t *object, const char *name);
size_t member_count(json_t *object, const char *name);
const char *evidence_text(json_t *subject, const char *rule, const char *name);

#endif
