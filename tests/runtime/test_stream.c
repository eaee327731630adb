#include "support.h"

#include <simt/kernel.h>

Test(stream, default_and_blocking_streams_take_turns)
{
    FOR_EACH_POOL (workers) {
        simt_stream *a = new_stream(SIMT_STREAM_BLOCKING), *b = new_stream(SIMT_STREAM_BLOCKING);
        volatile int gate = 0;
        int order = 0;
        assert_ok(SIMT_LAUNCH(wait_at, (1, 1, 0, a), &gate));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, a), &order, 1));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1), &order, 2));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, b), &order, 3));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1), &order, 4));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, a), &order, 5));
        pause_briefly();
        cr_assert_eq(order, 0);
        assert_status(simt_stream_query(b), SIMT_ERROR_NOT_READY);
        assert_ok(simt_peek_at_last_error());
        open_gate(&gate);
        assert_ok(simt_stream_synchronize(NULL));
        cr_assert_eq(order, 12345);
        assert_ok(simt_stream_query(a));
    }
}

/* Whether work in `second` can finish while `first` is held up. */
static void assert_overtakes(simt_stream *first, simt_stream *second)
{
    volatile int gate = 0;
    assert_ok(SIMT_LAUNCH(wait_at, (1, 1, 0, first), &gate));
    int done = 0;
    assert_ok(SIMT_LAUNCH(write_one, (3, 1, 0, second), &done));
    assert_ok(simt_stream_synchronize(second));
    cr_assert_eq(done, 1);
    assert_status(simt_stream_query(first), SIMT_ERROR_NOT_READY);
    open_gate(&gate);
    assert_ok(simt_synchronize());
    pause_briefly();
}

Test(stream, other_streams_are_unordered)
{
    FOR_EACH_POOL (workers) {
        if (workers == 1)
            continue;
        assert_overtakes(new_stream(SIMT_STREAM_BLOCKING), new_stream(SIMT_STREAM_BLOCKING));
        assert_overtakes(NULL, new_stream(SIMT_STREAM_NON_BLOCKING));
        assert_overtakes(new_stream(SIMT_STREAM_NON_BLOCKING), NULL);
    }
}

static SIMT_KERNEL(run_until, (const volatile int *, flag))
{
    ASSERT(*flag == 0);
}

Test(stream, a_huge_grid_leaves_room_for_another_stream)
{
    int flag = 0;
    assert_ok(simt_set_workers(2));
    assert_ok(SIMT_LAUNCH(run_until, (SIMT_DIM(1 << 30, 1 << 15), 1), &flag));
    pause_briefly();
    assert_ok(SIMT_LAUNCH(write_one, (1, 1, 0, new_stream(SIMT_STREAM_NON_BLOCKING)), &flag));
    assert_fails(simt_shutdown(), SIMT_ERROR_ASSERT, "run_until");
}

Test(stream, destroying_returns_at_once_and_the_work_finishes)
{
    FOR_EACH_POOL (workers) {
        simt_stream *stream = new_stream(SIMT_STREAM_NON_BLOCKING);
        volatile int gate = 0;
        int done = 0;
        assert_ok(SIMT_LAUNCH(wait_at, (1, 1, 0, stream), &gate));
        assert_ok(SIMT_LAUNCH(write_one, (1, 1, 0, stream), &done));
        assert_ok(simt_stream_destroy(stream));
        assert_status(simt_stream_query(stream), SIMT_ERROR_INVALID_HANDLE);
        open_gate(&gate);
        assert_ok(simt_synchronize());
        cr_assert_eq(done, 1);
    }
}

Test(stream, bad_handles_are_refused)
{
    simt_event *event = new_event();
    simt_stream *stream = new_stream(SIMT_STREAM_BLOCKING);
    int done = 0;
    assert_ok(simt_stream_destroy(stream));
    assert_fails(SIMT_LAUNCH(write_one, (1, 1, 0, stream), &done), SIMT_ERROR_INVALID_HANDLE,
                 "was destroyed");
    assert_status(simt_stream_destroy(stream), SIMT_ERROR_INVALID_HANDLE);
    assert_status(simt_stream_synchronize(stream), SIMT_ERROR_INVALID_HANDLE);
    assert_status(simt_event_record(event, stream), SIMT_ERROR_INVALID_HANDLE);
    assert_status(simt_memset_async(&done, 1, 1, stream), SIMT_ERROR_INVALID_HANDLE);
    assert_status(simt_stream_query((simt_stream *)event), SIMT_ERROR_INVALID_HANDLE);
    assert_fails(simt_stream_destroy(NULL), SIMT_ERROR_INVALID_HANDLE, "default stream");
    assert_status(simt_stream_create(NULL, SIMT_STREAM_BLOCKING), SIMT_ERROR_INVALID_VALUE);
    assert_status(simt_stream_create(&stream, (simt_stream_kind)2), SIMT_ERROR_INVALID_VALUE);
    assert_launches_work();
    cr_assert_eq(done, 0);
}
