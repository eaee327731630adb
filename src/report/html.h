/* Self-contained HTML pages. Open and close the stream with report/output.h. */
#ifndef SIMT_REPORT_HTML_H
#define SIMT_REPORT_HTML_H

#include <stdio.h>

/* fprintf in which every %s stays text, in an element or a quoted attribute of HTML or SVG, so
 * markup belongs in the format. It has %s, %%, the d, u and x conversions of int, long, long long
 * and size_t, and f and g. */
void simt_html_printf(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The frame, with page.css and a heading. `extra_style` is trusted CSS, or NULL. */
void simt_html_begin(FILE *out, const char *title, const char *extra_style);
void simt_html_end(FILE *out);

#endif
