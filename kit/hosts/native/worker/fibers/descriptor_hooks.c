/* The descriptors by which threads wake an event loop: eventfd, timerfd, pipes and epoll. They are
 * real, but belong to one schedule, and a wait for one is the scheduler's. Any other is real I/O.
 */
#include "hosts/native/worker/fibers/hooks.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum {
    MAX_DESCRIPTORS = 64,
    ACCESSES_PER_CALL = 40, /* about as many take as long as a system call */
};

/* A timerfd is an eventfd that is written when its virtual time has come. */
struct descriptor {
    int number;
    clockid_t clock;
    int64_t deadline, period;
};

static struct descriptor descriptors[MAX_DESCRIPTORS];
static unsigned descriptor_count;
static char kernel_state; /* only its address is used */

unsigned awc_descriptor_count(void)
{
    return descriptor_count;
}

void awc_close_descriptors(void)
{
    while (descriptor_count)
        close(descriptors[--descriptor_count].number);
}

static int keep(int descriptor)
{
    if (descriptor >= 0 && descriptor_count == MAX_DESCRIPTORS) {
        close(descriptor);
        awc_sched_give_up("one schedule opens too many descriptors");
    }
    if (descriptor >= 0)
        descriptors[descriptor_count++] =
            (struct descriptor){descriptor, .deadline = AWC_NO_DEADLINE};
    awc_sched_add_work(8 * ACCESSES_PER_CALL);
    return descriptor;
}

static struct descriptor *find(int descriptor, const char *call)
{
    for (unsigned i = 0; i < descriptor_count; i++)
        if (descriptors[i].number == descriptor)
            return &descriptors[i];
    char reason[96];
    snprintf(reason, sizeof reason, "it calls %s for real I/O, which the explorer cannot control",
             call);
    awc_sched_give_up(reason);
}

/* Each call is taken to conflict with each other, and to follow it. */
static void enter_kernel(const char *call, uintptr_t site)
{
    awc_sched_access(AWC_EFFECT_WRITE, &kernel_state, 1, site);
    awc_sched_add_work(ACCESSES_PER_CALL);
    if (awc_sched_traces_access())
        awc_sched_trace(site, "call %s", call);
    awc_model_acquire(&kernel_state);
}

static void announce_change(void)
{
    int error = errno;
    awc_model_release(&kernel_state);
    awc_sched_wake(&kernel_state, true);
    errno = error;
}

/* Returns the next deadline of any timer. */
static int64_t expire_timers(void)
{
    int64_t now = awc_sched_now(), next = AWC_NO_DEADLINE;
    for (struct descriptor *timer = descriptors; timer < descriptors + descriptor_count; timer++) {
        if (timer->deadline <= now) {
            int64_t expiries = timer->period ? 1 + (now - timer->deadline) / timer->period : 1;
            eventfd_write(timer->number, (eventfd_t)expiries);
            timer->deadline =
                timer->period ? timer->deadline + expiries * timer->period : AWC_NO_DEADLINE;
        }
        next = timer->deadline < next ? timer->deadline : next;
    }
    return next;
}

static int await_readiness(struct pollfd *wanted, nfds_t count, int64_t deadline, const char *call,
                           uintptr_t site)
{
    for (nfds_t i = 0; i < count; i++)
        if (wanted[i].fd >= 0)
            find(wanted[i].fd, call);
    for (;;) {
        enter_kernel(call, site);
        int64_t next_timer = expire_timers();
        int ready = poll(wanted, count, 0);
        if (ready)
            return ready;
        awc_sched_unchanged();
        if (deadline <= awc_sched_now())
            return 0;
        awc_sched_listen(&kernel_state);
        if (!awc_sleep_until(next_timer < deadline ? next_timer : deadline, site) &&
            deadline < next_timer)
            return 0;
    }
}

static int64_t deadline_in(int milliseconds)
{
    struct timespec span = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    return awc_deadline_after(milliseconds < 0 ? NULL : &span);
}

static void await_transfer(int descriptor, short event, const char *call, uintptr_t site)
{
    int64_t deadline = deadline_in(fcntl(descriptor, F_GETFL) & O_NONBLOCK ? 0 : -1);
    await_readiness(&(struct pollfd){descriptor, event}, 1, deadline, call, site);
}

static ssize_t read_at(int descriptor, void *bytes, size_t size, uintptr_t site)
{
    awc_plain_access(bytes, size, true, site);
    await_transfer(descriptor, POLLIN, "read", site);
    ssize_t count = read(descriptor, bytes, size);
    if (count > 0)
        announce_change();
    return count;
}

static ssize_t write_at(int descriptor, const void *bytes, size_t size, uintptr_t site)
{
    if (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO)
        return write(descriptor, bytes, size);
    awc_plain_access(bytes, size, false, site);
    /* A pipe that is ready has room for PIPE_BUF bytes, so a longer write waits for each piece. */
    for (size_t done = 0;; done += PIPE_BUF) {
        size_t left = size - done;
        await_transfer(descriptor, POLLOUT, "write", site);
        ssize_t count =
            write(descriptor, (const char *)bytes + done, left < PIPE_BUF ? left : PIPE_BUF);
        announce_change();
        if (count < 0)
            return done ? (ssize_t)done : count;
        if (count < PIPE_BUF || left == PIPE_BUF)
            return (ssize_t)done + count;
    }
}

static ssize_t hooked_read(int descriptor, void *bytes, size_t size)
{
    return read_at(descriptor, bytes, size, AWC_SITE);
}

