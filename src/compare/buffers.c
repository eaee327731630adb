#include <simt/compare.h>

#include "runtime/error.h"

#include <math.h>
#include <string.h>

/* Equal stretches of this many elements are skipped with one memcmp. */
enum { STRETCH = 1024 };

typedef struct gap {
    uint64_t ulps;
    double error;
} gap;

/* One element, and its place among the values of its type. */
typedef struct ranked {
    double value;
    uint64_t rank;
} ranked;

static const size_t element_bytes[] = {
    [SIMT_ELEMENT_FLOAT] = 4,  [SIMT_ELEMENT_DOUBLE] = 8, [SIMT_ELEMENT_INT32] = 4,
    [SIMT_ELEMENT_UINT32] = 4, [SIMT_ELEMENT_INT64] = 8,  [SIMT_ELEMENT_UINT64] = 8,
    [SIMT_ELEMENT_UINT8] = 1,
};

static const uint64_t middle_rank = UINT64_C(1) << 63;

static ranked rank_real(double value, uint64_t bits, uint64_t sign)
{
    return (ranked){value, bits & sign ? middle_rank - (bits - sign) : middle_rank + bits};
}

static ranked rank_signed(int64_t value)
{
    return (ranked){(double)value, middle_rank + (uint64_t)value};
}

static ranked rank_unsigned(uint64_t value)
{
    return (ranked){(double)value, value};
}

static inline ranked rank(const char *element, simt_element type)
{
    union {
        float f32;
        double f64;
        int32_t i32;
        uint32_t u32;
        int64_t i64;
        uint64_t u64;
    } as;
    if (type == SIMT_ELEMENT_UINT8)
        return rank_unsigned((unsigned char)*element);
    if (element_bytes[type] == 4) {
        memcpy(&as, element, 4);
        if (type == SIMT_ELEMENT_FLOAT)
            return rank_real(as.f32, as.u32, UINT64_C(1) << 31);
        return type == SIMT_ELEMENT_INT32 ? rank_signed(as.i32) : rank_unsigned(as.u32);
    }
    memcpy(&as, element, 8);
    if (type == SIMT_ELEMENT_DOUBLE)
        return rank_real(as.f64, as.u64, middle_rank);
    return type == SIMT_ELEMENT_INT64 ? rank_signed(as.i64) : rank_unsigned(as.u64);
}

static gap measure(ranked a, ranked b, simt_element type)
{
    if (isnan(a.value) && isnan(b.value))
        return (gap){0, 0};
    if (!isfinite(a.value) || !isfinite(b.value))
        return (gap){UINT64_MAX, INFINITY};
    uint64_t ulps = a.rank > b.rank ? a.rank - b.rank : b.rank - a.rank;
    bool is_real = type == SIMT_ELEMENT_FLOAT || type == SIMT_ELEMENT_DOUBLE;
    return (gap){ulps, is_real ? fabs(a.value - b.value) : (double)ulps};
}

static void record(simt_difference *difference, size_t index, gap apart, simt_tolerance tolerance)
{
    if (difference->differing++ == 0)
        difference->first_differing = index;
    difference->beyond_tolerance += apart.ulps > tolerance.ulps && apart.error > tolerance.absolute;
    if (apart.ulps > difference->largest_ulps)
        difference->largest_ulps = apart.ulps;
    if (apart.error > difference->largest_error)
        difference->largest_error = apart.error;
}

static bool same_bits(const char *a, const char *b, size_t bytes)
{
    /* With a constant size, the compiler needs no call. */
    return bytes == 4 ? memcmp(a, b, 4) == 0 : memcmp(a, b, bytes) == 0;
}

simt_status simt_compare_buffers(const void *a, const void *b, size_t count, simt_element type,
                                 simt_tolerance tolerance, simt_difference *difference)
{
    if (!difference || (count > 0 && (!a || !b)))
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "simt_compare_buffers was given a NULL pointer");
    if ((size_t)type >= sizeof element_bytes / sizeof *element_bytes)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "simt_compare_buffers: %d is not a simt_element",
                         (int)type);
    if (!(tolerance.absolute >= 0))
        return simt_fail(
            SIMT_ERROR_INVALID_VALUE,
            "simt_compare_buffers: the absolute tolerance is %g, and must be at least 0",
            tolerance.absolute);

    size_t bytes = element_bytes[type];
    simt_difference found = {.first_differing = count};
    for (size_t first = 0; first < count; first += STRETCH) {
        size_t length = count - first < STRETCH ? count - first : STRETCH;
        const char *left = (const char *)a + first * bytes;
        const char *right = (const char *)b + first * bytes;
        if (same_bits(left, right, length * bytes))
            continue;
        for (size_t i = 0; i < length; i++, left += bytes, right += bytes)
            if (!same_bits(left, right, bytes))
                record(&found, first + i, measure(rank(left, type), rank(right, type), type),
                       tolerance);
    }
    *difference = found;
    return SIMT_OK;
}
