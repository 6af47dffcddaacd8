#include "hosts/native/worker/fibers/context.h"

#include <string.h>
#include <ucontext.h>

/* Saves the callee-saved registers on this stack, and restores them from the other. */
void awc_switch_stacks(void **from, void *to) __attribute__((visibility("hidden")));

#define BEGIN_FUNCTION(name)                                                                       \
    ".pushsection .text\n.p2align 4\n.globl " name "\n.hidden " name "\n.type " name               \
    ", %function\n" name ":\n"
#define END_FUNCTION(name) ".size " name ", . - " name "\n.popsection\n"

#if defined(__x86_64__)

#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <stdbool.h>
#include <sys/auxv.h>
#include <sys/syscall.h>

/* clang-format off */
__asm__(BEGIN_FUNCTION("awc_switch_stacks")
        "push %rbp\n push %rbx\n push %r12\n push %r13\n push %r14\n push %r15\n"
        "mov %rsp, (%rdi)\n"
        "mov %rsi, %rsp\n"
        "pop %r15\n pop %r14\n pop %r13\n pop %r12\n pop %rbx\n pop %rbp\n"
        "ret\n"
        END_FUNCTION("awc_switch_stacks"));
/* clang-format on */

enum {
    FRAME_WORDS = 8, /* six registers, the entry, and the null address that it would return to */
    ENTRY_WORD = 6,
};

static bool can_write_fs_base;

__attribute__((constructor)) static void probe_processor(void)
{
    can_write_fs_base = getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE;
}

void *awc_thread_pointer(void)
{
    void *pointer;
    __asm__ volatile("mov %%fs:0, %0" : "=r"(pointer));
    return pointer;
}

static void set_thread_pointer(void *pointer)
{
    long call = SYS_arch_prctl;
    if (can_write_fs_base)
        __asm__ volatile("wrfsbase %0" : : "r"(pointer) : "memory");
    else
        __asm__ volatile("syscall"
                         : "+a"(call)
                         : "D"((long)ARCH_SET_FS), "S"(pointer)
                         : "rcx", "r11", "memory");
}

uintptr_t awc_interrupted_address(const void *interrupted)
{
    return (uintptr_t)((const ucontext_t *)interrupted)->uc_mcontext.gregs[REG_RIP];
}

void awc_divert_interrupted(void *interrupted, void *stack_top, void (*entry)(void))
{
    greg_t *registers = ((ucontext_t *)interrupted)->uc_mcontext.gregs;
    registers[REG_RIP] = (greg_t)entry;
    registers[REG_RSP] = (greg_t)stack_top - (greg_t)sizeof(void *);
}

#elif defined(__aarch64__)

/* The jump goes through x16, so that a new fiber's first frame has no return address. */
/* clang-format off */
__asm__(BEGIN_FUNCTION("awc_switch_stacks")
        "sub sp, sp, #176\n"
        "stp x19, x20, [sp, #0]\n stp x21, x22, [sp, #16]\n stp x23, x24, [sp, #32]\n"
        "stp x25, x26, [sp, #48]\n stp x27, x28, [sp, #64]\n stp x29, x30, [sp, #80]\n"
        "stp d8, d9, [sp, #96]\n stp d10, d11, [sp, #112]\n"
        "stp d12, d13, [sp, #128]\n stp d14, d15, [sp, #144]\n"
        "str x30, [sp, #160]\n"
        "mov x2, sp\n str x2, [x0]\n"
        "mov sp, x1\n"
        "ldp x19, x20, [sp, #0]\n ldp x21, x22, [sp, #16]\n ldp x23, x24, [sp, #32]\n"
        "ldp x25, x26, [sp, #48]\n ldp x27, x28, [sp, #64]\n ldp x29, x30, [sp, #80]\n"
        "ldp d8, d9, [sp, #96]\n ldp d10, d11, [sp, #112]\n"
        "ldp d12, d13, [sp, #128]\n ldp d14, d15, [sp, #144]\n"
        "ldr x16, [sp, #160]\n"
        "add sp, sp, #176\n"
        "ret x16\n"
        END_FUNCTION("awc_switch_stacks"));
/* clang-format on */

enum {
    FRAME_WORDS = 22,
    ENTRY_WORD = 20,
};

void *awc_thread_pointer(void)
{
    void *pointer;
    __asm__ volatile("mrs %0, tpidr_el0" : "=r"(pointer));
    return pointer;
}

static void set_thread_pointer(void *pointer)
{
    __asm__ volatile("msr tpidr_el0, %0" : : "r"(pointer) : "memory");
}

uintptr_t awc_interrupted_address(const void *interrupted)
{
    return ((const ucontext_t *)interrupted)->uc_mcontext.pc;
}

void awc_divert_interrupted(void *interrupted, void *stack_top, void (*entry)(void))
{
    mcontext_t *registers = &((ucontext_t *)interrupted)->uc_mcontext;
    registers->pc = (uintptr_t)entry;
    registers->sp = (uintptr_t)stack_top;
}

#else
#error "The explorer runs on x86-64 and aarch64."
#endif

void awc_context_prepare(awc_context *context, void *stack_top, void (*entry)(void))
{
    uintptr_t *frame = (uintptr_t *)stack_top - FRAME_WORDS;
    memset(frame, 0, FRAME_WORDS * sizeof *frame);
    frame[ENTRY_WORD] = (uintptr_t)entry;
    context->stack_pointer = frame;
}

void awc_context_switch(awc_context *from, const awc_context *to)
{
    if (to->thread_pointer != from->thread_pointer)
        set_thread_pointer(to->thread_pointer);
    awc_switch_stacks(&from->stack_pointer, to->stack_pointer);
}
