/* Paths as the process saw them when a tool attached: the program may change its directory and its
 * environment before the tool reports. */
#ifndef SIMT_REPORT_START_H
#define SIMT_REPORT_START_H

/* Remembers the working directory. Repeats do nothing. Until then, paths stay as they are. */
void simt_start_note_directory(void);

/* `path` as seen from that directory. Free it. NULL if memory runs out. */
char *simt_start_path(const char *path);

/* The same for the output that an environment variable names, which may be "-". NULL if none. */
char *simt_start_output(const char *variable);

#endif
