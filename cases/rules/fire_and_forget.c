#include "support.h"

#include <string.h>

enum {
    VOID_BUILDER = AWC_BUILDER | AWC_FIRE_AND_FORGET
};

/* Starts a method under `sync`, which is then no longer current, and takes it to its await. */
static awc_call *start_under(awc_sync *sync, completion_path path, awc_ending ending)
{
    awc_test *t = sync->test;
    awc_call *call = new_method(t, path, ending);
    awc_sync_install(t, sync);
    awc_call_start(call);
    awc_sync_install(t, NULL);
    awc_sync_pump(sync);
    return call;
}

static void finish_under(awc_sync *sync, awc_call *call)
{
    finish_operation(call);
    pump_until(sync, &call->body.finished);
    awc_wait_finished(call);
    awc_sync_pump(sync);
}

static void count_strays(awc_test *t, completion_path path, awc_ending ending, int sign,
                         int *counts)
{
    for (awc_route route = 0; route < AWC_ROUTE_COUNT; route++)
        counts[route] -= sign * (int)stray_count(t, route);
    awc_sync *sync = awc_sync_new(t);
    finish_under(sync, start_under(sync, path, ending));
    /* A builder over a Task reports from a finalizer. */
    collect_garbage(t);
    for (awc_route route = 0; route < AWC_ROUTE_COUNT; route++)
        counts[route] += sign * (int)stray_count(t, route);
}

/* Such as "thrown in the synchronization context". */
static const char *fate_of_failure(awc_test *t, completion_path path, awc_error_kind kind)
{
    static const char *const fates[AWC_ROUTE_COUNT] = {
        [AWC_ROUTE_ESCAPED] = "thrown to the code that ran the method",
        [AWC_ROUTE_UNHANDLED] = "left unhandled",
        [AWC_ROUTE_POSTED] = "thrown in the synchronization context",
        [AWC_ROUTE_UNOBSERVED] = "reported as unobserved",
    };
    /* What a library reports even of a method that succeeds is not about the failure. */
    int counts[AWC_ROUTE_COUNT] = {0};
    count_strays(t, path, awc_returning(0), -1, counts);
    count_strays(t, path, awc_throwing(t, kind), 1, counts);

    const char *fate = NULL;
    for (awc_route route = 0; route < AWC_ROUTE_COUNT; route++) {
        if (counts[route] > 0) {
            fate = awc_text(t, "%s%s%s%s", fate ? fate : "", fate ? " and " : "", fates[route],
                            counts[route] > 1 ? " more than once" : "");
        }
    }
    return fate ? fate : "not reported";
}

AWC_CASE(void_paths_agree, .needs = VOID_BUILDER, .variants = PATH_COUNT * 2)
{
    unsigned variant = t->variant;
    completion_path first = pick(&variant, PATH_COUNT);
    completion_path second = first == SYNCHRONOUS ? SUSPENDED : SYNCHRONOUS;
    awc_error_kind kind = variant ? AWC_ERROR_CANCEL : AWC_ERROR_FAULT;
    const char *fates[PATH_COUNT];

    /* Ending the process is a fair answer to a failure, if it is the answer on both paths. */
    awc_enter(t, AWC_PHASE_MISUSE);
    collect_garbage(t);
    fates[first] = fate_of_failure(t, first, kind);
    awc_enter(t, AWC_PHASE_ACTION);
    fates[second] = fate_of_failure(t, second, kind);

    awc_expect(t, strcmp(fates[SYNCHRONOUS], fates[SUSPENDED]) == 0,
               "%s before the first suspension was %s, but one after it was %s.",
               variant ? "A cancellation" : "An exception", fates[SYNCHRONOUS], fates[SUSPENDED]);
}

AWC_CASE(void_notifies_context, .needs = VOID_BUILDER | AWC_SYNC_CONTEXT,
         .variants = PATH_COUNT * 2)
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    if (variant)
        awc_enter(t, AWC_PHASE_MISUSE);
    awc_sync *sync = awc_sync_new(t);

    awc_call *call = start_under(sync, path, awc_nth_ending(t, variant));
    bool completed_early = path == SUSPENDED && awc_count(&sync->completed);
    finish_under(sync, call);

    awc_enter(t, AWC_PHASE_ACTION);
    awc_expect(t, awc_count(&sync->started) == 1 && awc_count(&sync->completed) == 1,
               "For a method that %s %s, the synchronization context got %u OperationStarted and "
               "%u OperationCompleted.",
               variant ? "threw" : "returned", path_phrase(path), awc_count(&sync->started),
               awc_count(&sync->completed));
    awc_expect(t, !completed_early, "OperationCompleted came while the method was suspended.");
}

AWC_CASE(void_failure_goes_to_context, .needs = VOID_BUILDER | AWC_SYNC_CONTEXT,
         .variants = PATH_COUNT * 2)
{
    unsigned variant = t->variant;
    completion_path path = pick(&variant, PATH_COUNT);
    awc_ending failure = awc_throwing(t, variant ? AWC_ERROR_CANCEL : AWC_ERROR_FAULT);
    awc_sync *sync = awc_sync_new(t);
    awc_enter(t, AWC_PHASE_MISUSE);

    finish_under(sync, start_under(sync, path, failure));

    awc_expect(
        t,
        stray_count(t, AWC_ROUTE_POSTED) == 1 &&
            awc_outcome_matches(t->strays[AWC_ROUTE_POSTED].latest, failure),
        "The method ended in %s %s, which was not thrown once in its synchronization context.",
        awc_ending_text(t, failure), path_phrase(path));
    awc_expect(t, sync->posts_at_completion == awc_count(&sync->posted),
               "The failure was posted only after OperationCompleted.");
}
