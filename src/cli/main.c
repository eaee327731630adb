#include "cli/commands.h"
#include "cli/config.h"
#include "cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct subcommand {
    const char *name;
    int (*run)(int argc, const char **argv);
    const char *summary;
} subcommand;

static const subcommand subcommands[] = {
    {"run", command_run, "Compile a program with kernels and run it, checked or profiled"},
    {"lint", command_lint, "Find where C's own syntax bypasses the execution mask"},
    {"occupancy", command_occupancy, "Show how many blocks a GPU holds at once, and why"},
    {"schedule", command_schedule, "Replay a profiled launch under other block schedulers"},
    {"bench", command_bench, "Verify the gallery, and time it against scalar C, ISPC and PoCL"},
    {"compare", command_compare, "Set the gallery's results, or its code, beside ISPC's"},
    {"info", command_info, "Show the CPU, instruction set, workers, compiler and limits"},
    {NULL, NULL, NULL},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: simt COMMAND [OPTION...]\n\nRuns CUDA-style kernels on the CPU.\n\n", stream);
    for (const subcommand *command = subcommands; command->name; command++)
        fprintf(stream, "  %-10s %s\n", command->name, command->summary);
    fputs("\n`simt COMMAND --help` lists a command's options.\n", stream);
}

static int dispatch(int argc, const char **argv)
{
    const char *name = argv[0];
    for (const subcommand *command = subcommands; command->name; command++) {
        if (strcmp(name, command->name) == 0)
            return command->run(argc, argv);
    }
    if (strcmp(name, "--version") == 0) {
        puts("simt " CONFIG_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    cli_error("there is no command '%s'\n", name);
    print_usage(stderr);
    return EXIT_USAGE;
}

int main(int argc, const char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_error("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
