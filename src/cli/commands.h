/* The subcommands. Each takes its own name as argv[0] and returns the process's exit status. */
#ifndef SIMT_CLI_COMMANDS_H
#define SIMT_CLI_COMMANDS_H

int command_run(int argc, const char **argv);
int command_lint(int argc, const char **argv);
int command_bench(int argc, const char **argv);
int command_compare(int argc, const char **argv);
int command_occupancy(int argc, const char **argv);
int command_schedule(int argc, const char **argv);
int command_info(int argc, const char **argv);

#endif
