/* Stands between a caller and any function, whatever its arguments: a stub saves the registers that
 * pass them, calls awc_before_call, and jumps to what that returns. */
#include "hosts/native/worker/fibers/hooks.h"

#define TEXT(number) #number
#define NUMBER(macro) TEXT(macro)
#define STUB_SIZE 16

/* clang-format off */
#if defined(__x86_64__)
#define STUB "mov $awc_stub, %r11d\n jmp awc_stub_body\n"
#define EACH_VECTOR(instruction) ".irp n,0,1,2,3,4,5,6,7\n" instruction "\n.endr\n"
#define BODY \
    ".irp r,rdi,rsi,rdx,rcx,r8,r9,rax\n push %\\r\n.endr\n" \
    "sub $128, %rsp\n" \
    EACH_VECTOR("movaps %xmm\\n, 16*\\n(%rsp)") \
    "mov %r11d, %edi\n mov 184(%rsp), %rsi\n call awc_before_call\n mov %rax, %r11\n" \
    EACH_VECTOR("movaps 16*\\n(%rsp), %xmm\\n") \
    "add $128, %rsp\n" \
    ".irp r,rax,r9,r8,rcx,rdx,rsi,rdi\n pop %\\r\n.endr\n" \
    "jmp *%r11\n"
#else
#define STUB "mov w16, #awc_stub\n b awc_stub_body\n"
#define EACH_PAIR(instruction) \
    instruction " x0, x1, [sp, #0]\n" instruction " x2, x3, [sp, #16]\n" \
    instruction " x4, x5, [sp, #32]\n" instruction " x6, x7, [sp, #48]\n" \
    instruction " x8, x30, [sp, #64]\n" \
    instruction " q0, q1, [sp, #80]\n" instruction " q2, q3, [sp, #112]\n" \
    instruction " q4, q5, [sp, #144]\n" instruction " q6, q7, [sp, #176]\n"
#define BODY \
    "sub sp, sp, #208\n" EACH_PAIR("stp") \
    "mov w0, w16\n mov x1, x30\n bl awc_before_call\n mov x16, x0\n" \
    EACH_PAIR("ldp") "add sp, sp, #208\n br x16\n"
#endif

__asm__(".pushsection .text\n"
        "awc_stub_body:\n" BODY
        ".balign " NUMBER(STUB_SIZE) "\n.globl awc_stubs\n.hidden awc_stubs\n awc_stubs:\n"
        ".set awc_stub, 0\n"
        ".rept " NUMBER(AWC_MAX_STUBS) "\n"
        STUB ".balign " NUMBER(STUB_SIZE) "\n.set awc_stub, awc_stub + 1\n"
        ".endr\n"
        ".popsection\n");
/* clang-format on */

extern __attribute__((visibility("hidden"))) const char awc_stubs[];

awc_function awc_call_stub(unsigned number)
{
    return (awc_function)(uintptr_t)(awc_stubs + (size_t)number * STUB_SIZE);
}
