/* What the runtime and the command need from the operating system and the CPU. */
#ifndef SIMT_RUNTIME_PLATFORM_H
#define SIMT_RUNTIME_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Writes the CPU's model, or the architecture's name where the system does not tell it. */
void simt_platform_cpu_name(char *name, size_t capacity);

/* The cores that this process may run on. At least 1. */
int simt_platform_usable_cores(void);

/* A monotonic clock. */
uint64_t simt_platform_nanoseconds(void);

/* The processor time that the calling thread has used. */
uint64_t simt_platform_thread_nanoseconds(void);

/* The machine's physical memory. */
size_t simt_platform_memory_bytes(void);

/* The most memory that this process has had resident. */
size_t simt_platform_peak_memory_bytes(void);

/* The absolute path of the running executable, for the caller to free. NULL on failure. */
char *simt_platform_executable_path(void);

size_t simt_platform_page_bytes(void);

/* Maps address space that faults on any access. Returns NULL, with errno set, on failure. */
char *simt_platform_reserve(size_t bytes);

/* Makes whole pages of a reservation readable and writable. They cost nothing until touched. */
bool simt_platform_make_usable(char *start, size_t bytes);

/* Asks for huge pages, as a GPU's memory has: a kernel that strides would otherwise miss the TLB
 * at every step. Only a hint. */
void simt_platform_prefer_huge_pages(char *start, size_t bytes);

/* Unmaps a reservation. NULL does nothing. */
void simt_platform_release(char *start, size_t bytes);

enum { SIMT_ANY_CORE = -1 };

/* Confines the calling thread to one of the cores that it started with, counting from 0, or gives
 * them all back. Does nothing where the system has no such control. */
void simt_platform_bind_thread(int core);

/* Names the calling thread for debuggers. At most 15 characters. */
void simt_platform_name_thread(const char *name);

#endif
