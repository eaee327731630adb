// Comes before every twin. The twins follow their kernels step for step, with the same blocks.
// OpenCL 1.2 has no shuffles, so where a kernel uses them its twin goes through local memory.
typedef uchar uint8_t;

#define THREAD(dimension) ((int)get_local_id(dimension))
#define GROUP(dimension) ((int)get_group_id(dimension))
#define GLOBAL(dimension) ((int)get_global_id(dimension))
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define BLOCK_OF(x, y) __kernel __attribute__((reqd_work_group_size(x, y, 1)))

// Leaves in partials[0] the `size` values of a work-group, combined by a tree.
#define TREE(partials, size, value, combine)                                        \
    do {                                                                            \
        partials[THREAD(0)] = (value);                                              \
        SYNC();                                                                     \
        for (int reach = (size) / 2; reach > 0; reach /= 2) {                       \
            if (THREAD(0) < reach)                                                  \
                partials[THREAD(0)] =                                               \
                    combine(partials[THREAD(0)], partials[THREAD(0) + reach]);      \
            SYNC();                                                                 \
        }                                                                           \
    } while (0)
#define PLUS(a, b) ((a) + (b))
