/* A test as a subject. Awaitcheck.Scenarios runs it as its framework would. */
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"
#include "hosts/dotnet/worker/ops.h"
#include "hosts/dotnet/worker/runtime.h"
#include "worker/serve.h"

#include <stdio.h>
#include <string.h>

/* managed/scenarios/Entry.cs mirrors these three. */
typedef enum ending {
    PASSED,
    FAILED,
    SKIPPED,
    UNSUPPORTED,
    TIMED_OUT, /* it failed with a TimeoutException; the call may return */
} ending;

/* Called on any thread of the schedule. `site` is where a failure was thrown, or 0. */
typedef void end_fn(ending how, const char *text, const char *stack, int64_t site);

typedef struct test_runner {
    /* Returns NULL, or why the test cannot be run. */
    const char *(*open)(const char *folder, const char *original_folder, const char *method,
                        end_fn *end);
    /* Returns when the test first waits for a task. */
    void (*start)(int32_t row, int32_t last_row, int32_t is_traced);
} test_runner;

static test_runner runner;
static const char *refusal; /* why the test cannot be run, or NULL */
static awc_signal ended;
/* The row that has passed under some schedule, so that another schedule's skip is not the row's. */
static int passed_row = -1;

static _Noreturn void fail(awc_test *t, const char *text, const char *stack, uintptr_t site)
{
    awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_ERROR, "%s", text);
    snprintf(t->observation->listing, sizeof t->observation->listing, "%s", stack);
    const char *cause = "";
    if (awc_controller.schedule.timer_fired)
        cause = "A timer of the code under test had fired, as one may at any step.";
    else if (awc_controller.schedule.guard_fired &&
             (strstr(text, "Timeout") || strstr(text, "Cancel")))
        cause = "A timer of the test's own had fired, when nothing else could run.";
    awc_sched_fail(site, "%s", cause);
}

static void end_test(ending how, const char *text, const char *stack, int64_t site)
{
    awc_test *t = awc_controller.test;
    /* A helper such as WithTimeout is a guard, although its timer may race as any other does. */
    if (how == TIMED_OUT)
        how = awc_controller.schedule.wrapper_fired_early ? PASSED : FAILED;
    if (how == FAILED)
        fail(t, text, stack, (uintptr_t)site);
    if (how == PASSED)
        passed_row = (int)t->variant;
    else if (how == UNSUPPORTED)
        awc_cannot_drive(t, "%s", text);
    else if (passed_row != (int)t->variant)
        awc_skip(t, "%s", text);
    awc_sched_raise(&ended);
}

static const char *open_test(const awc_subject *subject)
{
    static bool is_open;
    if (is_open)
        return NULL;
    /* Without the scheduler, the runner of the case has a reason of its own to give. */
    if (!awc_controller.hooks.attach || awc_restart_reason())
        return NULL;
    void (*describe)(test_runner *) =
        awc_dotnet_function("Awaitcheck.Scenarios", "Awaitcheck.Scenarios.Entry", "Describe");
    if (!describe)
        return "the installation's Awaitcheck.Scenarios.dll could not be loaded";
    describe(&runner);
    const awc_dotnet_library *library = subject->host_data;
    refusal = runner.open(library->folder, library->original_folder,
                          library->test_methods[subject - library->subjects], end_test);
    is_open = true;
    return NULL;
}

static void report_unfinished(awc_test *t)
{
    uintptr_t place = awc_controller.schedule.latest_suspension;
    char waits[300] = "";
    for (int thread = 1, length = 0; thread < AWC_MAX_THREADS && length < (int)sizeof waits;
         thread++) {
        uintptr_t caller = awc_controller.schedule.threads[thread].caller;
        if (!awc_is_under_way(thread) || !caller)
            continue;
        awc_site site = awc_site_at(place = caller);
        length += snprintf(waits + length, sizeof waits - (size_t)length,
                           " Thread %d waits where %s %s.", thread, site.method, site.action);
    }
    awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_HANG,
                  "The test can never finish: no thread or timer is left that could complete what "
                  "it awaits.%s",
                  waits);
    t->observation->location = awc_site_at(place).location;
}

static void run_test(awc_test *t)
{
    if (refusal) {
        awc_cannot_drive(t, "%s", refusal);
        return;
    }
    ended = (awc_signal){0};
    t->observation->listing[0] = '\0';
    runner.start((int32_t)t->variant, (int32_t)t->subject->extra_variants, t->tracing);
    if (!awc_sched_await(&ended, 1, AWC_GIVES_UP_LATE))
        report_unfinished(t);
}

static void close_test(const awc_subject *subject)
{
    (void)subject;
}

static void bracket_run(awc_test *t)
{
    (void)t;
}

const awc_subject_ops awc_controller_scenario_ops = {
    .open = open_test,
    .close = close_test,
    .begin = bracket_run,
    .end = bracket_run,
    .run_scenario = run_test,
    .is_runtime_thread = awc_dotnet_is_runtime_thread,
};
