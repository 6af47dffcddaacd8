/* The tsan checker.
 *
 * The kit's own code runs with ThreadSanitizer told to ignore it. After each schedule, the real
 * thread goes through the plugin's accesses as TSan fibers, in the order of the memory model.
 * Atomics are passed on as relaxed ones, so TSan sees C11's happens-before and no other order:
 * fences, which it does not support itself, included. */
#include "core/internal.h"
#include "hosts/native/worker/checkers/access_log.h"
#include "hosts/native/worker/checkers/runners.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From compiler-rt's tsan_interface.h. Its header belongs to clang, and has only some of them. */
void *__tsan_get_current_fiber(void);
void *__tsan_create_fiber(unsigned flags);
void __tsan_switch_to_fiber(void *fiber, unsigned flags);
void __tsan_set_fiber_name(void *fiber, const char *name);
void __tsan_acquire(const void *address);
void __tsan_release(const void *address);
void __tsan_func_entry(uintptr_t caller);
void __tsan_func_exit(void);
void __tsan_ignore_thread_begin(void);
void __tsan_ignore_thread_end(void);
void __tsan_read_range_pc(const volatile void *address, size_t size, uintptr_t pc);
void __tsan_write_range_pc(const volatile void *address, size_t size, uintptr_t pc);
uint8_t __tsan_atomic8_load(const volatile void *address, int order);
uint8_t __tsan_atomic8_fetch_add(const volatile void *address, uint8_t value, int order);
int __tsan_get_report_data(void *report, const char **description, int *count, int *stacks,
                           int *accesses, int *locations, int *mutexes, int *threads,
                           int *unique_threads, void **sleep_trace, size_t trace_size);
int __tsan_get_report_mop(void *report, size_t index, int *thread, void **address, int *size,
                          int *write, int *atomic, void **trace, size_t trace_size);
int __tsan_get_report_thread(void *report, size_t index, int *thread, uint64_t *system_id,
                             int *running, const char **name, int *parent, void **trace,
                             size_t trace_size);
void __tsan_on_report(void *report);

enum {
    SWITCH_WITHOUT_ORDER = 1,
    MAX_EPOCHS = INT16_MAX + 1,
    /* An access is the plugin's if it made it, or called the atomic or the memcpy that did. */
    NEAREST_FRAMES = 2,
};

typedef struct racing_access {
    uintptr_t site;
    int thread; /* or AWC_NO_THREAD, for a real one */
    int write, atomic;
} racing_access;

typedef struct race {
    racing_access later, earlier;
    unsigned number; /* of the later one in its schedule, or 0 */
} race;

static void *tsan_fibers[AWC_MAX_THREADS];
static uint64_t barrier;
static race reported, judged;
static atomic_bool has_report;

static int thread_named(void *report, int thread_count, int id)
{
    for (int i = 0; i < thread_count; i++) {
        int thread = 0, unused = 0;
        uint64_t system_id = 0;
        const char *name = NULL;
        void *trace[1];
        __tsan_get_report_thread(report, (size_t)i, &thread, &system_id, &unused, &name, &unused,
                                 trace, 1);
        if (thread == id && name && awc_fibers.active)
            return (int)strtol(name, NULL, 10);
    }
    return AWC_NO_THREAD;
}

static bool read_access(void *report, size_t index, int thread_count, racing_access *access)
{
    int id = 0, size = 0;
    void *address = NULL, *trace[NEAREST_FRAMES] = {0};
    __tsan_get_report_mop(report, index, &id, &address, &size, &access->write, &access->atomic,
                          trace, NEAREST_FRAMES);
    access->thread = thread_named(report, thread_count, id);
    /* On real threads, the kit reuses its memory in ways that TSan cannot follow. */
    if (!awc_fibers.active && awc_is_case_memory(address))
        return false;
    for (int frame = 0; frame < NEAREST_FRAMES; frame++) {
        access->site = (uintptr_t)trace[frame] - 1 - awc_plugin_image.base;
        if (awc_image_contains((uintptr_t)trace[frame]))
            return true;
    }
    return false;
}

