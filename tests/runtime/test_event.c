#include "support.h"

#include "runtime/platform.h"

Test(event, recording_does_not_block_the_host)
{
    FOR_EACH_POOL (workers) {
        volatile int gate = 0;
        simt_event *event = new_event();
        simt_stream *stream = new_stream(SIMT_STREAM_BLOCKING);
        assert_ok(SIMT_LAUNCH(wait_at, (1, 1, 0, stream), &gate));
        assert_ok(simt_event_record(event, NULL));
        assert_status(simt_event_query(event), SIMT_ERROR_NOT_READY);
        open_gate(&gate);
        assert_ok(simt_event_synchronize(event));
        assert_ok(simt_event_query(event));
        assert_ok(simt_stream_query(stream));
    }
}

Test(event, completes_without_the_work_that_follows)
{
    volatile int gate = 0;
    int done = 0;
    simt_event *event = new_event();
    assert_ok(SIMT_LAUNCH(write_one, (1, 1), &done));
    assert_ok(simt_event_record(event, NULL));
    assert_ok(SIMT_LAUNCH(wait_at, (1, 1), &gate));
    assert_ok(simt_event_synchronize(event));
    cr_assert_eq(done, 1);
    open_gate(&gate);
    assert_ok(simt_synchronize());
}

Test(event, a_stream_waits_for_the_record_that_was_current)
{
    FOR_EACH_POOL (workers) {
        simt_stream *producer = new_stream(SIMT_STREAM_NON_BLOCKING);
        simt_stream *consumer = new_stream(SIMT_STREAM_NON_BLOCKING);
        simt_event *event = new_event();
        volatile int gate = 0;
        int order = 0;
        assert_ok(SIMT_LAUNCH(wait_at, (1, 1, 0, producer), &gate));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, producer), &order, 1));
        assert_ok(simt_event_record(event, producer));
        assert_ok(simt_stream_wait_event(consumer, event));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, consumer), &order, 2));

        assert_ok(simt_event_record(event, NULL));
        assert_ok(simt_event_query(event));
        assert_ok(simt_event_record(event, producer));
        assert_ok(simt_event_destroy(event));
        assert_ok(simt_stream_destroy(producer));
        pause_briefly();
        cr_assert_eq(order, 0);
        open_gate(&gate);
        assert_ok(simt_stream_synchronize(consumer));
        cr_assert_eq(order, 12);
    }
}

Test(event, one_never_recorded_is_complete_but_has_no_time)
{
    simt_event *fresh = new_event();
    simt_event *recorded = new_event();
    assert_ok(simt_event_query(fresh));
    assert_ok(simt_event_synchronize(fresh));
    assert_ok(simt_stream_wait_event(NULL, fresh));
    assert_launches_work();
    float milliseconds;
    assert_ok(simt_event_record(recorded, NULL));
    assert_fails(simt_event_elapsed_time(&milliseconds, fresh, recorded), SIMT_ERROR_INVALID_HANDLE,
                 "start event was never recorded");
    assert_fails(simt_event_elapsed_time(&milliseconds, recorded, fresh), SIMT_ERROR_INVALID_HANDLE,
                 "end event was never recorded");
}

Test(event, elapsed_time_spans_the_work_between)
{
    simt_event *start = new_event();
    simt_event *end = new_event();
    volatile int gate = 0;
    float forward;
    float backward;
    uint64_t before = simt_platform_nanoseconds();
    assert_ok(simt_event_record(start, NULL));
    assert_ok(SIMT_LAUNCH(wait_at, (1, 1), &gate));
    assert_ok(simt_event_record(end, NULL));
    uint64_t closed = simt_platform_nanoseconds();
    pause_briefly();
    assert_status(simt_event_elapsed_time(&forward, start, end), SIMT_ERROR_NOT_READY);
    uint64_t opened = simt_platform_nanoseconds();
    open_gate(&gate);
    assert_ok(simt_event_synchronize(end));
    uint64_t after = simt_platform_nanoseconds();
    pause_briefly();

    assert_ok(simt_event_elapsed_time(&forward, start, end));
    /* NOLINTNEXTLINE(readability-suspicious-call-argument) */
    assert_ok(simt_event_elapsed_time(&backward, end, start));
    cr_assert_geq(forward, (float)((double)(opened - closed) / 1e6));
    cr_assert_leq(forward, (float)((double)(after - before) / 1e6));
    cr_assert_eq(backward, -forward);
}

Test(event, bad_handles_are_refused)
{
    simt_event *live = new_event();
    simt_event *event = new_event();
    assert_ok(simt_event_destroy(event));
    assert_fails(simt_event_destroy(event), SIMT_ERROR_INVALID_HANDLE, "was destroyed");
    assert_status(simt_event_record(event, NULL), SIMT_ERROR_INVALID_HANDLE);
    assert_status(simt_stream_wait_event(NULL, event), SIMT_ERROR_INVALID_HANDLE);
    assert_status(simt_event_synchronize(NULL), SIMT_ERROR_INVALID_HANDLE);
    assert_status(simt_event_create(NULL), SIMT_ERROR_INVALID_VALUE);
    assert_status(simt_event_elapsed_time(NULL, live, live), SIMT_ERROR_INVALID_VALUE);
}
