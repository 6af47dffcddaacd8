/* Finds what the scheduler does not control, so that it is never taken for the subject's fault. */
#include "hosts/dotnet/worker/controller/sites.h"
#include "hosts/dotnet/worker/controller/state.h"
#include "worker/quiescence.h"
#include "worker/serve.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    LOOKS_AT_REST = 5,
    /* Far more than the JIT needs between two hooks. */
    BUSY_SECONDS = 2,
    SET_UP_SECONDS = 60,
    SURVEY_PAUSE_US = 100,
};

void awc_fall_back(const char *format, ...)
{
    char reason[sizeof((awc_evidence){0}.note)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    /* This runtime has no real pool or timers any more. */
    awc_restart_worker(reason);
}

void awc_check_for_strangers(void)
{
    if (awc_controller.stranger_site)
        awc_fall_back("%s runs on a thread of its own",
                      awc_site_at(awc_controller.stranger_site).method);
}

static bool is_known_thread(int thread_id)
{
    return thread_id == awc_controller.kernel_thread ||
           awc_controller.test->subject->ops->is_runtime_thread(thread_id);
}

static awc_rest survey(void)
{
    static const awc_subject_ops threads_only = {.is_runtime_thread = is_known_thread};
    return awc_survey(&threads_only, 0, true);
}

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static pthread_mutex_t watch_lock = PTHREAD_MUTEX_INITIALIZER;
static struct watch {
    /* NULL between schedules. Not reached through the test, which a schedule clears as it begins.
     */
    awc_observation *observation;
    bool has_looked;
    unsigned progress, looks_at_rest;
    double busy_since;
} watch;

static void set_watch(awc_observation *observation)
{
    pthread_mutex_lock(&watch_lock);
    watch = (struct watch){observation};
    pthread_mutex_unlock(&watch_lock);
}

void awc_begin_watching(void)
{
    set_watch(awc_controller.test->observation);
}

void awc_end_watching(void)
{
    set_watch(NULL);
}

/* A thread that is only short of a processor is neither at rest nor using one. */
static bool is_stuck(void)
{
    watch.observation->heartbeat++;
    if (!watch.has_looked || watch.progress != awc_controller.progress) {
        watch = (struct watch){watch.observation, true, awc_controller.progress, 0,
                               processor_seconds()};
        return false;
    }
    /* A static constructor runs once, so it may take its time. */
    awc_rest rest = survey();
    watch.looks_at_rest +=
        awc_controller.setting_up ? rest == AWC_AT_REST : rest != AWC_NOT_AT_REST;
    double limit = awc_controller.setting_up ? SET_UP_SECONDS : BUSY_SECONDS;
    return watch.looks_at_rest == LOOKS_AT_REST || processor_seconds() - watch.busy_since >= limit;
}

static _Noreturn void give_up_waiting(void)
{
    awc_check_for_strangers();
    uintptr_t site = awc_controller_runs_scenario() ? awc_own_whereabouts()->own_site
                                                    : awc_controller.latest_site;
    if (!site)
        awc_fall_back("it waits or loops where the scheduler cannot see");
    awc_site place = awc_site_at(site);
    awc_fall_back("it waits where the scheduler cannot see, after %s %s", place.method,
                  place.action);
}

void awc_controller_watch(void)
{
    pthread_mutex_lock(&watch_lock);
    if (watch.observation && is_stuck())
        give_up_waiting();
    pthread_mutex_unlock(&watch_lock);
}

void awc_check_failure_is_real(void)
{
    awc_rest rest = survey();
    for (double since = processor_seconds();
         rest == AWC_NOT_AT_REST && processor_seconds() - since < BUSY_SECONDS; rest = survey())
        usleep(SURVEY_PAUSE_US);
    awc_check_for_strangers();
    if (rest != AWC_AT_REST)
        awc_fall_back("it has a thread of its own");
}
