#include "support.h"

#include <simt/kernel.h>

/* Fills every array with its own value, then counts the elements that still have it. */
static SIMT_KERNEL(fill_all, (int, dynamic_ints), (int *, intact))
{
    SHARED(int, first, 1);
    SHARED(int, second, 3);
    SHARED_DYNAMIC(int, rest);
    first[0] = -1;
    second[0] = second[1] = second[2] = -2;
    for (int i = 0; i < dynamic_ints; i++)
        rest[i] = i;
    __syncthreads();
    *intact = (first[0] == -1) + (second[0] == -2) + (second[1] == -2) + (second[2] == -2);
    for (int i = 0; i < dynamic_ints; i++)
        *intact += rest[i] == i;
    ASSERT(((uintptr_t)first | (uintptr_t)second | (uintptr_t)rest) % 128 == 0);
}

static simt_status launch_with(size_t dynamic_bytes)
{
    int intact = 0;
    simt_status status = SIMT_LAUNCH(fill_all, (1, 1, dynamic_bytes), dynamic_bytes / 4, &intact);
    assert_ok(simt_synchronize());
    cr_assert_eq(intact, status == SIMT_OK ? 4 + (int)(dynamic_bytes / 4) : 0);
    return status;
}

Test(shared, static_bytes_are_known_before_a_launch)
{
    cr_assert_eq(simt_kernel_static_shared_bytes(SIMT_KERNEL_HANDLE(fill_all)), 16);
    cr_assert_eq(simt_kernel_static_shared_bytes(SIMT_KERNEL_HANDLE(count_blocks)), 0);
}

Test(shared, static_bytes_count_against_the_limit)
{
    assert_fails(launch_with(49152), SIMT_ERROR_INVALID_VALUE,
                 "kernel 'fill_all': 16 static plus 49152 dynamic bytes of shared memory exceed "
                 "the limit of 49152");
    assert_status(launch_with(49137), SIMT_ERROR_INVALID_VALUE);
    assert_status(launch_with(SIZE_MAX - 3), SIMT_ERROR_INVALID_VALUE);
    assert_ok(launch_with(49136));
}

Test(shared, a_kernel_can_opt_in_to_more)
{
    simt_kernel *kernel = SIMT_KERNEL_HANDLE(fill_all);
    size_t most = SIMT_MAX_SHARED_BYTES_OPT_IN - 16;
    assert_fails(simt_kernel_set_max_dynamic_shared_bytes(kernel, most + 1),
                 SIMT_ERROR_INVALID_VALUE, "limit of 232448");
    assert_ok(simt_kernel_set_max_dynamic_shared_bytes(kernel, most));
    assert_ok(launch_with(most));
    assert_fails(launch_with(most + 4), SIMT_ERROR_INVALID_VALUE, "limit of 232432");

    int count;
    assert_status(SIMT_LAUNCH(count_blocks, (1, 1, most), &count), SIMT_ERROR_INVALID_VALUE);
    assert_ok(simt_kernel_set_max_dynamic_shared_bytes(kernel, 0));
    assert_status(launch_with(most), SIMT_ERROR_INVALID_VALUE);
    assert_fails(simt_kernel_set_max_dynamic_shared_bytes(NULL, 1), SIMT_ERROR_INVALID_VALUE,
                 "kernel is NULL");
}

/* The compiler cannot add up arrays that are never in scope together. */
static SIMT_KERNEL(two_scopes, (int *, out))
{
    {
        SHARED(char, a, 30000);
        *out = (intptr_t)a;
    }
    {
        SHARED(char, b, 30000);
        *out = (intptr_t)b;
    }
}

Test(shared, static_bytes_cannot_opt_in)
{
    int out;
    assert_ok(simt_kernel_set_max_dynamic_shared_bytes(SIMT_KERNEL_HANDLE(two_scopes), 1000));
    assert_fails(SIMT_LAUNCH(two_scopes, (1, 1), &out), SIMT_ERROR_INVALID_VALUE, "60000 static");
}

static SIMT_KERNEL(exhaust_arena)
{
    for (;;) {
        simt_shared_array array = {.site = {"many.c", 7, "tile"}, .bytes = SIMT_MAX_SHARED_BYTES};
        size_t offset = simt_abi_place_shared(simt_frame->warp->block, &array);
        ASSERT(offset + array.bytes <= SIMT_ARENA_BYTES);
    }
}

Test(shared, a_full_arena_is_an_error)
{
    assert_ok(SIMT_LAUNCH(exhaust_arena, (1, 1)));
    assert_fails(simt_shutdown(), SIMT_ERROR_OUT_OF_MEMORY, "many.c:7: no room");
}
