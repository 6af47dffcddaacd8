#include "hosts/dotnet/worker/controller/lent_threads.h"

#include "worker/futex.h"

#include <signal.h>
#include <sys/mman.h>

#ifdef __x86_64__
#include <asm/prctl.h>
#endif

enum {
    STACK_BYTES = 8 << 20,
    GUARD_BYTES = 64 << 10,
    /* The lender exits on these, while the runtime may still look at the body's frames below. */
    LENDER_STACK_BYTES = 64 << 10,
};

enum {
    ABSENT,
    LENT,
};

static void await_state(awc_lent_thread *thread, unsigned wanted)
{
    for (unsigned seen; (seen = thread->state) != wanted;)
        awc_futex_wait(&thread->state, seen, NULL);
}

static void announce_state(awc_lent_thread *thread, unsigned state)
{
    thread->state = state;
    awc_futex_wake(&thread->state, 1);
}

/* While it sleeps it must not touch its thread-local storage, as a signal's handler would. So the
 * collector cannot interrupt a lent thread, and stops it at its next hook. */
static void *lend_and_sleep(void *argument)
{
    awc_lent_thread *thread = argument;
    thread->introduce();

    ucontext_t *registers = &thread->context.registers;
    getcontext(registers);
    char *top = (char *)__builtin_frame_address(0) - LENDER_STACK_BYTES;
    registers->uc_stack =
        (stack_t){.ss_sp = thread->stack, .ss_size = (size_t)(top - thread->stack)};
    registers->uc_link = NULL;
    makecontext(registers, thread->body, 0);
    thread->context.thread_pointer = __builtin_thread_pointer();

    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    announce_state(thread, LENT);
    await_state(thread, ABSENT);
    return NULL;
}

/* The runtime reads an exited thread's exceptions from its stack some time later, so the C library
 * must not free that. */
static char *map_stack(void)
{
    char *base = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    bool is_mapped = base != MAP_FAILED &&
                     mprotect(base + GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) == 0;
    return is_mapped ? base + GUARD_BYTES : NULL;
}

bool awc_lend_thread(awc_lent_thread *thread, void (*introduce)(void), void (*body)(void))
{
    if (!thread->stack && !(thread->stack = map_stack()))
        return false;
    thread->introduce = introduce;
    thread->body = body;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, thread->stack, STACK_BYTES);
    bool has_started = pthread_create(&thread->lender, &attributes, lend_and_sleep, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (has_started)
        await_state(thread, LENT);
    return has_started;
}

void awc_end_lent_thread(awc_lent_thread *thread)
{
    announce_state(thread, ABSENT);
    pthread_join(thread->lender, NULL);
}

bool awc_is_lent(const awc_lent_thread *thread)
{
    return thread->state == LENT;
}

void awc_switch_thread(awc_thread_context *from, const awc_thread_context *to)
{
    from->thread_pointer = __builtin_thread_pointer();
#ifdef __x86_64__
    syscall(SYS_arch_prctl, ARCH_SET_FS, to->thread_pointer);
#else
    __asm__ volatile("msr tpidr_el0, %0" : : "r"(to->thread_pointer) : "memory");
#endif
    swapcontext(&from->registers, &to->registers);
}