static ssize_t hooked_write(int descriptor, const void *bytes, size_t size)
{
    return write_at(descriptor, bytes, size, AWC_SITE);
}

static int hooked_eventfd_read(int descriptor, eventfd_t *value)
{
    return read_at(descriptor, value, sizeof *value, AWC_SITE) < 0 ? -1 : 0;
}

static int hooked_eventfd_write(int descriptor, eventfd_t value)
{
    return write_at(descriptor, &value, sizeof value, AWC_SITE) < 0 ? -1 : 0;
}

static int hooked_poll(struct pollfd *wanted, nfds_t count, int milliseconds)
{
    return await_readiness(wanted, count, deadline_in(milliseconds), "poll", AWC_SITE);
}

static int hooked_ppoll(struct pollfd *wanted, nfds_t count, const struct timespec *span)
{
    return await_readiness(wanted, count, awc_deadline_after(span), "ppoll", AWC_SITE);
}

static int hooked_epoll_wait(int epoll, struct epoll_event *events, int most, int milliseconds)
{
    uintptr_t site = AWC_SITE;
    int64_t deadline = deadline_in(milliseconds);
    int count = 0;
    while (!count &&
           await_readiness(&(struct pollfd){epoll, POLLIN}, 1, deadline, "epoll_wait", site))
        count = epoll_wait(epoll, events, most, 0);
    return count;
}

static int hooked_epoll_ctl(int epoll, int operation, int descriptor, struct epoll_event *event)
{
    enter_kernel("epoll_ctl", AWC_SITE);
    find(epoll, "epoll_ctl");
    if (operation != EPOLL_CTL_DEL)
        find(descriptor, "epoll_ctl");
    int result = epoll_ctl(epoll, operation, descriptor, event);
    announce_change();
    return result;
}

static int hooked_close(int descriptor)
{
    enter_kernel("close", AWC_SITE);
    struct descriptor *kept = find(descriptor, "close");
    *kept = descriptors[--descriptor_count];
    int result = close(descriptor);
    announce_change();
    return result;
}

static int hooked_eventfd(unsigned value, int flags)
{
    return keep(eventfd(value, flags));
}

static int hooked_timerfd_create(clockid_t clock, int flags)
{
    int number = keep(eventfd(0, flags));
    if (number >= 0)
        find(number, "timerfd_create")->clock = clock;
    return number;
}

static int hooked_timerfd_settime(int number, int flags, const struct itimerspec *setting,
                                  struct itimerspec *previous)
{
    enter_kernel("timerfd_settime", AWC_SITE);
    struct descriptor *timer = find(number, "timerfd_settime");
    expire_timers();
    int64_t now = awc_sched_now();
    if (previous)
        *previous = (struct itimerspec){
            awc_timespec_of(timer->period),
            awc_timespec_of(timer->deadline == AWC_NO_DEADLINE ? 0 : timer->deadline - now)};
    if (poll(&(struct pollfd){number, POLLIN}, 1, 0) > 0)
        eventfd_read(number, &(eventfd_t){0});
    const struct timespec *first =
        setting->it_value.tv_sec || setting->it_value.tv_nsec ? &setting->it_value : NULL;
    timer->deadline = flags & TFD_TIMER_ABSTIME ? awc_deadline_at(timer->clock, first)
                                                : awc_deadline_after(first);
    timer->period = awc_deadline_after(&setting->it_interval) - now;
    announce_change();
    return 0;
}

static int hooked_epoll_create(void)
{
    return keep(epoll_create1(EPOLL_CLOEXEC));
}

static int open_pipe(int ends[2], int flags, uintptr_t site)
{
    awc_plain_access(ends, 2 * sizeof *ends, true, site);
    if (pipe2(ends, flags) != 0)
        return -1;
    keep(ends[0]);
    keep(ends[1]);
    return 0;
}

static int hooked_pipe(int ends[2])
{
    return open_pipe(ends, 0, AWC_SITE);
}

static int hooked_pipe2(int ends[2], int flags)
{
    return open_pipe(ends, flags, AWC_SITE);
}

#define OPENING_HOOK(name, function) AWC_HOOK_WITH(AWC_HOOK_MAKES_RESOURCE, name, function)

const awc_hook awc_descriptor_hooks[] = {
    OPENING_HOOK("eventfd", hooked_eventfd),
    OPENING_HOOK("epoll_create", hooked_epoll_create),
    OPENING_HOOK("epoll_create1", hooked_epoll_create),
    OPENING_HOOK("timerfd_create", hooked_timerfd_create),
    AWC_HOOK("timerfd_settime", hooked_timerfd_settime),
    OPENING_HOOK("pipe", hooked_pipe),
    OPENING_HOOK("pipe2", hooked_pipe2),
    AWC_HOOK("read", hooked_read),
    AWC_HOOK("__read_chk", hooked_read),
    AWC_HOOK("write", hooked_write),
    AWC_HOOK("eventfd_read", hooked_eventfd_read),
    AWC_HOOK("eventfd_write", hooked_eventfd_write),
    AWC_HOOK("poll", hooked_poll),
    AWC_HOOK("__poll_chk", hooked_poll),
    AWC_HOOK("ppoll", hooked_ppoll),
    AWC_HOOK("__ppoll_chk", hooked_ppoll),
    AWC_HOOK("epoll_wait", hooked_epoll_wait),
    AWC_HOOK("epoll_pwait", hooked_epoll_wait),
    AWC_HOOK("epoll_ctl", hooked_epoll_ctl),
    AWC_HOOK("close", hooked_close),
    {NULL},
};
