/* Makes .NET subjects for the tests, out of Job.cs. */
#ifndef AWC_HOSTS_DOTNET_TESTS_SUPPORT_H
#define AWC_HOSTS_DOTNET_TESTS_SUPPORT_H

#include "testing/assertions.h"
#include "testing/dotnet.h"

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
#define MAKES_STATE_ON_DEMAND                                                                      \
    "Task => new(state)", "Task => new(state ?\?= new())", "=> state.Source.Set",                  \
        "=> (state ?\?= new()).Source.Set"
#define LOSES_ITS_TASK "new() { state = new() }", "new()", MAKES_STATE_ON_DEMAND
#define RESULT_IS(constraint)                                                                      \
    "Job<T>(State<T> state)", "Job<T>(State<T> state) where T : " constraint,                      \
        "struct JobBuilder<T>", "struct JobBuilder<T> where T : " constraint
#define NEEDS_HELPER                                                                               \
    "=> state.Source.SetResult(result)", "=> state.Source.SetResult(Helper.Pass(result))"
#define HELPER(result)                                                                             \
    "public static class Helper { public static T Pass<T>(T value) => " result "; }"

/* Runs the rules, without the explorer. */
#define CHECK(...) CLI_JSON("--checkers", "rules", __VA_ARGS__)
/* Enough to show that a subject was found and can be driven. */
#define SMOKE(...) CHECK("--rule", "result-after-suspension", __VA_ARGS__)

/* Of each subject: "pass: net48 net8.0; fail: netstandard2.0; ". */
char *frameworks_by_verdict(cli_result run);

#endif
