#define _GNU_SOURCE

#include "runtime/platform_signal.h"

#include <sys/ucontext.h>

#ifdef __APPLE__

#define REGISTERS(context) (((const ucontext_t *)(context))->uc_mcontext->__ss)

bool simt_signal_was_sent(const siginfo_t *info)
{
    return info->si_code == 0 || info->si_code == SI_USER || info->si_code == SI_QUEUE;
}

bool simt_signal_has_address(const siginfo_t *info)
{
    return info->si_code != 0;
}

#ifdef __x86_64__
uint64_t *simt_signal_register(const void *context, int number)
{
#define AT(name) &REGISTERS(context).__##name
    uint64_t *registers[] = {AT(rax), AT(rcx), AT(rdx), AT(rbx), AT(rsp), AT(rbp),
                             AT(rsi), AT(rdi), AT(r8),  AT(r9),  AT(r10), AT(r11),
                             AT(r12), AT(r13), AT(r14), AT(r15), AT(rip)};
#undef AT
    return registers[number];
}
#else
uintptr_t simt_signal_stack_pointer(const void *context)
{
    return __darwin_arm_thread_state64_get_sp(REGISTERS(context));
}

void simt_signal_redirect(void *context, void (*function)(void), void *stack_top)
{
    __darwin_arm_thread_state64_set_sp(REGISTERS(context), stack_top);
    __darwin_arm_thread_state64_set_pc_fptr(REGISTERS(context), function);
}
#endif

#else

#define REGISTERS(context) (((ucontext_t *)(context))->uc_mcontext)

bool simt_signal_was_sent(const siginfo_t *info)
{
    return info->si_code <= 0;
}

bool simt_signal_has_address(const siginfo_t *info)
{
    return info->si_code != SI_KERNEL;
}

#ifdef __x86_64__
uint64_t *simt_signal_register(const void *context, int number)
{
    static const int slots[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    return (uint64_t *)&REGISTERS(context).gregs[slots[number]];
}
#else
uintptr_t simt_signal_stack_pointer(const void *context)
{
    return REGISTERS(context).sp;
}

void simt_signal_redirect(void *context, void (*function)(void), void *stack_top)
{
    REGISTERS(context).sp = (uintptr_t)stack_top;
    REGISTERS(context).pc = (uintptr_t)function;
}
#endif

#endif

#ifdef __x86_64__
uintptr_t simt_signal_stack_pointer(const void *context)
{
    return *simt_signal_register(context, SIMT_RSP);
}

void simt_signal_redirect(void *context, void (*function)(void), void *stack_top)
{
    /* A function expects the stack to be aligned as a call would leave it. */
    *simt_signal_register(context, SIMT_RSP) = (uintptr_t)stack_top - sizeof(void *);
    *simt_signal_register(context, SIMT_RIP) = (uintptr_t)function;
}
#endif
