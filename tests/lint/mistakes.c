/* Each line with a mistake ends in a comment that names its kind. No other line has one. */
/* clang-format off */
#include <simt/kernel.h>

#define RATIO(a, b) ((a) / (b))
#define SUM(a, b) ((a) + (b))
#define BUMP(x) x = x + 1
#define LEAVE_IF(c) \
    do {            \
        IF (c) {    \
            BREAK;  \
        }           \
    } while (0)

typedef struct point {
    vfloat x, y;
    int tag;
} point;

static const vint ones = {1}; /* lane-initializer */
static int calls;

SIMT_DEVICE vfloat smaller(vfloat a, vfloat b)
{
    a = min(a, b);
    return a;
}

SIMT_DEVICE void advance(vuint *state)
{
    *state = *state * 1664525U + 1013904223U;
}

SIMT_DEVICE void advance_twice(vuint state[])
{
    advance(state);
    advance(state);
}

SIMT_DEVICE void advance_masked(SIMT_WARP, vuint *state)
{
    SET(*state, *state + 1U);
}

SIMT_DEVICE void clamp_negative(SIMT_WARP, vint *value)
{
    IF (*value >= 0) {
        RETURN;
    }
    *value = splat(0); /* unmasked-assignment */
}

SIMT_DEVICE vint sign_of(SIMT_WARP, vint x)
{
    IF (x < 0) {
        RETURN_VALUE(-1);
    }
    IF (x == 0) {
        return x; /* plain-jump */
    }
    return ones; /* mixed-return */
}

SIMT_KERNEL(assignments, (float *, out), (point *, points), (int, n))
{
    vint i = threadIdx.x;
    vfloat least = splat(1000.0F), row[4] = {0};
    vuint state = to_uint(i);
    point p = {{0}};
    i += blockIdx.x * blockDim.x;
    advance(&state);
    out[0] = 0;
    IF (i < 6) {
        least = smaller(least, LOAD(out, i)); /* unmasked-assignment */
        least += 1.0F;                        /* unmasked-assignment */
        (row[1]) = least;                     /* unmasked-assignment */
        p.x = least;                          /* unmasked-assignment */
        i[0] = 1;                             /* unmasked-assignment */
        BUMP(i);                              /* unmasked-assignment */
        STORE(out, i, least *= 2.0F);         /* unmasked-assignment */
        out[1] = 2;                           /* unmasked-store */
        *(out + 1) += 2;                      /* unmasked-store */
        points->tag++;                        /* unmasked-store */
        calls++;                              /* unmasked-store */
        advance(&state);                      /* unmasked-assignment */
        advance_twice(&state);                /* unmasked-assignment */

        advance_masked(WARP, &state);
        SET(least, smaller(least, row[0]));
        SET_UNMASKED(p.y, least);
        vfloat own = least, pair[2];
        vuint own_state = state;
        own = own * 2.0F;
        pair[n & 1] = own;
        advance(&own_state);
        if (n > 0)
            own += pair[0];
        IF (i < 3) {
            own = least; /* unmasked-assignment */
        }
        ELSE_IF ((i = i + 1) < 5) { /* unmasked-assignment */
            own = least;            /* unmasked-assignment */
        }
        ELSE {
            own = least; /* unmasked-assignment */
        }
    }
}

SIMT_KERNEL(uniforms, (int *, out), (int, n))
{
    int found = 0, step = 1, k, rounds = 0, taken = 0;
    vint i = threadIdx.x;
    IF (i < n) {
        found = 1; /* unmasked-assignment */
        for (k = 0; k < 4; k++)
            STORE(out, i, k);
    }
    WHILE (i + step < n) {
        step *= 2;
        rounds++; /* unmasked-assignment */
    }
    for (k = 0; k < 4; k++) {
        IF (i == k) {
            STORE(out, taken, i);
            ++taken; /* unmasked-assignment */
        }
    }
    STORE(out, i, found + rounds);
}

SIMT_KERNEL(loops, (int *, out), (int, n))
{
    vint sum = {0}, j = {0};
    FOR (vint i = threadIdx.x, i < n, i += blockDim.x) {
        vint value = LOAD(out, i);
        i += 1;
        LEAVE_IF(value == 7);
        value += 1;
        sum += value; /* unmasked-assignment */
        IF (value < 0) {
            CONTINUE;
        }
        value += 1;
        i += 1; /* unmasked-assignment */
        if (n == 3)
            break; /* plain-jump */
    }
    FOR (j = splat(0), j < n, j += 1) { /* unmasked-assignment */
    }
    FOR (int k = 0, k < j, k++) {
        if (n == 3)
            break;
        if (n == 4)
            continue;
        IF (j == k) {
            k++; /* unmasked-assignment */
        }
    }
    FOR (, j < n, SET(j, j + 1)) {
    }
}

SIMT_KERNEL(jumps, (int, n))
{
    vint i = threadIdx.x;
    if (n == 0)
        return;
    WHILE (i < n) {
        IF (i == 1) {
            break; /* plain-jump */
        }
        ELSE_IF (i == 2) {
            continue; /* plain-jump */
        }
        ELSE_IF (i == 3) {
            goto done; /* plain-jump */
        }
        ELSE {
            switch (n) {
            case 1:
                IF (i == 4) {
                    BREAK;
                }
                ELSE {
                }
                break;
            default:
                goto next;
            }
        next:;
        }
        for (int k = 0; k < n; k++) {
            if (k == 2)
                break;
            IF (i == k) {
                BREAK; /* plain-loop */
            }
            IF (i > k) {
                continue; /* plain-jump */
            }
        }
        if (n == 5)
            return; /* plain-jump */
    }
done:;
}

