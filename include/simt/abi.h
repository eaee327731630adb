/* What compiled kernels and the runtime know of each other. Macros expand to these names;
 * programs do not use them. */
#ifndef SIMT_ABI_H
#define SIMT_ABI_H

#include <simt/types.h>

SIMT_BEGIN_DECLARATIONS_

/* An address is in shared memory if it lies less than this far above its block's arena. */
#define SIMT_ARENA_BYTES ((size_t)64 << 20)

/* A place in a kernel's source. `text` is the operand as written, or NULL. */
typedef struct simt_site {
    const char *file;
    int line;
    const char *text;
} simt_site;

typedef struct simt_index3 {
    int x, y, z;
} simt_index3;

/* threadIdx of every thread of a block, by linear thread number. The spare lanes of a last warp go
 * on counting: in x if the block is one row, and otherwise as if it had more planes. */
typedef struct __attribute__((aligned(128))) simt_thread_table {
    int x[SIMT_MAX_BLOCK_THREADS];
    int y[SIMT_MAX_BLOCK_THREADS];
    int z[SIMT_MAX_BLOCK_THREADS];
} simt_thread_table;

/* The block that a worker is running. Only that worker touches it. */
typedef struct simt_block {
    const void *arguments;
    simt_index3 index, dim, grid;
    const simt_thread_table *threads;
    int thread_count;
    int warp_count;
    int next_warp; /* The first warp not yet started. The kernel advances it. */
    int patience;  /* Polling operations left before the running warp yields. */
    int votes;     /* The tally of __syncthreads_count and its kin. Zero when a block starts. */
    char *arena;
    char *dynamic_shared;
    /* How many blocks along x, from this one on, the kernel may run at once if its warps do not
     * cooperate; and whether it did. */
    int sweep_length;
    bool has_swept;
} simt_block;

/* One SHARED declaration. */
typedef struct simt_shared_array {
    simt_site site;       /* Its text is the array's name. */
    const char *function; /* With `unit`, tells which kernel declares it. */
    const void *unit;
    size_t element_bytes;
    size_t bytes;
    size_t offset; /* In every arena. Zero until placed; accessed atomically. */
} simt_shared_array;

struct simt_kernel {
    simt_site site; /* Its text is the kernel's name. */
    /* Runs warps from next_warp on, until none is left to start. When one of them stops at a
     * barrier, the runtime calls this again on another stack. */
    void (*run_warps)(simt_block *block);
    void (*launch)(void); /* Takes a simt_launch_config and the kernel's own parameters. */
    size_t argument_bytes;
    bool traced; /* Compiled to emit events. */
    /* The SHARED arrays of the whole module, of which the kernel's own match function and unit. */
    simt_shared_array *const *arrays_begin, *const *arrays_end;
    const char *function;
    const void *unit;
    /* The runtime's own; zero at first. */
    bool measured;
    size_t static_shared_bytes;
    size_t dynamic_shared_limit;
};

typedef struct simt_launch_config {
    simt_dim grid, block;
    size_t shared_bytes;
    simt_stream *stream;
} simt_launch_config;

/* Validates a launch, copies its arguments and queues it. */
SIMT_API simt_status simt_abi_launch(simt_kernel *kernel, const simt_launch_config *config,
                                     const void *arguments);

/* Gives an array its offset, a multiple of 128, and returns it. */
SIMT_API size_t simt_abi_place_shared(simt_block *block, simt_shared_array *array);

/* What a warp receives when it is resumed. It must store `context` in `*slot`. Leaving that to the
 * kernel lets the switch be a tail call, which spares a mispredicted return at every barrier. */
typedef struct simt_handover {
    void *context;
    void **slot;
} simt_handover;

/* Returns once every warp of the block has reached a barrier or exited. */
SIMT_API simt_handover simt_abi_barrier(simt_block *block);

/* Lets the block's other warps run, in case this one is polling for them. Renews its patience. */
SIMT_API void simt_abi_yield(simt_block *block);

/* Abandons the launch, which ends with SIMT_ERROR_ASSERT. The site's text is the condition. */
SIMT_API __attribute__((noreturn)) void simt_abi_assert_failed(simt_block *block,
                                                               const simt_site *site, int thread);

/* One argument of PRINTF, for every lane. */
typedef struct simt_print_argument {
    enum { SIMT_PRINT_SIGNED, SIMT_PRINT_UNSIGNED, SIMT_PRINT_REAL, SIMT_PRINT_POINTER } type;
    union {
        int64_t integers[SIMT_WARP_SIZE];
        double reals[SIMT_WARP_SIZE];
        const void *pointer;
    } value;
} simt_print_argument;

/* Prints `format` to standard output once for each active lane, in lane order. */
SIMT_API void simt_abi_print(simt_block *block, uint32_t active, const char *format, int count,
                             const simt_print_argument *arguments);

SIMT_END_DECLARATIONS_

#endif
