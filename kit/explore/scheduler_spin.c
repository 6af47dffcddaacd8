/* Accesses to memory, and the loops that wait by repeating them.
 *
 * A thread that has read the same things twice over, while nobody wrote them, can learn nothing by
 * reading them again. Such idle polls are not steps. If they go on for long, the thread is parked
 * until one of those things is written. */
#include "explore/scheduler_state.h"

enum {
    STEPS_PER_POLL = 2,
    IDLE_POLLS_BEFORE_PARKING = 200,
    /* Many loops spin for a count and then block, which has to be searched too. So a loop gets this
     * many polls, until it has once been seen to take them all. */
    IDLE_POLLS_OF_A_COUNTED_LOOP = 12000,
    MAX_ENDLESS_LOOPS = 64,
    IDLE_POLLS_OF_A_LIVELOCK = 2000000,
    /* These two stop a waiting loop that also writes from starving the thread that it waits for. */
    YIELDS_BEFORE_PARKING = 4,
    STEPS_BEFORE_PARKING = 1500,
    /* Past this, a lone thread is watched for spinning too. */
    ACCESSES_WHILE_ALONE = 200000,
};

static const char loop_was_cut[] = "a waiting loop was cut short";

static awc_poll *find_poll(awc_logical_thread *thread, uintptr_t begin, uintptr_t key)
{
    for (unsigned i = 0; i < thread->poll_count; i++)
        if (thread->polls[i].key == key && thread->polls[i].begin == begin)
            return &thread->polls[i];
    return NULL;
}

static void forget_polls(int number)
{
    awc_logical_thread *thread = &awc_sched.threads[number];
    thread->poll_count = thread->idle_polls = 0;
    thread->left_to_spin = thread->polls_clock = false;
    awc_sched.polling &= ~AWC_THREAD_BIT(number);
}

static void note_read(const awc_access *access)
{
    awc_logical_thread *self = awc_sched_self();
    awc_poll *poll = find_poll(self, access->begin, self->poll_key);
    if (poll) {
        poll->count++;
        return;
    }
    if (self->poll_count == AWC_MAX_POLLS)
        self->poll_count = 0;
    for (unsigned i = 0; i < self->poll_count; i++)
        self->polls[i].count = 1;
    self->polls[self->poll_count++] = (awc_poll){access->begin, access->end, self->poll_key, 1};
    self->idle_polls = 0;
    awc_sched.polling |= AWC_THREAD_BIT(awc_sched.current);
}

static bool polls_within(const awc_logical_thread *thread, const awc_access *access)
{
    for (unsigned i = 0; i < thread->poll_count; i++)
        if (thread->polls[i].begin < access->end && access->begin < thread->polls[i].end)
            return true;
    return false;
}

static void note_write(const awc_access *access)
{
    AWC_EACH_THREAD (number, awc_sched.polling) {
        const awc_logical_thread *thread = &awc_sched.threads[number];
        if (!polls_within(thread, access))
            continue;
        forget_polls(number);
        if (thread->state == AWC_THREAD_SPINNING || thread->state == AWC_THREAD_LIVELOCKED)
            awc_sched_enable(number);
    }
    AWC_EACH_THREAD (number, awc_sched.yielding)
        awc_sched_enable(number);
}

void awc_spin_note_step(const awc_access *access)
{
    bool stale = awc_sched.step_was_stale;
    awc_sched.step_was_stale = false;
    if (access->effect == AWC_EFFECT_READ && access->site && !stale) {
        note_read(access);
    } else if (access->effect == AWC_EFFECT_FENCE) {
        note_read(&(awc_access){0});
    } else if (access->effect != AWC_EFFECT_NONE || !access->site) {
        forget_polls(awc_sched.current);
        if (access->effect >= AWC_EFFECT_WRITE)
            note_write(access);
    }
}

static void yield_to_others(uintptr_t site)
{
    awc_sched.streak = awc_sched_self()->yields = 0;
    awc_sched_end_step();
    awc_threads self = AWC_THREAD_BIT(awc_sched.current);
    if (awc_sched.runnable == self && !awc_sched.yielding)
        return;
    awc_sched_caveat(loop_was_cut);
    awc_sched.yielding |= self;
    awc_sched_block((awc_access){.site = site}, AWC_THREAD_YIELDING, NULL, AWC_NEVER_GIVES_UP);
}

