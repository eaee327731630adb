#include "cli/compare_assembly.h"

#include "cli/compiler.h"
#include "cli/ispc.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cli/scratch.h"
#include "cli/toolchain.h"
#include "report/output.h"

#include "sources.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool unpack(const bench_source *source, const char *root)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, source->path);
    /* If a folder cannot be made, opening the file says so. */
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *out = simt_output_open(path);
    if (!out)
        return false;
    fputs(source->text, out);
    return simt_output_close(out, path);
}

static bool is_label(const char *line)
{
    return !isspace((unsigned char)line[0]) && line[strcspn(line, ": \t")] == ':';
}

static bool is_instruction(const char *line)
{
    return isspace((unsigned char)line[0]) && isalpha((unsigned char)line[strspn(line, " \t")]);
}

/* Prints the instructions and the labels that lead to them, without data or directives. */
static bool print_listing(const char *path)
{
    FILE *in = fopen(path, "r");
    if (!in) {
        cli_error("the compiler wrote no assembly");
        return false;
    }
    char *line = NULL;
    size_t capacity = 0;
    char label[512] = "";
    while (getline(&line, &capacity, in) > 0) {
        if (is_label(line)) {
            bool is_local = line[0] == '.' || line[0] == 'L';
            snprintf(label, sizeof label, "%s%s", is_local ? "" : "\n", line);
        } else if (is_instruction(line)) {
            printf("%s%s", label, line);
            label[0] = '\0';
        }
    }
    free(line);
    fclose(in);
    return true;
}

/* Completes a command that lacks only its output, runs it, and prints what it made. */
static bool compile_and_print(word_list *command, const char *root)
{
    words_add(command, "-o");
    const char *listing = words_format(command, "%s/listing.s", root);
    fflush(stdout);
    return process_run(command->words, STDERR_FILENO).status == 0 && print_listing(listing);
}

static bool show_kernel(const char *root, const char *lesson, const char *isa)
{
    c_compiler compiler;
    bool shown = compiler_find(&compiler);
    if (shown) {
        printf("==== simt: kernels/%s/kernel.c for %s, by %s\n", lesson, isa, compiler.version);
        toolchain_add_kernel_flags(&compiler.command, isa);
        compiler_add_own_flags(&compiler, &compiler.command);
        compiler_add_optimizer(&compiler, &compiler.command);
        if (compiler_handicap(&compiler))
            cli_error("note: %s", compiler_handicap(&compiler));
        words_add_all(&compiler.command, "", (const char *[]){"-O3", "-g0", "-S", NULL});
        words_format(&compiler.command, "%s/kernels/%s/kernel.c", root, lesson);
        shown = compile_and_print(&compiler.command, root);
    }
    words_free(&compiler.command);
    return shown;
}

static bool show_twin(word_list *command, const char *root, const char *lesson)
{
    printf("\n==== ISPC: bench/ispc/%s.ispc with %s\n", lesson, command->words[command->count - 1]);
    words_add_all(command, "",
                  (const char *[]){"--emit-asm", "--wno-perf", "-DTWIN_TARGET=ispc", NULL});
    words_format(command, "-I%s/kernels", root);
    words_format(command, "%s/bench/ispc/%s.ispc", root, lesson);
    return compile_and_print(command, root);
}

bool compare_assembly(const char *lesson, const char *isa, const char *ispc_target)
{
    word_list ispc_command = {0};
    bool shown = ispc_add_command(&ispc_command, isa, ispc_target);
    process_defer_signals();
    const char *root = scratch_create();
    for (const bench_source *source = bench_sources; shown && source->path; source++)
        shown = unpack(source, root);
    shown = shown && show_kernel(root, lesson, isa) && show_twin(&ispc_command, root, lesson);
    words_free(&ispc_command);
    scratch_remove();
    process_deliver_signals();
    return shown;
}
