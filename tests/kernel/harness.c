#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

uint64_t seed = 1;

void fail(const char *file, int line, const char *condition, const char *format, ...)
{
    static bool has_failed;
    if (__atomic_exchange_n(&has_failed, true, __ATOMIC_RELAXED))
        return;
    char detail[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    cr_expect_fail("%s:%d: not true: %s;%s", file, line, condition, detail);
}

typedef void warp_body(SIMT_WARP);

static SIMT_KERNEL(call, (warp_body *, body))
{
    body(WARP);
}

void run_on_warp(warp_body *body)
{
    RUN(call, (1, 32, WARP_TEST_SHARED_BYTES), body);
}

uint32_t random_mask(void)
{
    uint64_t bits = random_bits(&seed);
    int lane = random_below(&seed, 32);
    const uint32_t masks[] = {
        ALL_LANES,
        ALL_LANES,
        ALL_LANES,
        0,
        1u << lane,
        ~(1u << lane),
        ALL_LANES >> lane,
        ALL_LANES << lane,
        0xffff,
        0xffff0000,
        (uint32_t)(bits & bits >> 32),
        (uint32_t)bits,
        (uint32_t)bits,
    };
    return masks[random_below(&seed, COUNT_OF(masks))];
}

static uint64_t random_integer(int width)
{
    uint64_t power = 1ull << random_below(&seed, width), bits = random_bits(&seed);
    const uint64_t values[] = {bits,      bits & (power - 1), power + bits % 3 - 1,
                               bits % 70, bits % 2,           1ull << (width - 1)};
    uint64_t value = values[random_below(&seed, COUNT_OF(values))];
    return random_below(&seed, 3) ? value : -value;
}

static double random_real(void)
{
    static const double edges[] = {0,
                                   0,
                                   1,
                                   0.5,
                                   1e-40,
                                   1e-310,
                                   0x1p31,
                                   0x1p31 - 128,
                                   0x1p31 - 0.5,
                                   0x1p31 + 1,
                                   0x1p32,
                                   0x1p32 - 256,
                                   0x1p32 - 0.5,
                                   0x1p63,
                                   0x1p63 - 0x1p39,
                                   0x1p64,
                                   0x1p64 - 0x1p40,
                                   1e300,
                                   INFINITY,
                                   NAN};
    double value = random_below(&seed, 3) ? exp2(random_between(&seed, -3, 67))
                                          : edges[random_below(&seed, COUNT_OF(edges))];
    return random_below(&seed, 2) ? value : -value;
}

void random_lanes(void *lanes, size_t bytes, bool is_real)
{
    EACH_LANE (lane) {
        union {
            uint64_t integer;
            double twice;
            float single;
        } value = {random_integer(8 * (int)bytes)};
        if (is_real && bytes == 8)
            value.twice = random_real();
        else if (is_real)
            value.single = (float)random_real();
        memcpy((char *)lanes + lane * bytes, &value, bytes);
    }
}

size_t page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

char *map_guarded(char *wish, size_t bytes)
{
    size_t page = page_bytes();
    char *start = mmap(wish ? wish - page : NULL, bytes + 2 * page, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED || (wish && start + page != wish) ||
        mprotect(start + page, bytes, PROT_READ | PROT_WRITE) != 0) {
        fprintf(stderr, "cannot map %zu bytes at %p\n", bytes, (void *)wish);
        abort();
    }
    return start + page;
}

void *before_guard_page(size_t bytes)
{
    size_t whole = (bytes / page_bytes() + 1) * page_bytes();
    return map_guarded(NULL, whole) + whole - bytes;
}
