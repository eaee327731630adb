/* Criterion runs each test by executing its own program again, which fails under qemu-user unless
 * the kernel has binfmt_misc set up. This execve hands the program to the emulator instead. */
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Meson gives the emulator's real path. */
#ifndef EMULATOR
#define EMULATOR "/usr/bin/qemu-aarch64"
#endif

__attribute__((visibility("default"))) int execve(const char *path, char *const argv[],
                                                  char *const envp[])
{
    size_t count = 0;
    while (argv[count])
        count++;

    const char *emulated[count + 4];
    emulated[0] = EMULATOR;
    emulated[1] = "-0";
    emulated[2] = argv[0];
    emulated[3] = path;
    for (size_t i = 1; i <= count; i++)
        emulated[3 + i] = argv[i];
    return (int)syscall(SYS_execve, EMULATOR, emulated, envp);
}
