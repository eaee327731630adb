/* Preprocessor support for macros that take a list. Not for use by programs. */
#ifndef SIMT_VARIADIC_H
#define SIMT_VARIADIC_H

#define SIMT_PASTE_(a, b, c) SIMT_PASTE_EXPANDED_(a, b, c)
#define SIMT_PASTE_EXPANDED_(a, b, c) a##b##c

/* The number of arguments after the first, up to 32. */
#define SIMT_COUNT_REST_(...)                                                                     \
    SIMT_COUNT_PICK_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, \
                     16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, )
#define SIMT_COUNT_PICK_(first, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, \
                         a16, a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29,    \
                         a30, a31, a32, n, ...)                                                   \
    n

#define SIMT_FIRST_(...) SIMT_FIRST_PICK_(__VA_ARGS__, )
#define SIMT_FIRST_PICK_(first, ...) first

/* f(a) for each argument after the first. */
#define SIMT_EACH_REST_(f, ...) \
    SIMT_EACH_SKIP_(SIMT_PASTE_(SIMT_EACH_, SIMT_COUNT_REST_(__VA_ARGS__), _), f, __VA_ARGS__, )
#define SIMT_EACH_SKIP_(each, f, first, ...) each(f, __VA_ARGS__)
#define SIMT_EACH_0_(f, ...)
#define SIMT_EACH_1_(f, a, ...) f(a)
#define SIMT_EACH_2_(f, a, ...) f(a) SIMT_EACH_1_(f, __VA_ARGS__)
#define SIMT_EACH_3_(f, a, ...) f(a) SIMT_EACH_2_(f, __VA_ARGS__)
#define SIMT_EACH_4_(f, a, ...) f(a) SIMT_EACH_3_(f, __VA_ARGS__)
#define SIMT_EACH_5_(f, a, ...) f(a) SIMT_EACH_4_(f, __VA_ARGS__)
#define SIMT_EACH_6_(f, a, ...) f(a) SIMT_EACH_5_(f, __VA_ARGS__)
#define SIMT_EACH_7_(f, a, ...) f(a) SIMT_EACH_6_(f, __VA_ARGS__)
#define SIMT_EACH_8_(f, a, ...) f(a) SIMT_EACH_7_(f, __VA_ARGS__)
#define SIMT_EACH_9_(f, a, ...) f(a) SIMT_EACH_8_(f, __VA_ARGS__)
#define SIMT_EACH_10_(f, a, ...) f(a) SIMT_EACH_9_(f, __VA_ARGS__)
#define SIMT_EACH_11_(f, a, ...) f(a) SIMT_EACH_10_(f, __VA_ARGS__)
#define SIMT_EACH_12_(f, a, ...) f(a) SIMT_EACH_11_(f, __VA_ARGS__)
#define SIMT_EACH_13_(f, a, ...) f(a) SIMT_EACH_12_(f, __VA_ARGS__)
#define SIMT_EACH_14_(f, a, ...) f(a) SIMT_EACH_13_(f, __VA_ARGS__)
#define SIMT_EACH_15_(f, a, ...) f(a) SIMT_EACH_14_(f, __VA_ARGS__)
#define SIMT_EACH_16_(f, a, ...) f(a) SIMT_EACH_15_(f, __VA_ARGS__)
#define SIMT_EACH_17_(f, a, ...) f(a) SIMT_EACH_16_(f, __VA_ARGS__)
#define SIMT_EACH_18_(f, a, ...) f(a) SIMT_EACH_17_(f, __VA_ARGS__)
#define SIMT_EACH_19_(f, a, ...) f(a) SIMT_EACH_18_(f, __VA_ARGS__)
#define SIMT_EACH_20_(f, a, ...) f(a) SIMT_EACH_19_(f, __VA_ARGS__)
#define SIMT_EACH_21_(f, a, ...) f(a) SIMT_EACH_20_(f, __VA_ARGS__)
#define SIMT_EACH_22_(f, a, ...) f(a) SIMT_EACH_21_(f, __VA_ARGS__)
#define SIMT_EACH_23_(f, a, ...) f(a) SIMT_EACH_22_(f, __VA_ARGS__)
#define SIMT_EACH_24_(f, a, ...) f(a) SIMT_EACH_23_(f, __VA_ARGS__)
#define SIMT_EACH_25_(f, a, ...) f(a) SIMT_EACH_24_(f, __VA_ARGS__)
#define SIMT_EACH_26_(f, a, ...) f(a) SIMT_EACH_25_(f, __VA_ARGS__)
#define SIMT_EACH_27_(f, a, ...) f(a) SIMT_EACH_26_(f, __VA_ARGS__)
#define SIMT_EACH_28_(f, a, ...) f(a) SIMT_EACH_27_(f, __VA_ARGS__)
#define SIMT_EACH_29_(f, a, ...) f(a) SIMT_EACH_28_(f, __VA_ARGS__)
#define SIMT_EACH_30_(f, a, ...) f(a) SIMT_EACH_29_(f, __VA_ARGS__)
#define SIMT_EACH_31_(f, a, ...) f(a) SIMT_EACH_30_(f, __VA_ARGS__)
#define SIMT_EACH_32_(f, a, ...) f(a) SIMT_EACH_31_(f, __VA_ARGS__)

#endif
