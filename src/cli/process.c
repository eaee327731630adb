#include "cli/process.h"

#include "cli/output.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127, STATUS_SIGNALLED = 128 };

extern char **environ;

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
static volatile sig_atomic_t running_child;
static volatile sig_atomic_t deferred_signal;
static bool child_handled_signal;

static void defer(int signal, siginfo_t *info, void *context)
{
    (void)context;
    int saved_errno = errno;
    deferred_signal = signal;
    /* The terminal, which has no process ID, has already sent its keys to the child. */
    bool from_keyboard = info->si_pid == 0 && (signal == SIGINT || signal == SIGQUIT);
    if (running_child != 0 && !from_keyboard)
        kill(running_child, signal);
    errno = saved_errno;
}

void process_defer_signals(void)
{
    struct sigaction action = {.sa_sigaction = defer, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < sizeof ending_signals / sizeof *ending_signals; i++) {
        struct sigaction inherited;
        sigaction(ending_signals[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* As under nohup. */
            sigaction(ending_signals[i], &action, NULL);
    }
}

void process_deliver_signals(void)
{
    if (deferred_signal == 0 || child_handled_signal)
        return;
    signal(deferred_signal, SIG_DFL);
    raise(deferred_signal);
}

static bool is_executable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool process_can_run(const char *program)
{
    if (strchr(program, '/'))
        return is_executable(program);
    const char *folders = getenv("PATH");
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders != '\0';) {
        int length = (int)strcspn(folders, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s%s", length, folders, length > 0 ? "/" : "", program);
        if (is_executable(path))
            return true;
        folders += length + (folders[length] == ':');
    }
    return false;
}

static int spawn(const char *const *command, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output != STDOUT_FILENO)
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    int error = posix_spawnp(child, command[0], &actions, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static process_result wait_for(pid_t child)
{
    running_child = child;
    if (deferred_signal != 0) /* It came while the child was starting. */
        kill(child, deferred_signal);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    running_child = 0;

    if (WIFSIGNALED(status))
        return (process_result){STATUS_SIGNALLED + WTERMSIG(status), WTERMSIG(status)};
    child_handled_signal = deferred_signal != 0;
    return (process_result){WEXITSTATUS(status), 0};
}

process_result process_run(const char *const *command, int output)
{
    if (deferred_signal != 0) {
        child_handled_signal = false;
        return (process_result){STATUS_SIGNALLED + deferred_signal, deferred_signal};
    }
    signal(SIGCHLD, SIG_DFL); /* Were it inherited as ignored, the status would be lost. */
    fflush(NULL);
    pid_t child = 0;
    int error = spawn(command, output, &child);
    if (error == 0)
        return wait_for(child);
    cli_error("cannot run '%s': %s", command[0], strerror(error));
    return (process_result){error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN, 0};
}

bool process_first_line(const char *const *command, char *line, size_t size)
{
    FILE *output = tmpfile();
    if (!output) {
        cli_error("cannot make a temporary file: %s", strerror(errno));
        return false;
    }
    bool succeeded = process_run(command, fileno(output)).status == 0 &&
                     fseek(output, 0, SEEK_SET) == 0 && fgets(line, (int)size, output);
    fclose(output);
    line[succeeded ? strcspn(line, "\r\n") : 0] = '\0';
    return succeeded;
}

static void print_word(const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=/.,:@%";
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        fputs(word, stderr);
        return;
    }
    fputc('\'', stderr);
    for (; *word != '\0'; word++) {
        if (*word == '\'')
            fputs("'\\''", stderr);
        else
            fputc(*word, stderr);
    }
    fputc('\'', stderr);
}

void process_print(const char *const *command)
{
    for (; *command; command++) {
        print_word(*command);
        fputc(command[1] ? ' ' : '\n', stderr);
    }
}