SIMT_KERNEL(branches, (int *, out), (int, n))
{
    vint i = threadIdx.x;
    IF (i < n) {
    } else { /* plain-else */
    }
    IF (i < n) {
    }
    STORE(out, i, 0);
    ELSE { /* misplaced-else */
    }
    if (n)
        IF (i < n) {
        }
    ELSE_IF (i > n) { /* misplaced-else */
    }
    ELSE {
    }
    ELSE { /* misplaced-else */
    }
}

SIMT_KERNEL(values, (float *, out), (int, n))
{
    vint i = threadIdx.x, zero = {0}, copy = {i[0]}; /* lane-initializer */
    vfloat halves = {0.5F};                          /* lane-initializer */
    vfloat row[2] = {1, 2};                          /* lane-initializer */
    vfloat zeros[2] = {{0.0F}, {0}}, both[2] = {halves, splat(1.0F)};
    point p = {.x = {2}, .tag = 1}; /* lane-initializer */

    STORE(out, i, (vfloat)i);            /* lane-cast */
    vlong wide = (vlong)to_double(i);    /* lane-cast */
    STORE(out, (vuint)i, to_float(wide) + __int_as_float(i) + (float)n);

    i = 12 / i;                          /* lane-division */
    i %= /* a comment */ zero;           /* lane-division */
    STORE(out, n / LOAD(&n, 0), 0);      /* lane-division */
    STORE(out, i, i % threadIdx.y);      /* lane-division */
    i = RATIO(n, copy);                  /* lane-division */
    i = i / 2 + i % n + divide(n, i) + modulo(i, i) + RATIO(i, n);
    STORE(out, i, halves / SUM(row[0], zeros[1]) / both[0] / p.x);
    STORE(out, i, halves / to_float(SUM(i, i)));
}

SIMT_KERNEL(real_scalars, (float *, out), (float, dx))
{
    vint i = threadIdx.x;
    STORE(out, i, dx * i);                      /* truncated-scalar */
    STORE(out, i, threadIdx.x / 2.0F);          /* truncated-scalar */
    STORE(out, i, to_uint(i) * 0.5F);           /* truncated-scalar */
    STORE(out, i, to_long(i) * 0.5);            /* truncated-scalar */
    STORE(out, i, select(i < dx + 1, 1, 0));    /* truncated-scalar */
    STORE(out, i, SUM(i, dx));                  /* truncated-scalar */
    i *= dx;                                    /* truncated-scalar */
    STORE(out, i, dx * to_float(i) + to_float(i * (int)dx) + to_float((dx, i)));
    STORE(out, i, select(i < 2, dx, 1.0F) + min(to_float(i), dx));
}

SIMT_KERNEL(unsigned_scalars, (int *, out), (float *, reals))
{
    vint i = LOAD(out, 0);
    STORE(out, i, (i * 2654435761U) >> 28);             /* lost-unsigned */
    STORE(out, i, (threadIdx.x * 747796405U + 1) % 7);  /* lost-unsigned */
    STORE(out, i, select(threadIdx.x - 1 < 10U, 1, 0)); /* lost-unsigned */
    STORE(out, i, select(laneIdx < 0x80000000U, 1, 0)); /* lost-unsigned */
    STORE(out, i, 0xffffffffU >> laneIdx);              /* lost-unsigned */
    STORE(out, i, to_long(i) / 10UL);                   /* lost-unsigned */
    STORE(reals, i, to_float(i * 2654435761U));         /* lost-unsigned */
    i /= 3U;                                            /* lost-unsigned */
    STORE(out, i, (to_uint(i) * 2654435761U) >> 28);
    STORE(out, i, (i * 2654435761U + 1U) ^ (i >> 2U) ^ ((1U << laneIdx) - 1));
    STORE(out, i, select((i != 10U) & (threadIdx.x < 10U) & (laneIdx % 2U < 1), 1, 0));
    STORE(out, i, ((i & 0xffU) >> 4) + (threadIdx.y * 16U + threadIdx.x) / 32U);
    STORE(reals, i, to_float(i & 0xffffU) + to_float(to_long(i) / 10U));
}

SIMT_KERNEL(comparisons, (int *, out), (bool *, flags))
{
    vint i = threadIdx.x;
    vint count = (i > 0) + (i > 1);          /* numeric-comparison */
    count += (i > 0) & (i < 9);              /* numeric-comparison */
    STORE(out, i, i == 3);                   /* numeric-comparison */
    atomicAdd(out, 0, LOAD(out, i) != 0);    /* numeric-comparison */
    STORE(out, i, to_float(i <= 4) * 2.0F);  /* numeric-comparison */
    STORE(flags, i, i == 3);
    STORE(out, i, ((i > 0) & 1) + select(i > 1, 1, 0) + ((i > 2) & count) + (blockIdx.x > 0));
}

SIMT_KERNEL(arrays, (float *, out))
{
    SHARED(float, shared, 64);
    static float everyones[64];
    float tile[64], rows[2][32], *alias = out;
    const float weights[2] = {1, 2};
    vint i = threadIdx.x;
    STORE(tile, i, 1);          /* local-array */
    STORE(rows[1], i, 1);       /* local-array */
    atomicAdd(tile + 32, i, 1); /* local-array */
    STORE(tile, 0, 1);
    STORE(shared, i, LOAD(weights, i & 1));
    STORE(everyones, i, 1);
    STORE(alias, i, 1);
}
