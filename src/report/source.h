/* The lines of a source file, as valid UTF-8 without line endings or a byte order mark. */
#ifndef SIMT_REPORT_SOURCE_H
#define SIMT_REPORT_SOURCE_H

enum { SIMT_MAX_SOURCE_BYTES = 64 << 20 };

typedef struct simt_source simt_source;

/* NULL unless `path` is a readable regular file of at most SIMT_MAX_SOURCE_BYTES. The functions
 * below treat NULL as a file with no lines. */
simt_source *simt_source_open(const char *path);
simt_source *simt_source_of_text(const char *text);
void simt_source_close(simt_source *source);

int simt_source_line_count(const simt_source *source);
/* Lines count from 1. NULL if there is no such line. Valid until the source is closed. */
const char *simt_source_line(const simt_source *source, int line);

/* Clang places a macro call that spans lines on the last of them. This is the line, at most a few
 * before `line`, that opens the parentheses which `line` closes. */
int simt_source_call_start(const simt_source *source, int line);

#endif
