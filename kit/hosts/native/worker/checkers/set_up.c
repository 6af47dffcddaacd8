/* Loads a plugin for the checkers, and decides where its `init` runs.
 *
 * As a rule that is once, for real. Threads and descriptors cannot be rolled back, so an `init`
 * that makes any runs at the start of every schedule instead, and for real only if a case has to
 * run on real threads. After that the process can explore no more. */
#include "hosts/native/worker/checkers/runners.h"
#include "hosts/native/worker/fibers/image.h"
#include "hosts/native/worker/host.h"
#include "hosts/native/worker/native.h"

#include <stdio.h>
#include <stdlib.h>

static void (*real_close)(const awc_subject *subject);
static const awc_subject *opened;
static const char *unseen_code, *instrumentation_caveat;
static bool runs_in_each_schedule, has_run_for_real, pooling_is_off;

const char *awc_unseen_code(void)
{
    if (awc_plugin_image.unhooked)
        return awc_plugin_image.unhooked;
    return awc_plugin_image.instrumented ? unseen_code
                                         : "it was not compiled with -fsanitize=thread";
}

static void apply_pooling(void)
{
    const awc_task_type *type = opened->host_data;
    if (pooling_is_off && type->set_pooling)
        type->set_pooling(false);
}

void awc_turn_pooling_off(void)
{
    pooling_is_off = true;
    if (has_run_for_real)
        apply_pooling();
}

static void set_up_in_schedule(void)
{
    if (awc_native_set_up(opened))
        awc_sched_give_up("its `init` fails under the explorer");
    apply_pooling();
}

static const char *set_up_for_real(void)
{
    has_run_for_real = true;
    awc_fibers_let_threads_go();
    const char *error = awc_native_set_up(opened);
    if (!error)
        apply_pooling();
    return error;
}

static void do_nothing(void *unused)
{
    (void)unused;
}

static bool set_up_makes_resources(void)
{
    if (!awc_plugin_image.can_hold_resources || awc_unseen_code() || awc_fibers_have_real_threads())
        return false;
    awc_search *search = awc_search_new();
    bool makes_resources = false;
    if (search && awc_fibers_enter(&(awc_fiber_options){.set_up = set_up_in_schedule})) {
        awc_search_start(search, AWC_SEARCH_NONE, 0);
        const awc_run_report *report =
            awc_sched_run(&awc_fiber_backend, search, (awc_continuation){do_nothing}, NULL);
        makes_resources = report->end == AWC_RUN_COMPLETE && awc_fibers_hold_resources();
        awc_fibers_leave();
    }
    free(search);
    return makes_resources;
}

static const char *open_subject(const awc_subject *subject)
{
    if (opened)
        return NULL;
    opened = subject;
    runs_in_each_schedule = set_up_makes_resources();
    return runs_in_each_schedule ? NULL : set_up_for_real();
}

static void close_subject(const awc_subject *subject)
{
    if (has_run_for_real)
        real_close(subject);
}

awc_catalog awc_load_for_checkers(int argc, char **argv)
{
    if (argc > 0)
        awc_image_expect(argv[0]);
    awc_native_use_allocator(awc_hooked_malloc, awc_hooked_free);
    awc_catalog catalog = awc_native_load(argc, argv);
    if (catalog.error)
        return catalog;
    awc_image_loaded();
    unseen_code = argc > 1 && argv[1][0] ? argv[1] : NULL;
    instrumentation_caveat = argc > 2 && argv[2][0] ? argv[2] : NULL;
    if (argc > 3)
        awc_read_standard_code(argv[3]);
    real_close = awc_native_ops.close;
    awc_native_ops.open = open_subject;
    awc_native_ops.close = close_subject;
    return catalog;
}

static bool is_spent(void)
{
    return awc_fibers_have_real_threads() || (runs_in_each_schedule && has_run_for_real);
}

const char *awc_prepare_exploration(awc_fiber_options *options)
{
    options->caveat = instrumentation_caveat;
    options->set_up = runs_in_each_schedule ? set_up_in_schedule : NULL;
    options->set_up_thread = awc_native_set_up_thread;
    if (awc_unseen_code())
        return awc_unseen_code();
    return is_spent() ? "it has started threads that the explorer could not take over" : NULL;
}

bool awc_prepare_real_run(awc_test *t)
{
    const char *error = has_run_for_real ? NULL : set_up_for_real();
    if (error) {
        t->observation->conclusion = AWC_CANNOT_DRIVE;
        snprintf(t->observation->summary, sizeof t->observation->summary, "its set-up failed: %s",
                 error);
    }
    return !error;
}

void awc_end_real_run(awc_test *t)
{
    t->observation->retire_worker |= is_spent() && !awc_unseen_code();
}
