/* PRINTF. The format is taken apart here, and each conversion is rebuilt from checked pieces before
 * the C library sees it. */
#include "runtime/worker.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FIELD = 4096, MIN_CAPACITY = 4096, NO_PRECISION = -1 };

static const char all_flags[] = "-+ #0";

typedef struct printer {
    simt_worker *worker;
    size_t length; /* Of the text in the worker's buffer. */
    int lane;
    const simt_print_argument *next, *end;
} printer;

typedef struct conversion {
    char flags[sizeof all_flags];
    int width, precision;
    int bits; /* Of an integer, by the length modifier. */
    char letter;
} conversion;

static char *reserve(printer *out, size_t bytes)
{
    simt_worker *worker = out->worker;
    size_t needed = out->length + bytes + 1;
    if (needed > worker->print_capacity) {
        size_t capacity = 2 * needed + MIN_CAPACITY;
        char *buffer = realloc(worker->print_buffer, capacity);
        if (!buffer)
            simt_fault_raise(worker, SIMT_ERROR_OUT_OF_MEMORY, "PRINTF cannot allocate %zu bytes",
                             capacity);
        worker->print_buffer = buffer;
        worker->print_capacity = capacity;
    }
    return worker->print_buffer + out->length;
}

static void append_text(printer *out, const char *text, size_t length)
{
    memcpy(reserve(out, length), text, length);
    out->length += length;
}

/* `ending` follows "%FLAGS*" in the format, and the arguments start with the width. */
static void append_converted(printer *out, const char *flags, const char *ending, ...)
{
    char format[32];
    snprintf(format, sizeof format, "%%%s*%s", flags, ending);
    size_t bytes = 0;
    size_t room;
    do {
        char *end = reserve(out, bytes);
        room = out->worker->print_capacity - out->length;
        va_list arguments;
        va_start(arguments, ending);
        int written = vsnprintf(end, room, format, arguments);
        va_end(arguments);
        bytes = written < 0 ? 0 : (size_t)written;
    } while (bytes >= room);
    out->length += bytes;
}

static int64_t take_integer(printer *out)
{
    const simt_print_argument *argument = out->next++;
    if (argument->type == SIMT_PRINT_POINTER)
        return (intptr_t)argument->value.pointer;
    if (argument->type != SIMT_PRINT_REAL)
        return argument->value.integers[out->lane];
    double real = argument->value.reals[out->lane];
    return fabs(real) < 0x1p63 ? (int64_t)real : real > 0 ? INT64_MAX : INT64_MIN;
}

static double take_real(printer *out)
{
    if (out->next->type == SIMT_PRINT_REAL)
        return out->next++->value.reals[out->lane];
    if (out->next->type == SIMT_PRINT_SIGNED)
        return (double)take_integer(out);
    return (double)(uint64_t)take_integer(out);
}

static const char *take_string(printer *out)
{
    const simt_print_argument *argument = out->next++;
    if (argument->type != SIMT_PRINT_POINTER)
        return "(not a string)";
    return argument->value.pointer ? argument->value.pointer : "(null)";
}

/* A width or a precision. A `*` with no argument left stays, and spoils the conversion. */
static int parse_field(printer *out, const char **cursor)
{
    int64_t field = 0;
    if (**cursor == '*' && out->next < out->end) {
        ++*cursor;
        field = take_integer(out);
    } else {
        for (; **cursor >= '0' && **cursor <= '9'; ++*cursor)
            if (field <= MAX_FIELD)
                field = field * 10 + (**cursor - '0');
    }
    return (int)(field > MAX_FIELD ? MAX_FIELD : field < -MAX_FIELD ? -MAX_FIELD : field);
}

/* `*cursor` starts after the percent sign, and ends after the letter. */
static conversion parse_conversion(printer *out, const char **cursor)
{
    conversion parsed = {.precision = NO_PRECISION, .bits = 32};
    for (; **cursor && strchr(all_flags, **cursor); ++*cursor)
        if (!strchr(parsed.flags, **cursor))
            parsed.flags[strlen(parsed.flags)] = **cursor;
    parsed.width = parse_field(out, cursor);
    if (**cursor == '.') {
        ++*cursor;
        parsed.precision = parse_field(out, cursor);
    }
    for (; **cursor && strchr("hlLjzt", **cursor); ++*cursor)
        parsed.bits = **cursor != 'h' ? 64 : parsed.bits == 32 ? 16 : 8;
    parsed.letter = **cursor;
    if (parsed.letter)
        ++*cursor;
    return parsed;
}

static void append_integer(printer *out, const conversion *c)
{
    int spare_bits = 64 - c->bits;
    uint64_t raised = (uint64_t)take_integer(out) << spare_bits;
    const char ending[] = {'.', '*', 'j', c->letter, '\0'};
    if (c->letter == 'd' || c->letter == 'i')
        append_converted(out, c->flags, ending, c->width, c->precision,
                         (intmax_t)raised >> spare_bits);
    else
        append_converted(out, c->flags, ending, c->width, c->precision,
                         (uintmax_t)raised >> spare_bits);
}

/* Returns false for an unknown letter, %n among them, and when the arguments have run out. */
static bool append_conversion(printer *out, const conversion *c)
{
    if (c->letter == '%') {
        append_text(out, "%", 1);
        return true;
    }
    if (!c->letter || out->next == out->end)
        return false;
    const char *alignment = strchr(c->flags, '-') ? "-" : "";
    if (strchr("diouxX", c->letter)) {
        append_integer(out, c);
    } else if (strchr("aAeEfFgG", c->letter)) {
        const char ending[] = {'.', '*', c->letter, '\0'};
        append_converted(out, c->flags, ending, c->width, c->precision, take_real(out));
    } else if (c->letter == 's') {
        append_converted(out, alignment, ".*s", c->width, c->precision, take_string(out));
    } else if (c->letter == 'c') {
        append_converted(out, alignment, "c", c->width, (int)(unsigned char)take_integer(out));
    } else if (c->letter == 'p') {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        append_converted(out, alignment, "p", c->width, (void *)(intptr_t)take_integer(out));
    } else {
        return false;
    }
    return true;
}

static void append_lane(printer *out, const char *format)
{
    for (const char *percent; (percent = strchr(format, '%'));) {
        append_text(out, format, (size_t)(percent - format));
        format = percent + 1;
        conversion parsed = parse_conversion(out, &format);
        if (!append_conversion(out, &parsed))
            append_text(out, percent, (size_t)(format - percent));
    }
    append_text(out, format, strlen(format));
}

void simt_abi_print(simt_block *block, uint32_t active, const char *format, int count,
                    const simt_print_argument *arguments)
{
    if (!format || !active)
        return;
    simt_fiber_probe_stack();
    printer out = {.worker = simt_worker_of(block), .end = count ? arguments + count : arguments};
    for (; active; active &= active - 1) {
        out.lane = __builtin_ctz(active);
        out.next = arguments;
        append_lane(&out, format);
    }
    fwrite(out.worker->print_buffer, 1, out.length, stdout);
}