void __tsan_on_report(void *report)
{
    const char *description = NULL;
    int accesses = 0, threads = 0, unused = 0;
    void *trace[1];
    __tsan_get_report_data(report, &description, &unused, &unused, &accesses, &unused, &unused,
                           &threads, &unused, trace, 1);
    /* TSan stops checking reads of an address that it has reported, until it is mapped again. */
    awc_renew_arena();
    race found = {0};
    if (accesses == 2 && !has_report && read_access(report, 0, threads, &found.later) &&
        read_access(report, 1, threads, &found.earlier)) {
        reported = found;
        has_report = true;
    }
}

/* What TSan has been told of a thread in this schedule. */
typedef struct told_thread {
    unsigned epoch_count;
    unsigned followed[AWC_MAX_THREADS]; /* how many of each other thread's epochs */
    int64_t epochs[MAX_EPOCHS];         /* those with accesses; each is also TSan's sync object */
} told_thread;

static told_thread told[AWC_MAX_THREADS];
static awc_threads told_threads;
static told_thread *acting; /* whose fiber this is, or NULL */

static void act_as(int thread, int epoch)
{
    told_thread *self = &told[thread];
    if (acting == self && self->epochs[self->epoch_count - 1] == epoch)
        return;
    if (acting)
        __tsan_release(&acting->epochs[acting->epoch_count - 1]);
    __tsan_switch_to_fiber(tsan_fibers[thread], SWITCH_WITHOUT_ORDER);
    acting = self;
    if (!(told_threads & AWC_THREAD_BIT(thread))) {
        told_threads |= AWC_THREAD_BIT(thread);
        self->epoch_count = 0;
        AWC_EACH_THREAD (other, told_threads)
            self->followed[other] = told[other].followed[thread] = 0;
        __tsan_acquire(&barrier);
    }
    if (!self->epoch_count || self->epochs[self->epoch_count - 1] != epoch)
        self->epochs[self->epoch_count++] = epoch;
}

static void follow(const told_thread *other, unsigned *followed, int latest_epoch)
{
    unsigned before = *followed;
    while (*followed < other->epoch_count && other->epochs[*followed] <= latest_epoch)
        ++*followed;
    if (*followed > before)
        __tsan_acquire(&other->epochs[*followed - 1]);
}

static void tell_access(const awc_logged_access *access)
{
    if (has_report)
        return;
    act_as(access->thread, access->epochs.of[access->thread]);
    AWC_EACH_THREAD (other, told_threads & ~AWC_THREAD_BIT(access->thread))
        follow(&told[other], &acting->followed[other], access->epochs.of[other]);

    uintptr_t pc = awc_plugin_image.base + access->site + 1;
    if (!access->atomic) {
        (access->write ? __tsan_write_range_pc : __tsan_read_range_pc)(access->address,
                                                                       access->size, pc);
    } else {
        __tsan_func_entry(pc);
        if (access->write)
            __tsan_atomic8_fetch_add(access->address, 0, memory_order_relaxed);
        else
            __tsan_atomic8_load(access->address, memory_order_relaxed);
        __tsan_func_exit();
    }
    if (has_report)
        reported.number = access->number;
}

static void end_schedule(void)
{
    void *self = __tsan_get_current_fiber();
    awc_access_log_drain(tell_access);
    if (!told_threads)
        return;
    AWC_EACH_THREAD (thread, told_threads) {
        __tsan_switch_to_fiber(tsan_fibers[thread], SWITCH_WITHOUT_ORDER);
        __tsan_release(&barrier);
    }
    __tsan_switch_to_fiber(self, SWITCH_WITHOUT_ORDER);
    told_threads = 0;
    acting = NULL;
}

