/* Runs the built program as a user would, for tests. */
#ifndef AWC_TESTING_CLI_H
#define AWC_TESTING_CLI_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct cli_result {
    int status; /* the exit status, or 128 plus the signal */
    char *out, *err;
    json_t *json; /* stdout, if it is JSON */
} cli_result;

/* Runs any program in this test's own folder, with a cache that the tests share. */
cli_result program_run(const char *const *argv);
#define PROGRAM(...) program_run((const char *const[]){__VA_ARGS__, NULL})
#define CLI(...) PROGRAM(AWC_BUILD_DIR "/bin/awaitcheck", __VA_ARGS__)
#define CLI_JSON(...) CLI("run", "--format", "json", __VA_ARGS__)

/* A folder that is removed when the test ends, and a file written into it. */
const char *test_folder(void);
char *test_file(const char *name, const char *content);

/* Each fails the test if there is no such subject or result. A NULL name means the only one. */
json_t *report_subject(cli_result run, const char *name);
json_t *subject_result(json_t *subject, const char *rule);
/* NULL if there is none. */
json_t *subject_finding(json_t *subject, const char *rule);
size_t subject_count_findings(json_t *subject, const char *verdict);
/* "" if the member is absent. */
const char *member_text(json_t *object, const char *name);

/* AWAITCHECK_THOROUGH asks for what does not fit into ten minutes. */
bool is_thorough(void);
/* Arguments that keep a run to a share of its subjects, such as "1/3", unless it is thorough. */
#define SAMPLE(share) "--shard", is_thorough() ? "1/1" : (share)

/* Skips the test without a .NET SDK. */
void require_dotnet(void);
/* The same, for a test of many short runs of MSBuild: it keeps the JIT from optimizing them. */
void require_msbuild(void);

#endif
