/* CUDA's rules for the arithmetic that C leaves undefined, for one thread. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include <math.h>
#include <stdint.h>

#define MODEL_CONVERSION(name, from, to, lowest, highest, of_nan) \
    static inline to model_##name(from x)                         \
    {                                                             \
        if (isnan(x))                                             \
            return of_nan;                                        \
        if (x <= (from)(lowest))                                  \
            return lowest;                                        \
        return x >= (from)(highest) ? (highest) : (to)x;          \
    }

MODEL_CONVERSION(float_to_int, float, int32_t, INT32_MIN, INT32_MAX, 0)
MODEL_CONVERSION(float_to_uint, float, uint32_t, 0, UINT32_MAX, 0)
MODEL_CONVERSION(double_to_int, double, int32_t, INT32_MIN, INT32_MAX, INT32_MIN)
MODEL_CONVERSION(double_to_uint, double, uint32_t, 0, UINT32_MAX, 1u << 31)
MODEL_CONVERSION(to_long, double, int64_t, INT64_MIN, INT64_MAX, INT64_MIN)
MODEL_CONVERSION(to_ulong, double, uint64_t, 0, UINT64_MAX, 1ull << 63)

#define MODEL_INTEGER(name, type, bits_type, is_signed)                          \
    static inline type model_divide_##name(type a, type b)                       \
    {                                                                            \
        if (b == 0)                                                              \
            return (type)-1;                                                     \
        return is_signed && b == (type)-1 ? (type)(0 - (bits_type)a) : a / b;    \
    }                                                                            \
    static inline type model_modulo_##name(type a, type b)                       \
    {                                                                            \
        if (b == 0)                                                              \
            return (type)-1;                                                     \
        return is_signed && b == (type)-1 ? 0 : a % b;                           \
    }                                                                            \
    static inline type model_shift_left_##name(type a, bits_type count)          \
    {                                                                            \
        return count < 8 * sizeof a ? (type)((bits_type)a << count) : 0;         \
    }                                                                            \
    static inline type model_shift_right_##name(type a, bits_type count)         \
    {                                                                            \
        return count < 8 * sizeof a ? a >> count : a >> (8 * sizeof a - 1) >> 1; \
    }

MODEL_INTEGER(int, int32_t, uint32_t, 1)
MODEL_INTEGER(uint, uint32_t, uint32_t, 0)
MODEL_INTEGER(long, int64_t, uint64_t, 1)
MODEL_INTEGER(ulong, uint64_t, uint64_t, 0)

#endif
