#include "cli/options.h"

#include "cli/output.h"
#include "cpu/isa.h"
#include "runtime/observer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Owns the operands. */
static poptContext context;

static void print_help(const char *command, const cli_syntax *syntax)
{
    char usage[1024];
    snprintf(usage, sizeof usage, "simt %s [OPTION...]%s%s\n\n%s\n", command,
             syntax->operands ? " " : "", syntax->operands ? syntax->operands : "",
             syntax->description);
    poptSetOtherOptionHelp(context, usage);
    poptPrintHelp(context, stdout, 0);
}

const char *const *cli_parse(int argc, const char **argv, const cli_syntax *syntax)
{
    static const struct poptOption help[] = {
        {"help", 'h', POPT_ARG_NONE, NULL, 'h', "show this help", NULL},
        POPT_TABLEEND,
    };
    static struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, NULL, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)help, 0, NULL, NULL},
        POPT_TABLEEND,
    };
    static const char *const no_operands[] = {NULL};

    const char *command = argv[0];
    options[0].arg = (void *)syntax->options;
    context = poptGetContext("simt", argc - 1, argv + 1, options, POPT_CONTEXT_KEEP_FIRST);
    int result = poptGetNextOpt(context);
    if (result == 'h') {
        print_help(command, syntax);
        exit(EXIT_SUCCESS);
    }
    if (result < -1) {
        cli_usage_error("%s: %s (see `simt %s --help`)", poptBadOption(context, 0),
                        poptStrerror(result), command);
    }
    const char **operands = poptGetArgs(context);
    if (operands && !syntax->operands)
        cli_usage_error("`simt %s` takes only options, not '%s'", command, operands[0]);
    return operands ? operands : no_operands;
}

long long cli_integer(const char *option, const char *text, long long least, long long most)
{
    char *end = NULL;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (errno != 0 || end == text || *end != '\0' || value < least || value > most) {
        cli_usage_error("%s takes a whole number from %lld to %lld, not '%s'", option, least, most,
                        text);
    }
    return value;
}

int cli_choice(const char *option, const char *text, const char *const *choices)
{
    char list[512] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0)
            return i;
        const char *separator = choices[i + 1] ? ", " : " or ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i == 0 ? "" : separator, choices[i]);
    }
    cli_usage_error("%s takes %s, not '%s'", option, list, text);
}

const char *cli_select_isa(const char *name)
{
    const char *best = simt_isa_best();
    if (!best)
        cli_usage_error("this CPU lacks SSE4.2, the least that kernels need");
    if (!name)
        return best;
    const char *isa = simt_isa_names[cli_choice("on this CPU, --isa", name, simt_isa_names)];
    if (!simt_isa_supported(isa))
        cli_usage_error("this CPU lacks %s; the best that it has is %s", isa, best);
    return isa;
}

void cli_select_workers(const char *text)
{
    if (!text)
        return;
    cli_integer("--workers", text, 1, SIMT_MAX_WORKERS);
    setenv("SIMT_WORKERS", text, 1);
}
