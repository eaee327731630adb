#include "support.h"

#include <stdlib.h>

Test(memory, buffers_are_aligned)
{
    for (size_t bytes = 0; bytes < 1000; bytes += 37) {
        char *buffer = simt_malloc(bytes);
        cr_assert(buffer && (uintptr_t)buffer % 256 == 0);
        memset(buffer, 1, bytes);
        assert_ok(simt_free(buffer));
    }
}

Test(memory, an_impossible_size_is_an_error)
{
    volatile size_t bytes = SIZE_MAX - 10;
    cr_assert_null(simt_malloc(bytes));
    assert_fails(simt_get_last_error(), SIMT_ERROR_OUT_OF_MEMORY, "18446744073709551605 bytes");
}

Test(memory, only_live_buffers_can_be_freed)
{
    char *buffer = simt_malloc(100);
    int local;
    assert_ok(simt_free(NULL));
    assert_status(simt_free(&local), SIMT_ERROR_INVALID_VALUE);
    assert_status(simt_free(buffer + 1), SIMT_ERROR_INVALID_VALUE);
    assert_status(simt_free(new_event()), SIMT_ERROR_INVALID_VALUE);
    assert_ok(simt_free(buffer));
    assert_fails(simt_free(buffer), SIMT_ERROR_INVALID_VALUE, "freed already");
}

Test(memory, freeing_waits_for_all_streams)
{
    enum { BLOCKS = 100000 };
    int *counts = simt_malloc(BLOCKS * sizeof *counts);
    int last = 0;
    simt_stream *stream = new_stream(SIMT_STREAM_NON_BLOCKING);
    assert_ok(simt_memset_async(counts, 0, BLOCKS * sizeof *counts, stream));
    assert_ok(SIMT_LAUNCH(count_blocks, (BLOCKS, 1, 0, stream), counts));
    assert_ok(simt_memcpy_async(&last, &counts[BLOCKS - 1], sizeof last, stream));
    assert_ok(simt_free(counts));
    cr_assert_eq(last, 1);
}

Test(memory, copies_and_fills_touch_exactly_their_bytes)
{
    enum { MIB = 1 << 20, CAPACITY = 3 * MIB + 100 };
    static const size_t sizes[] = {0, 1, MIB - 1, MIB, MIB + 1, 3 * MIB + 17};
    static unsigned char source[CAPACITY], actual[CAPACITY], expected[CAPACITY];
    for (size_t i = 0; i < CAPACITY; i++)
        source[i] = (unsigned char)(i % 251);
    FOR_EACH_POOL (workers) {
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            assert_ok(simt_memcpy(actual + 3, source + 1, sizes[i]));
            memcpy(expected + 3, source + 1, sizes[i]);
            cr_assert_eq(memcmp(actual, expected, CAPACITY), 0);
            assert_ok(simt_memset(actual + 5, 0x100 + workers, sizes[i]));
            memset(expected + 5, workers, sizes[i]);
            cr_assert_eq(memcmp(actual, expected, CAPACITY), 0);
        }
    }
}

Test(memory, asynchronous_transfers_wait_their_turn)
{
    FOR_EACH_POOL (workers) {
        simt_stream *stream = new_stream(SIMT_STREAM_BLOCKING);
        volatile int gate = 0;
        int number = -1, copy = -1, later_copy = -1;
        assert_ok(SIMT_LAUNCH(wait_at, (1, 1, 0, stream), &gate));
        assert_ok(simt_memset_async(&number, 0, sizeof number, stream));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, stream), &number, 4));
        assert_ok(simt_memcpy_async(&copy, &number, sizeof copy, stream));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, stream), &number, 2));
        pause_briefly();
        cr_assert(number == -1 && copy == -1);
        open_gate(&gate);
        assert_ok(simt_memcpy(&later_copy, &number, sizeof later_copy));
        cr_assert(copy == 4 && later_copy == 42);
    }
}

Test(memory, bad_ranges_are_refused)
{
    char *buffer = simt_malloc(100);
    char host[200] = {0};
    assert_ok(simt_memset(buffer, 7, 100));
    assert_fails(simt_memcpy(buffer + 10, host, 91), SIMT_ERROR_INVALID_VALUE,
                 "91 bytes at offset 10 overrun the destination, a buffer of 100 bytes");
    assert_fails(simt_memcpy(host, buffer, 101), SIMT_ERROR_INVALID_VALUE, "overrun the source");
    assert_fails(simt_memset(host, 0, (size_t)-4), SIMT_ERROR_INVALID_VALUE, "negative: -4");
    assert_fails(simt_memcpy(buffer, buffer + 9, 10), SIMT_ERROR_INVALID_VALUE, "overlap");
    assert_fails(simt_memcpy(buffer, NULL, 1), SIMT_ERROR_INVALID_VALUE, "source is NULL");
    assert_fails(simt_memset(NULL, 0, 1), SIMT_ERROR_INVALID_VALUE, "destination is NULL");
    assert_ok(simt_memcpy(buffer, buffer + 10, 10));
    assert_ok(simt_memcpy(NULL, NULL, 0));
    for (int i = 0; i < 100; i++)
        cr_assert(buffer[i] == 7 && host[i] == 0);
    assert_ok(simt_free(buffer));
}
