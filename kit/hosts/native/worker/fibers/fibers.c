/* Each fiber borrows the thread pointer of a real thread that sleeps for ever. That gives it its
 * own thread-locals, errno and pthread_self, at their own addresses, whatever model the code uses.
 */
#include "core/poison.h"
#include "hosts/native/worker/fibers/context.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    GUARD_SIZE = 64 << 10,
    /* Compilers expand some calls of memset and memcpy without instrumenting them, so regions up to
     * this size are saved whole. */
    SMALL_REGION = 16 << 10,
    /* Stacks whose tops are a power of two apart would compete for the same cache sets. */
    STACK_STAGGER = 17 * 64,
};

typedef struct fiber {
    awc_context context;
    void *plugin_tls;
} fiber;

/* From the ELF TLS ABI. */
typedef struct tls_index {
    size_t module, offset;
} tls_index;
void *tls_get_addr(tls_index *index) __asm__("__tls_get_addr");

awc_fiber_state awc_fibers;

static fiber fibers[AWC_MAX_THREADS];
static awc_context outside;
static awc_continuation first_body;

static char *stack_of(int thread)
{
    return awc_fibers.stacks + (size_t)thread * AWC_FIBER_STACK_SIZE;
}

static void *own_plugin_tls(void)
{
    return awc_plugin_image.tls_size ? tls_get_addr(&(tls_index){awc_plugin_image.tls_module})
                                     : NULL;
}

static void *lend_storage(void *argument)
{
    fiber *borrower = argument;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    if (awc_fibers.options.watcher)
        awc_fibers.options.watcher->adopt_thread();
    borrower->plugin_tls = own_plugin_tls();
    __atomic_store_n(&borrower->context.thread_pointer, awc_thread_pointer(), __ATOMIC_RELEASE);
    /* Not through a function that a sanitizer intercepts, which would use the storage. */
    for (int never = 0;;)
        syscall(SYS_futex, &never, FUTEX_WAIT_PRIVATE, 0, NULL);
    return NULL;
}

static void borrow_storage(fiber *borrower)
{
    pthread_t lender;
    if (pthread_create(&lender, NULL, lend_storage, borrower) != 0)
        awc_sched_give_up("the explorer could not start a thread");
    while (!__atomic_load_n(&borrower->context.thread_pointer, __ATOMIC_ACQUIRE))
        sched_yield();
}

static void resume(awc_context *from, int thread)
{
    if (awc_fibers.unfinished_event)
        awc_finish_event();
    awc_fibers.own_stack = (uintptr_t)stack_of(thread);
    awc_context_switch(from, &fibers[thread].context);
}

static void transfer(int from, int to)
{
    resume(&fibers[from].context, to);
}

static void halt(void)
{
    awc_context abandoned = {.thread_pointer = awc_thread_pointer()};
    awc_context_switch(&abandoned, &outside);
}

static void run_first_thread(void)
{
    first_body.run(first_body.argument);
    halt();
}

static void run_other_thread(void)
{
    int self = awc_sched_current();
    transfer(self, awc_sched_thread_main());
}

static void save_if_small(void *region, size_t size)
{
    if (size && size <= SMALL_REGION)
        awc_undo_save(region, size);
}

static void start(int thread)
{
    fiber *started = &fibers[thread];
    if (!started->context.thread_pointer)
        borrow_storage(started);
    char *top = stack_of(thread + 1) - (size_t)(thread + 1) * STACK_STAGGER;
    awc_unpoison(top - STACK_STAGGER, STACK_STAGGER);
    awc_context_prepare(&started->context, top, thread ? run_other_thread : run_first_thread);
    save_if_small(started->plugin_tls, awc_plugin_image.tls_size);
    awc_forget_announced_swap(thread);
    awc_model_add_thread(thread);
}

static void roll_back(void)
{
    awc_heap_roll_back();
    awc_forget_thread_keys();
}

static void run(awc_continuation body)
{
    roll_back();
    save_if_small(awc_plugin_image.data, awc_plugin_image.data_size);
    const awc_watcher *watcher = awc_fibers.options.watcher;
    awc_model_reset(&(awc_model_options){AWC_MEMORY_C11, NULL, watcher ? watcher->release : NULL,
                                         watcher ? watcher->acquire : NULL});
    if (watcher)
        watcher->begin_schedule();
    first_body = body;
    start(0);
    awc_fibers.last_site = 1;
    awc_fibers.active = true;
    resume(&outside, 0);
    awc_fibers.active = false;
    if (awc_fibers.unfinished_event)
        awc_finish_event();
}

static void locate(uintptr_t site, awc_location *location)
{
    location->address = site;
}

const awc_backend awc_fiber_backend = {
    .run = run,
    .start = start,
    .transfer = transfer,
    .halt = halt,
    .release = awc_model_release,
    .acquire = awc_model_acquire,
    .locate = locate,
};

static bool set_up(void)
{
    char *stacks =
        mmap(NULL, (size_t)AWC_MAX_THREADS * AWC_FIBER_STACK_SIZE, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stacks == MAP_FAILED)
        return false;
    awc_fibers.stacks = stacks;
    for (int thread = 0; thread < AWC_MAX_THREADS; thread++) {
        mprotect(stack_of(thread), GUARD_SIZE, PROT_NONE);
        awc_declare_stack(stack_of(thread) + GUARD_SIZE, AWC_FIBER_STACK_SIZE - GUARD_SIZE);
    }
    awc_catch_crashes();
    return true;
}

bool awc_fibers_enter(const awc_fiber_options *options)
{
    if (!awc_fibers.stacks && !set_up())
        return false;
    awc_fibers.options = *options;
    outside.thread_pointer = fibers[0].context.thread_pointer = awc_thread_pointer();
    fibers[0].plugin_tls = own_plugin_tls();
    awc_image_redirect(true);
    return true;
}

void awc_fibers_leave(void)
{
    roll_back();
    awc_image_redirect(false);
}
