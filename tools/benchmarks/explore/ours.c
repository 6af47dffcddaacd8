/* The search, the scheduler, the fibers and the hooks, as the explore checker sets them up. */
#include "hosts/native/worker/fibers/fibers.h"
#include "hosts/native/worker/fibers/image.h"
#include "measure.h"
#include "subject.h"

#include <dlfcn.h>

/* The build gives the path of the instrumented subject. */
#ifndef SUBJECT
#define SUBJECT "subject.so"
#endif

static bool held;
static __typeof__(subject_before) *before;
static __typeof__(subject_thread) *act;
static __typeof__(subject_after) *after;

static bool load(void)
{
    awc_image_expect(SUBJECT);
    void *library = dlopen(SUBJECT, RTLD_NOW);
    if (!library)
        return false;
    awc_image_loaded();
    *(void **)&before = dlsym(library, "subject_before");
    *(void **)&act = dlsym(library, "subject_thread");
    *(void **)&after = dlsym(library, "subject_after");
    return before && act && after;
}

static void run_thread(void *thread)
{
    act(task_count, (int)(intptr_t)thread, thread_count, locks);
}

static void run_test(void *unused)
{
    (void)unused;
    before(task_count);
    for (intptr_t thread = 0; thread < thread_count; thread++)
        awc_sched_spawn((awc_continuation){run_thread, (void *)thread}, false);
    awc_sched_drain();
    held = after(task_count);
}

static unsigned long exhaust(void)
{
    static awc_search *search;
    if (!search && (!load() || !(search = awc_search_new())))
        return 0;
    if (!awc_fibers_enter(&(awc_fiber_options){.weak_behaviours = true}))
        return 0;
    char token[AWC_MAX_SCHEDULE];
    unsigned long schedules = 0;
    awc_search_keep_token(search, token, sizeof token);
    awc_search_start(search, AWC_SEARCH_REDUCED, 0);
    do {
        const awc_run_report *report =
            awc_sched_run(&awc_fiber_backend, search, (awc_continuation){run_test}, NULL);
        if (report->end != AWC_RUN_COMPLETE || report->caveat || !held)
            return 0;
        schedules++;
    } while (awc_search_advance(search));
    awc_fibers_leave();
    return awc_search_fault_of(search) ? 0 : schedules;
}