static void log_access(int thread, const volatile void *address, size_t size, bool write,
                       bool atomic, uintptr_t site)
{
    unsigned number =
        awc_access_log_add(thread, address, size, write, atomic, site, awc_model_epochs(thread));
    /* A traced schedule has just run without the trace, so its race is known. */
    awc_event *event =
        number && number == judged.number
            ? awc_sched_trace_failure(site, "DATA RACE with thread %d", judged.earlier.thread)
            : NULL;
    if (event)
        event->is_data_race = true;
}

typedef struct racy_schedule {
    struct racy_schedule *earlier;
    race race;
    char token[];
} racy_schedule;

static racy_schedule *racy_schedules; /* of this exploration */

static void forget_racy_schedules(void)
{
    for (racy_schedule *earlier = NULL; racy_schedules; racy_schedules = earlier) {
        earlier = racy_schedules->earlier;
        free(racy_schedules);
    }
}

static void around_exploration(bool entering)
{
    for (int thread = 0; thread < AWC_MAX_THREADS && !tsan_fibers[thread]; thread++) {
        char name[16];
        snprintf(name, sizeof name, "%d", thread);
        tsan_fibers[thread] = __tsan_create_fiber(0);
        __tsan_set_fiber_name(tsan_fibers[thread], name);
    }
    if (entering) {
        __tsan_release(&barrier);
        __tsan_ignore_thread_begin();
    } else {
        forget_racy_schedules();
        __tsan_ignore_thread_end();
        __tsan_acquire(&barrier);
    }
}

static void describe_access(const racing_access *access, char *text, size_t size)
{
    char thread[24] = "";
    if (access->thread != AWC_NO_THREAD)
        snprintf(thread, sizeof thread, " by thread %d", access->thread);
    snprintf(text, size, "%s %s%s at {%#" PRIxPTR "}", access->atomic ? "atomic" : "plain",
             access->write ? "write" : "read", thread, access->site);
}

/* TSan remembers only a few accesses to each word, so it may not report a race again when the
 * schedule is replayed. The schedule is no less racy for that. */
static bool is_racy(const char *token)
{
    racy_schedule *known = racy_schedules;
    while (known && strcmp(known->token, token) != 0)
        known = known->earlier;
    if (known)
        reported = known->race;
    racy_schedule *added =
        has_report && !known && token[0] ? malloc(sizeof *added + strlen(token) + 1) : NULL;
    if (added) {
        *added = (racy_schedule){racy_schedules, reported};
        memcpy(added->token, token, strlen(token) + 1);
        racy_schedules = added;
    }
    return known || has_report;
}

static void judge(awc_test *t)
{
    judged.number = 0;
    if (!is_racy(t->observation->schedule))
        return;
    judged = reported;
    char earlier[96], later[96], summary[320];
    describe_access(&reported.earlier, earlier, sizeof earlier);
    describe_access(&reported.later, later, sizeof later);
    snprintf(summary, sizeof summary,
             "ThreadSanitizer found a data race: nothing orders the %s before the %s.", earlier,
             later);
    t->observation->conclusion = AWC_HELD;
    awc_observation_fail(t->observation, AWC_BREACH_EXPECTATION, AWC_SYMPTOM_WRONG, summary);
    t->observation->location.address = reported.later.site;
    has_report = false;
}

awc_catalog awc_load_for_tsan(int argc, char **argv)
{
    static const awc_watcher watcher = {log_access, end_schedule, __tsan_ignore_thread_begin,
                                        around_exploration};
    awc_fibers_watch(&watcher);
    return awc_load_for_checkers(argc, argv);
}

void awc_run_tsan(awc_test *t, const char *schedule)
{
    bool sees_all_order = !awc_unseen_code() && awc_module_count == 1 &&
                          !awc_plugin_image.has_fences && !awc_plugin_image.has_raw_system_calls;
    const awc_race_plan plan = {
        .weak_behaviours = true,
        .reduced_work = 400000,
        .bounded_work = 400000,
        .work_if_large = 15000,
        .judge_schedule = judge,
        .stress = {sees_all_order ? 10 : 0, __tsan_release, __tsan_acquire, judge},
    };
    awc_run_all_races(t, schedule, &plan);
}
