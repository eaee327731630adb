#include "cli/program.h"

#include "cli/compiler.h"
#include "cli/ispc.h"
#include "cli/output.h"
#include "cli/process.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

source_kind program_kind_of(const char *path)
{
    static const struct {
        const char *extension;
        source_kind kind;
    } kinds[] = {
        {".c", SOURCE_C},      {".ispc", SOURCE_ISPC}, {".o", SOURCE_LINKED},
        {".a", SOURCE_LINKED}, {".so", SOURCE_LINKED}, {".dylib", SOURCE_LINKED},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(extension_of(path), kinds[i].extension) == 0)
            return kinds[i].kind;
    }
    return SOURCE_UNKNOWN;
}

int program_stem_of(const char *path, const char **stem)
{
    const char *slash = strrchr(path, '/');
    *stem = slash ? slash + 1 : path;
    return (int)(extension_of(path) - *stem);
}

static void require_source(const char *path)
{
    if (strcmp(extension_of(path), ".cu") == 0)
        cli_usage_error("'%s' is CUDA C++; port it to C first, as docs/porting.md shows", path);
    if (program_kind_of(path) == SOURCE_UNKNOWN) {
        cli_usage_error("'%s' is not a .c, .ispc, .o, .a or .so file; the program's own arguments "
                        "go after --",
                        path);
    }
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        cli_usage_error("cannot read '%s': %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        cli_usage_error("cannot read '%s': %s", path, strerror(EISDIR));
}

static void require_own_header(const char *path, const char *const *later_files)
{
    const char *name = NULL;
    int length = program_stem_of(path, &name);
    for (; *later_files; later_files++) {
        const char *other = NULL;
        program_stem_of(*later_files, &other);
        if (strcmp(name, other) == 0) {
            cli_usage_error("'%s' and '%s' would both make %.*s_ispc.h; rename one", path,
                            *later_files, length, name);
        }
    }
}

void program_require_sources(const user_program *program)
{
    if (!program->files[0])
        cli_usage_error("name a file to run, as in `simt run saxpy.c`");
    for (const char *const *file = program->files; *file; file++) {
        require_source(*file);
        if (program_kind_of(*file) == SOURCE_ISPC)
            require_own_header(*file, file + 1);
    }
}

void program_add_source_flags(const user_program *program, const char *scratch, word_list *command)
{
    toolchain_add_kernel_flags(command, program->isa);
    if (program->without_fma)
        words_add(command, "-ffp-contract=off");
    /* Searched last, so that a generated header never hides the user's or the system's. */
    words_add(command, "-idirafter");
    words_add(command, scratch);
    toolchain_add_user_flags(command, &program->flags);
}

static bool run_tool(const user_program *program, const word_list *command)
{
    if (program->verbose)
        process_print(command->words);
    return process_run(command->words, STDERR_FILENO).status == 0;
}

static bool compile_ispc(const user_program *program, const char *path, const char *scratch,
                         word_list *inputs)
{
    const char *stem = NULL;
    int length = program_stem_of(path, &stem);
    word_list command = {0};
    bool compiled = ispc_add_command(&command, program->isa, program->ispc_target);
    if (program->without_fma)
        words_add(&command, "--opt=disable-fma");
    toolchain_add_preprocessor_flags(&command, &program->flags);
    words_add_path(&command, path);
    words_add(&command, "-o");
    words_add(&command, words_format(inputs, "%s/%.*s_ispc.o", scratch, length, stem));
    words_add(&command, "-h");
    const char *header = words_format(&command, "%s/%.*s_ispc.h", scratch, length, stem);
    compiled = compiled && run_tool(program, &command);

    /* ISPC's own examples include the header by either name. If the shorter is taken, so be it. */
    if (compiled)
        (void)!link(header, words_format(&command, "%s/%.*s.h", scratch, length, stem));
    words_free(&command);
    return compiled;
}

static bool collect_inputs(const user_program *program, const char *scratch, word_list *inputs)
{
    bool has_ispc = false;
    for (const char *const *file = program->files; *file; file++) {
        if (program_kind_of(*file) != SOURCE_ISPC) {
            words_add_path(inputs, *file);
            continue;
        }
        if (!compile_ispc(program, *file, scratch, inputs))
            return false;
        has_ispc = true;
    }
    if (has_ispc)
        words_add(inputs, "-lsimt-ispc");
    return true;
}

static bool compile_and_link(const user_program *program, const c_compiler *compiler,
                             const word_list *inputs, const char *scratch, const char *executable)
{
    word_list command = {0};
    words_add_all(&command, "", compiler->command.words);
    words_add_all(&command, "", (const char *[]){"-O3", "-g", "-Wall", NULL});
    compiler_add_own_flags(compiler, &command);
    compiler_add_brevity(compiler, &command);
    if (!program->without_optimizer)
        compiler_add_optimizer(compiler, &command);
    if (program->tool_macro)
        words_format(&command, "-D%s", program->tool_macro);
    words_add_all(&command, "", inputs->words);
    program_add_source_flags(program, scratch, &command);
    words_add_all(&command, "-L", program->library_folders);
    words_add_all(&command, "-l", program->libraries);
    toolchain_add_libraries(&command);
    words_add(&command, "-o");
    words_add_path(&command, executable);
    bool built = run_tool(program, &command);
    words_free(&command);
    return built;
}

build_result program_build(const user_program *program, const char *scratch, const char *executable)
{
    c_compiler compiler;
    word_list inputs = {0};
    bool is_ready = compiler_find(&compiler) && collect_inputs(program, scratch, &inputs);
    bool built = is_ready && compile_and_link(program, &compiler, &inputs, scratch, executable);
    bool speed_matters = !program->tool_macro && !program->without_optimizer;
    if (built && speed_matters && compiler_handicap(&compiler))
        cli_error("note: %s", compiler_handicap(&compiler));
    words_free(&inputs);
    words_free(&compiler.command);
    if (!is_ready)
        return BUILD_NOT_STARTED;
    return built ? BUILD_DONE : BUILD_REJECTED;
}
