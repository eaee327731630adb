#include "report/chart.h"
#include "report/html.h"
#include "report/output.h"
#include "report/source.h"
#include "report/utf8.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BAD SIMT_REPLACEMENT_CHARACTER

static char *written;
static size_t written_length;

static FILE *capture(void)
{
    return open_memstream(&written, &written_length);
}

Test(source, ends_lines_as_a_compiler_does)
{
    simt_source *source = simt_source_of_text("\xEF\xBB\xBFone\r\n\ntwo\rthree");
    cr_assert_eq(simt_source_line_count(source), 4);
    cr_expect_str_eq(simt_source_line(source, 1), "one");
    cr_expect_str_eq(simt_source_line(source, 2), "");
    cr_expect_str_eq(simt_source_line(source, 4), "three");
    cr_expect_null(simt_source_line(source, 0));
    cr_expect_null(simt_source_line(source, 5));
    simt_source_close(source);
}

Test(source, finds_where_a_call_over_several_lines_starts)
{
    simt_source *source = simt_source_of_text("a();\nSTORE(p,\n  LOAD(q) +\n  f(1));\n:)");
    cr_expect_eq(simt_source_call_start(source, 4), 2);
    cr_expect_eq(simt_source_call_start(source, 3), 3);
    cr_expect_eq(simt_source_call_start(source, 5), 5);
    simt_source_close(source);
}

Test(source, reads_past_bytes_that_are_not_text)
{
    char path[] = "a source XXXXXX";
    int file = mkstemp(path);
    cr_assert_eq(write(file, "a\0b\ncaf\xE9\n", 9), 9);
    close(file);
    simt_source *source = simt_source_open(path);
    unlink(path);
    cr_expect_str_eq(simt_source_line(source, 2), "caf" BAD);
    simt_source_close(source);
    cr_expect_null(simt_source_open(path));
    cr_expect_null(simt_source_open("."));
}

Test(json, text_keeps_characters_and_replaces_the_rest)
{
    const char *cases[][2] = {
        {"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80", "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80"},
        {"\xC0\xAF", BAD BAD},                 /* Overlong. */
        {"\xED\xA0\x80", BAD BAD BAD},         /* A surrogate. */
        {"\xF4\x90\x80\x80", BAD BAD BAD BAD}, /* Past U+10FFFF. */
        {"\xE2\x82", BAD BAD},                 /* Cut short. */
        {"\x1B[0m", BAD "[0m"},
    };
    for (int i = 0; i < 6; i++) {
        json_t *text = simt_json_text(cases[i][0]);
        cr_expect_str_eq(json_string_value(text), cases[i][1]);
        json_decref(text);
    }
}

Test(json, a_path_that_cannot_be_written_is_named, .init = cr_redirect_stderr)
{
    json_t *empty = json_object();
    cr_expect_not(simt_write_json(empty, "no/such/directory"));
    json_decref(empty);
    fflush(stderr);
    cr_expect_stderr_eq_str("simt: cannot write 'no/such/directory': No such file or directory\n");
}

Test(html, arguments_stay_text)
{
    FILE *out = capture();
    simt_html_printf(out, "<p title='%s'>%d %zu %lld %.1f%% %x</p>", "'\"<&>%s\xFF", -1, (size_t)2,
                     -5000000000LL, 0.75, 255U);
    fclose(out);
    cr_expect_str_eq(written,
                     "<p title='&#39;&quot;&lt;&amp;&gt;%s" BAD "'>-1 2 -5000000000 0.8% ff</p>");
    free(written);
}

Test(chart, missing_values_and_markup_in_names_leave_it_sound)
{
    const double values[] = {NAN, 0, 250};
    const simt_series series[] = {{"<i>", values}, {"b", values}};
    FILE *out = capture();
    simt_svg_bar_chart(out, &(simt_bar_chart){"<i>", "<i>", "<i>",
                                              (const char *[]){"<i>", "b", "c"}, 3, series, 2, 1});
    simt_svg_line_chart(out, &(simt_line_chart){.title = "<i>",
                                                .x_axis = "<i>",
                                                .y_axis = "<i>",
                                                .x = (const double[]){1, 2, 3},
                                                .point_count = 3,
                                                .series = series,
                                                .series_count = 2});
    fclose(out);
    cr_expect(strstr(written, ">250&lt;i&gt;<"));
    cr_expect(!strstr(written, "<i>") && !strstr(written, "nan") && !strstr(written, "inf"));
    free(written);
}
