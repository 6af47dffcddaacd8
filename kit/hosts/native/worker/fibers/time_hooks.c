/* Clocks and sleeps, in the scheduler's virtual time. */
#include "hosts/native/worker/fibers/hooks.h"

#include <sys/time.h>

#define SECOND INT64_C(1000000000)

/* When every schedule begins, on the two kinds of clock: just after the first one really did. */
static int64_t monotonic_origin, calendar_origin;

static int64_t nanoseconds_of(const struct timespec *time)
{
    const int64_t far_seconds = INT64_MAX / SECOND / 2;
    if (time->tv_sec > far_seconds)
        return AWC_NO_DEADLINE;
    return (time->tv_sec < 0 ? 0 : time->tv_sec * SECOND) + time->tv_nsec;
}

struct timespec awc_timespec_of(int64_t nanoseconds)
{
    return (struct timespec){nanoseconds / SECOND, nanoseconds % SECOND};
}

static int64_t next_second(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (now.tv_sec + 1) * SECOND;
}

void awc_set_clock_origins(void)
{
    if (!calendar_origin) {
        monotonic_origin = next_second(CLOCK_BOOTTIME);
        calendar_origin = next_second(CLOCK_REALTIME);
    }
}

static int64_t origin_of(clockid_t clock)
{
    bool is_calendar =
        clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
    return is_calendar ? calendar_origin : monotonic_origin;
}

int64_t awc_deadline_at(clockid_t clock, const struct timespec *time)
{
    int64_t at = time ? nanoseconds_of(time) : AWC_NO_DEADLINE;
    return at == AWC_NO_DEADLINE ? at : at - origin_of(clock);
}

int64_t awc_deadline_after(const struct timespec *span)
{
    int64_t length = span ? nanoseconds_of(span) : AWC_NO_DEADLINE;
    return length == AWC_NO_DEADLINE ? length : awc_sched_now() + length;
}

bool awc_sleep_until(int64_t deadline, uintptr_t site)
{
    bool woken = awc_sched_sleep_or_time_out(deadline, site);
    if (!woken && !awc_sched_is_in_order())
        awc_sched_trace(site, "its time is up");
    return woken;
}

/* A library's own waits are taken to be right. */
bool awc_wakes_spuriously(uintptr_t site)
{
    bool wakes = awc_fibers.options.weak_behaviours && awc_fibers.caller != AWC_CODE_LIBRARY &&
                 awc_sched_fails_spuriously();
    if (wakes)
        awc_sched_trace(site, "its wait ends for no reason");
    return wakes;
}

static struct timespec read_clock(clockid_t clock)
{
    return awc_timespec_of(origin_of(clock) + awc_sched_read_clock());
}

static int hooked_clock_gettime(clockid_t clock, struct timespec *now)
{
    awc_plain_access(now, sizeof *now, true, AWC_SITE);
    *now = read_clock(clock);
    return 0;
}

static int hooked_timespec_get(struct timespec *now, int base)
{
    awc_plain_access(now, sizeof *now, true, AWC_SITE);
    *now = read_clock(CLOCK_REALTIME);
    return base;
}

static int hooked_gettimeofday(struct timeval *now)
{
    awc_plain_access(now, sizeof *now, true, AWC_SITE);
    struct timespec exact = read_clock(CLOCK_REALTIME);
    TIMESPEC_TO_TIMEVAL(now, &exact);
    return 0;
}

static time_t hooked_time(time_t *copy)
{
    time_t now = read_clock(CLOCK_REALTIME).tv_sec;
    if (copy) {
        awc_plain_access(copy, sizeof *copy, true, AWC_SITE);
        *copy = now;
    }
    return now;
}

static clock_t hooked_clock(void)
{
    return awc_sched_read_clock() / (SECOND / CLOCKS_PER_SEC);
}

static int rest_until(int64_t deadline, uintptr_t site)
{
    static const char nobody;
    if (deadline <= awc_sched_now()) {
        awc_sched_yield(site);
    } else {
        awc_sched_listen(&nobody);
        awc_sleep_until(deadline, site);
    }
    return 0;
}

static int hooked_nanosleep(const struct timespec *span)
{
    return rest_until(awc_deadline_after(span), AWC_SITE);
}

static int hooked_clock_nanosleep(clockid_t clock, int flags, const struct timespec *time)
{
    return rest_until(
        flags & TIMER_ABSTIME ? awc_deadline_at(clock, time) : awc_deadline_after(time), AWC_SITE);
}

static int hooked_usleep(unsigned microseconds)
{
    return rest_until(awc_sched_now() + microseconds * (SECOND / 1000000), AWC_SITE);
}

static int hooked_sleep(unsigned seconds)
{
    return rest_until(awc_sched_now() + seconds * SECOND, AWC_SITE);
}

static int hooked_pause(void)
{
    return rest_until(AWC_NO_DEADLINE, AWC_SITE);
}

static int yield(void)
{
    awc_sched_yield(AWC_SITE);
    return 0;
}

const awc_hook awc_time_hooks[] = {
    AWC_HOOK("clock_gettime", hooked_clock_gettime),
    AWC_HOOK("timespec_get", hooked_timespec_get),
    AWC_HOOK("gettimeofday", hooked_gettimeofday),
    AWC_HOOK("time", hooked_time),
    AWC_HOOK("clock", hooked_clock),
    AWC_HOOK("nanosleep", hooked_nanosleep),
    AWC_HOOK("thrd_sleep", hooked_nanosleep),
    AWC_HOOK("clock_nanosleep", hooked_clock_nanosleep),
    AWC_HOOK("usleep", hooked_usleep),
    AWC_HOOK("sleep", hooked_sleep),
    AWC_HOOK("pause", hooked_pause),
    AWC_HOOK("sched_yield", yield),
    AWC_HOOK("thrd_yield", yield),
    {NULL},
};
