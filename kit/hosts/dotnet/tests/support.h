/* Makes .NET subjects for the tests, out of Job.cs. */
#ifndef AWC_HOSTS_DOTNET_TESTS_SUPPORT_H
#define AWC_HOSTS_DOTNET_TESTS_SUPPORT_H

#include "testing/cli.h"

#include <criterion/criterion.h>

/* Job.cs in another namespace, with each piece of text replaced by the one after it. */
char *job_source(const char *space, const char *const *replacements);
#define JOB(space, ...) job_source(space, (const char *const[]){__VA_ARGS__, NULL})
#define SOUND_JOB(space) job_source(space, (const char *const[]){NULL})
#define SOURCE_FILE(name, ...) test_file(name, g_strconcat(__VA_ARGS__, NULL))

#define UNUSUAL AWC_SOURCE_DIR "/kit/hosts/dotnet/tests/Unusual.cs"
/* Configures an adapter with these hooks. */
void adapt(const char *pattern, const char *hooks);

/* Replacements that several tests make. */
#define MORE(code) "// More.", code
#define STARTS(body)                                                                               \
    "=> mover.Start(ref machine);", "{ IAsyncStateMachine copy = machine; " body " }"
#define RESUMES(body)                                                                              \
    "=> mover.AwaitOnCompleted(ref awaiter, ref machine);",                                        \
        "{ Action next = machine.MoveNext; awaiter.OnCompleted(() => { " body " }); }",            \
        "=> mover.AwaitUnsafeOnCompleted(ref awaiter, ref machine);",                              \
        "{ Action next = machine.MoveNext; awaiter.UnsafeOnCompleted(() => { " body " }); }"
#define NO_AWAITER "public JobAwaiter<T> GetAwaiter() => new(state.Source.Task);", ""
#define WITHOUT_RESULT                                                                             \
    "SetResult(T result) => state.Source.SetResult(result)",                                       \
        "SetResult() => state.Source.SetResult(0)", "Job<T>", "Job", "JobBuilder<>", "JobBuilder", \
        "JobBuilder<T>", "JobBuilder", "    using System;", "    using System; using T = int;"
#define LOSES_ITS_TASK                                                                             \
    "new() { state = new() }", "new()", "Task => new(state)", "Task => new(state ?\?= new())",     \
        "=> state.Source.Set", "=> (state ?\?= new()).Source.Set"
#define NEEDS_HELPER                                                                               \
    "=> state.Source.SetResult(result)", "=> state.Source.SetResult(Helper.Pass(result))"
#define HELPER(result)                                                                             \
    "public static class Helper { public static T Pass<T>(T value) => " result "; }"

/* Compiles a library into the test's folder, and returns its path. `option` may be NULL. */
char *build_library(const char *path, const char *source, const char *option);

/* Runs the rules, without the explorer. */
#define CHECK(...) CLI_JSON("--checkers", "rules", __VA_ARGS__)
/* Enough to show that a subject was found and can be driven. */
#define SMOKE(...) CHECK("--rule", "result-after-suspension", __VA_ARGS__)

void assert_status(cli_result run, int status);
void assert_verdict(cli_result run, const char *subject, const char *rule, const char *verdict);
void assert_trait(cli_result run, const char *subject, const char *rule, const char *value);
/* The subject's only failure, whose summary contains `words`. */
json_t *assert_one_failure(cli_result run, const char *subject, const char *rule,
                           const char *words);
void assert_incomplete(cli_result run, const char *subject, const char *words);
/* Exit status 2, and one line that contains `words`. */
void assert_refused(cli_result run, const char *words);
/* Of each subject: "pass: net48 net8.0; fail: netstandard2.0; ". */
char *frameworks_by_verdict(cli_result run);
bool is_listed_as_unchecked(cli_result run, const char *name);

#endif
