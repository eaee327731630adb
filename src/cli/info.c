#include "cli/commands.h"
#include "cli/options.h"
#include "cli/output.h"

int command_info(int argc, const char **argv)
{
    static char *json_path;
    static const struct poptOption options[] = {CLI_JSON_OPTION(&json_path), POPT_TABLEEND};
    cli_parse(argc, argv, &(cli_syntax){NULL, "Shows what kernels run on here.", options});

    const char *isa = cli_select_isa(NULL);
    fprintf(cli_text_stream(json_path), "Instruction set  %s\n", isa);
    return cli_write_json(json_path, json_pack("{s:s}", "isa", isa));
}