bool awc_spin_note_clock(void)
{
    awc_logical_thread *self = awc_sched_self();
    return self->polls_clock = self->idle_polls > 0;
}

/* It is parked at the same poll of its loop however long that took, so that no schedule differs. */
static bool is_time_to_park(awc_logical_thread *self, uintptr_t site)
{
    static uintptr_t endless_loops[MAX_ENDLESS_LOOPS];
    static unsigned endless_count;
    if (self->left_to_spin)
        return self->idle_polls >= IDLE_POLLS_OF_A_LIVELOCK;
    if (self->idle_polls == IDLE_POLLS_BEFORE_PARKING) {
        self->parking_key = self->poll_key;
        for (unsigned i = 0; i < endless_count; i++)
            if (endless_loops[i] == site)
                return true;
        return self->polls_clock;
    }
    if (self->idle_polls < IDLE_POLLS_OF_A_COUNTED_LOOP ||
        (self->poll_key != self->parking_key &&
         self->idle_polls < IDLE_POLLS_OF_A_COUNTED_LOOP + IDLE_POLLS_BEFORE_PARKING))
        return false;
    if (endless_count < MAX_ENDLESS_LOOPS)
        endless_loops[endless_count++] = site;
    return true;
}

static bool poll_idly(awc_access access)
{
    awc_logical_thread *self = awc_sched_self();
    awc_sched.report.extra_work +=
        self->left_to_spin || self->idle_polls < IDLE_POLLS_BEFORE_PARKING;
    self->idle_polls++;
    if (!is_time_to_park(self, access.site)) {
        awc_sched.skipped_update = access.effect >= AWC_EFFECT_WRITE;
        return false;
    }
    awc_thread_state state = self->left_to_spin ? AWC_THREAD_LIVELOCKED : AWC_THREAD_SPINNING;
    if (!awc_sched_block(access, state, NULL, AWC_NEVER_GIVES_UP)) {
        /* Nothing was written. Either the loop has an end of its own, or this is a livelock. */
        awc_sched_caveat(loop_was_cut);
        self->left_to_spin = true;
    }
    return true;
}

static inline __attribute__((always_inline)) bool access_memory(awc_access access, uintptr_t key)
{
    if (awc_sched.alone && ++awc_sched.report.extra_work < ACCESSES_WHILE_ALONE) {
        awc_sched_end_step();
        return false;
    }
    awc_sched.alone = false;
    awc_sched_end_step();
    if (awc_sched.skipped_update) {
        awc_sched.skipped_update = false;
        awc_sched_caveat(loop_was_cut);
        forget_polls(awc_sched.current);
    }

    awc_logical_thread *self = awc_sched_self();
    const awc_poll *poll = find_poll(self, access.begin, key);
    if (poll && poll->count >= STEPS_PER_POLL) {
        self->poll_key = key;
        return poll_idly(access);
    }
    if (++awc_sched.streak == STEPS_BEFORE_PARKING)
        yield_to_others(access.site);
    self->poll_key = key;
    awc_sched_step(access);
    return true;
}

bool awc_sched_access(awc_effect effect, const volatile void *address, size_t size, uintptr_t site)
{
    /* One site can read and then write an address, as memmove does. */
    return access_memory(awc_access_to(effect, address, size, site), site * 8 + effect);
}

bool awc_sched_update(const volatile void *address, size_t size, uintptr_t site, uint64_t operands)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return access_memory(awc_access_to(AWC_EFFECT_ATOMIC_WRITE, address, size, site),
                         site + (operands + 1) * golden_ratio);
}

void awc_sched_unchanged(void)
{
    awc_sched.skipped_update = false;
    if (awc_sched.step_open)
        awc_sched.pending[awc_sched.current].effect = AWC_EFFECT_READ;
}

unsigned awc_sched_choose_value(awc_values values)
{
    unsigned age = awc_search_choose_value(awc_sched.search, values);
    awc_sched.step_was_stale = age > 0;
    return age;
}

void awc_sched_yield(uintptr_t site)
{
    awc_logical_thread *self = awc_sched_self();
    if (self->idle_polls == 0 && ++self->yields >= YIELDS_BEFORE_PARKING)
        yield_to_others(site);
}
