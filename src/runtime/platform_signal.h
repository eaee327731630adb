/* The state of an interrupted thread. `context` is a signal handler's third argument. */
#ifndef SIMT_RUNTIME_PLATFORM_SIGNAL_H
#define SIMT_RUNTIME_PLATFORM_SIGNAL_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* Whether the signal came from kill or raise, and not from an instruction. */
bool simt_signal_was_sent(const siginfo_t *info);

/* Whether si_addr is the address that the instruction could not access. */
bool simt_signal_has_address(const siginfo_t *info);

uintptr_t simt_signal_stack_pointer(const void *context);

/* Makes the thread call `function`, which must not return, once the handler has returned. */
void simt_signal_redirect(void *context, void (*function)(void), void *stack_top);

#ifdef __x86_64__
/* Registers go by their numbers in machine code, followed by the instruction pointer. */
enum { SIMT_RAX = 0, SIMT_RDX = 2, SIMT_RSP = 4, SIMT_RBP = 5, SIMT_RIP = 16 };
uint64_t *simt_signal_register(const void *context, int number);
#endif

#endif
