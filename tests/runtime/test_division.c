#include "support.h"

#include <simt/kernel.h>

/* The division by zero is the point, so the sanitizer is kept out of it. */
__attribute__((noinline, no_sanitize("undefined"))) static void twelve_over(vint *lanes)
{
    *lanes = 12 / *lanes;
}

static SIMT_KERNEL(divide_in_lane_zero, (const int *, divisors), (int *, out))
{
    vint value = LOAD(divisors, laneIdx);
    IF (value != 0) {
        twelve_over(&value);
        STORE(out, laneIdx, value);
    }
}

Test(division, inactive_lanes_may_divide_by_zero)
{
    int divisors[32] = {3};
    int out[32] = {0};
    assert_ok(SIMT_LAUNCH(divide_in_lane_zero, (1, 32), divisors, out));
    assert_ok(simt_synchronize());
    for (int lane = 0; lane < 32; lane++)
        cr_assert_eq(out[lane], lane == 0 ? 4 : 0);
}

#ifdef __x86_64__

typedef struct registers {
    uint64_t rax, rdx;
} registers;

static const int32_t minus_one __asm__("minus_one") __attribute__((used)) = -1;

/* RCX, R9 and R13 hold `operand`; RSI and R12 hold 2. */
#define DIVIDE(instruction, low, high, operand)                                             \
    __extension__({                                                                         \
        registers r = {low, high};                                                          \
        __asm__ volatile("mov %%rcx, %%r9; mov %%rcx, %%r13; mov %%rsi, %%r12;" instruction \
                         : "+a"(r.rax), "+d"(r.rdx)                                         \
                         : "c"((uint64_t)(operand)), "S"(2L)                                \
                         : "r9", "r12", "r13", "cc", "memory");                             \
        r;                                                                                  \
    })

#define LEAST 0x80000000
#define ONES 0xffffffff

static SIMT_KERNEL(divide_every_way, (const int32_t *, zeros_but_100), (registers *, out))
{
    const int32_t *at = zeros_but_100 + 100;
    *out++ = DIVIDE("idivl %%ecx", 12, 0, 0xffffffff00000000);
    *out++ = DIVIDE("divl (%%rcx)", 12, 0, at - 1);
    *out++ = DIVIDE("idivl %%r9d", LEAST, ONES, 0);
    *out++ = DIVIDE("divq %%r9", 12, 0, 0);
    *out++ = DIVIDE("idivq %%rcx", INT64_MIN, -1, -1);
    *out++ = DIVIDE("divw %%cx", 0x70012, 0x90000, 0x10000);
    *out++ = DIVIDE("divb %%ch", 0x70012, 9, 0xff);
    *out++ = DIVIDE("idivb %%r9b", 0xff80, 9, -1);
    /* The rest give these results only if the divisor is found. */
    *out++ = DIVIDE("idivl %%r9d", LEAST, ONES, -1);
    *out++ = DIVIDE("idivl (%%rcx)", LEAST, ONES, at);
    *out++ = DIVIDE("idivl -8(%%r9)", LEAST, ONES, at + 2);
    *out++ = DIVIDE("idivl (%%r13)", LEAST, ONES, at);
    *out++ = DIVIDE("idivl 400(%%rcx)", LEAST, ONES, zeros_but_100);
    *out++ = DIVIDE("idivl (%%rcx,%%rsi,4)", LEAST, ONES, at - 2);
    *out++ = DIVIDE("idivl 384(%%r13,%%r12,8)", LEAST, ONES, zeros_but_100);
    *out++ = DIVIDE("idivl 4(,%%rcx,4)", LEAST, ONES, (uintptr_t)(at - 1) / 4);
    *out++ = DIVIDE("idivl minus_one(%%rip)", LEAST, ONES, 0);
    *out++ = DIVIDE("xchg %%r12, %%r9; .byte 0x2e; idivl (%%r12)", LEAST, ONES, at);
}

Test(division, every_encoding_gets_a_gpus_results)
{
    enum { CASES = 18, LISTED = 8 };
    static const registers expected[LISTED] = {
        {ONES, ONES},   {ONES, ONES},       {ONES, ONES}, {UINT64_MAX, UINT64_MAX},
        {INT64_MIN, 0}, {0x7ffff, 0x9ffff}, {0x7ffff, 9}, {0x0080, 9},
    };
    static const int32_t zeros_but_100[200] = {[100] = -1};
    registers out[CASES];
    assert_ok(SIMT_LAUNCH(divide_every_way, (1, 1), zeros_but_100, out));
    assert_ok(simt_synchronize());
    for (int i = 0; i < CASES; i++) {
        registers right = i < LISTED ? expected[i] : (registers){LEAST, 0};
        cr_expect(out[i].rax == right.rax && out[i].rdx == right.rdx, "case %d: %jx, %jx", i,
                  (uintmax_t)out[i].rax, (uintmax_t)out[i].rdx);
    }
}

#endif
