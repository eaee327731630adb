/* The kernel language as it reads for a single thread, by CUDA's rules. Shares no code with it. */
#ifndef FUZZ_SCALAR_H
#define FUZZ_SCALAR_H

#include "../kernel/model.h"
#include "twin.h"

#include <math.h>

typedef int vint;
typedef unsigned vuint;
typedef uint64_t vulong;
typedef float vfloat;

#define threadIdx (twin_position.thread)
#define blockIdx (twin_position.block)
#define blockDim (twin_position.block_dim)
#define gridDim (twin_position.grid_dim)

#define SIMT_DEVICE static
#define SIMT_WARP int warp
#define WARP 0

#define IF if
#define ELSE_IF else if
#define ELSE else
#define WHILE while
#define FOR(init, condition, ...) for (init; condition; __VA_ARGS__)
#define BREAK break
#define CONTINUE continue
#define RETURN return
#define RETURN_VALUE(value) return value

#define SET(variable, value) ((variable) = (value))
#define LOAD(pointer, index) (+(pointer)[index])
#define STORE(pointer, index, value) ((pointer)[index] = (value))
#define atomicAdd(pointer, index, value) ((pointer)[index] += (value))
#define SHARED(type, name, count) static type name[count]
#define __syncthreads() twin_barrier(false)
#define __syncthreads_count(condition) twin_barrier((condition) != 0)

#define to_int(x) _Generic((x), float : model_float_to_int(x), default : (int)(x))
#define to_uint(x) _Generic((x), float : model_float_to_uint(x), default : (unsigned)(x))
#define to_ulong(x) ((uint64_t)(x))
#define to_float(x) ((float)(x))
#define to_double(x) ((double)(x))
#define __float_as_uint(x) \
    ((union {              \
         float real;       \
         unsigned bits;    \
     }){x}                 \
         .bits)
#define select(condition, a, b) ((condition) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define divide model_divide_uint
#define modulo model_modulo_uint
#define shift_left model_shift_left_uint
#define shift_right model_shift_right_uint

#endif
