/* Statements that obey the execution mask. A condition is lanes of any type, true where nonzero,
 * or a scalar. A body that no lane enters is skipped. */
#ifndef SIMT_KERNEL_CONTROL_H
#define SIMT_KERNEL_CONTROL_H

#include <simt/kernel/convert.h>
#include <simt/kernel/trace.h>

/* Both sides of a branch may run, so ELSE_IF and ELSE are statements of their own: they must stand
 * in the same braces as their IF. */
#define IF(...) \
    if (SIMT_OPEN_ && SIMT_NEST_(0) && SIMT_TEST_(simt_branch, #__VA_ARGS__, (__VA_ARGS__)))
#define ELSE_IF(...) \
    if (SIMT_REOPEN_ && SIMT_NEST_(0) && SIMT_TEST_(simt_branch, #__VA_ARGS__, (__VA_ARGS__)))
#define ELSE if (SIMT_REOPEN_ && SIMT_NEST_(0))

/* Loops run until no lane is left in them. A variable that `init` declares may be stepped with a
 * plain assignment; any other needs SET. */
#define WHILE(...) SIMT_LOOP_(, #__VA_ARGS__, (__VA_ARGS__), )
#define FOR(init, condition, ...) SIMT_LOOP_(init, #condition, condition, __VA_ARGS__)

/* The active lanes leave the innermost WHILE or FOR, or its current round. */
#define BREAK SIMT_LEAVE_LOOP_(SIMT_TRACE_BREAK)
#define CONTINUE SIMT_LEAVE_LOOP_(SIMT_TRACE_CONTINUE)

/* The active lanes leave the kernel or helper. */
#define RETURN                    \
    do {                          \
        if (SIMT_LEAVE_FUNCTION_) \
            return;               \
    } while (0)

/* The active lanes leave the helper with a result. A helper that uses it uses it for every return,
 * always with a value of its return type or a scalar that splats to it. */
#define RETURN_VALUE(...)                                                            \
    do {                                                                             \
        SIMT_LET_(simt_returned, SIMT_LANES_((__VA_ARGS__)));                        \
        __typeof__(simt_returned) simt_gathered;                                     \
        __builtin_memcpy(&simt_gathered, &simt_frame->result, sizeof simt_gathered); \
        simt_gathered = SIMT_BLEND_(simt_returned, simt_gathered);                   \
        __builtin_memcpy(&simt_frame->result, &simt_gathered, sizeof simt_gathered); \
        if (SIMT_LEAVE_FUNCTION_ || simt_depth == 0)                                 \
            return simt_gathered;                                                    \
    } while (0)

/* `x = value` in the active lanes only. The value converts to the type of x. */
#define SET(x, ...)                                                             \
    __extension__({                                                             \
        SIMT_LET_(simt_target, &(x));                                           \
        SIMT_LET_(simt_new, SIMT_AS_(__typeof__(*simt_target), (__VA_ARGS__))); \
        if (SIMT_TRACED_)                                                       \
            simt_trace_set(SIMT_HERE_(#x), SIMT_TRACE_VALUES_(simt_new));       \
        (void)(*simt_target = SIMT_BLEND_(simt_new, *simt_target));             \
    })

/* `x = value` in all lanes, on purpose: faster, and right when the others never read x again. */
#define SET_UNMASKED(x, ...)                                                      \
    __extension__({                                                               \
        SIMT_LET_(simt_target, &(x));                                             \
        (void)(*simt_target = SIMT_AS_(__typeof__(*simt_target), (__VA_ARGS__))); \
    })

/* The rest of this file is not for use by programs. */

SIMT_INLINE_ bool simt_open(simt_level *outer)
{
    outer[1].active = outer->active;
    return true;
}

SIMT_INLINE_ bool simt_reopen(const simt_warp *warp, simt_level *level, const simt_site *site,
                              int depth)
{
    level->active = level->waiting;
    level->waiting = simt_mask_of_bits(0);
    uint32_t bits = level->active.bits;
    if (SIMT_TRACED_)
        simt_emit(warp, bits, site, &(simt_trace_event){SIMT_TRACE_ELSE, .branch = {bits, depth}});
    return bits != 0;
}

/* Keeps the lanes in which a condition holds, and tells whether there are any. */
SIMT_INLINE_ bool simt_narrow(const simt_warp *warp, simt_mask *active, const simt_site *site,
                              int depth, simt_trace_kind kind, bool is_lanes, vint condition)
{
    bool holds = is_lanes || condition[0];
    simt_mask kept = is_lanes ? simt_mask_of_lanes(condition) : simt_mask_of_bits(SIMT_ALL_LANES_);
    if (SIMT_TRACED_)
        simt_emit(
            warp, active->bits, site,
            &(simt_trace_event){kind, .branch = {holds ? active->bits & kept.bits : 0, depth}});
    simt_mask_keep(active, &kept);
    return holds && active->bits;
}

SIMT_INLINE_ bool simt_branch(const simt_warp *warp, simt_level *level, const simt_site *site,
                              int depth, bool is_lanes, vint condition)
{
    level->waiting = level->active;
    if (!simt_narrow(warp, &level->active, site, depth, SIMT_TRACE_IF, is_lanes, condition))
        return false;
    simt_mask_remove(&level->waiting, &level->active);
    return true;
}

SIMT_INLINE_ bool simt_loop_test(const simt_warp *warp, simt_level *level, const simt_site *site,
                                 int depth, bool is_lanes, vint condition)
{
    bool any =
        simt_narrow(warp, &level->active, site, depth, SIMT_TRACE_LOOP_TEST, is_lanes, condition);
    level->waiting = level->active;
    return any;
}

SIMT_INLINE_ bool simt_rejoin(simt_level *level)
{
    level->active = level->waiting;
    return level->active.bits != 0;
}

/* Turns the lanes of level `depth` off in every level from `outermost` in, and for good in the
 * levels of the bit set `loops`. Tells whether `outermost` is left empty. */
SIMT_INLINE_ bool simt_leave(struct simt_frame *frame, const simt_site *site, simt_trace_kind kind,
                             int outermost, int depth, unsigned loops)
{
    simt_mask leaving = frame->level[depth].active;
    simt_trace(frame->warp, &leaving, site, kind);
    _Static_assert(SIMT_MAX_DEPTH == 16, "one repetition for each level");
    SIMT_16_TIMES_(d, 0, {
        if (outermost <= d && d < depth)
            simt_mask_remove(&frame->level[d].active, &leaving);
        if (loops >> (d + 1) & 1)
            simt_mask_remove(&frame->level[d + 1].waiting, &leaving);
    })
    frame->level[depth].active = simt_mask_of_bits(0);
    return frame->level[outermost].active.bits == 0;
}

SIMT_INLINE_ void simt_trace_set(const simt_warp *warp, const simt_mask *active,
                                 const simt_site *site, simt_trace_values values)
{
    simt_emit(warp, active->bits, site, &(simt_trace_event){SIMT_TRACE_SET, .assignment = values});
}

#define SIMT_BLEND_(name, off) _Generic(name, SIMT_BY_LANES_(simt_blend))(SIMT_ACTIVE_, name, off)

#define SIMT_OPEN_ simt_open(&simt_frame->level[simt_depth])
#define SIMT_REOPEN_                                                                    \
    simt_reopen(simt_frame->warp, &simt_frame->level[simt_depth + 1], SIMT_SITE_(NULL), \
                simt_depth + 1)

/* An enum declared in a statement's condition is in scope until that statement ends, which gives
 * each body a constant depth with no closing macro. */
#define SIMT_NEST_(is_loop)                                                                      \
    sizeof(struct {                                                                              \
        _Static_assert(simt_depth < SIMT_MAX_DEPTH,                                              \
                       "masked statements nest deeper than SIMT_MAX_DEPTH (16): move the inner " \
                       "ones into a helper");                                                    \
        enum {                                                                                   \
            simt_loops = simt_loops | (is_loop) << (simt_depth + 1),                             \
            simt_depth = simt_depth + 1                                                          \
        } simt_nested;                                                                           \
    })

#define SIMT_TEST_(test, text, condition)                                                    \
    __extension__({                                                                          \
        SIMT_LET_(simt_tested, condition);                                                   \
        test(simt_frame->warp, &simt_frame->level[simt_depth], SIMT_SITE_(text), simt_depth, \
             SIMT_IS_LANES_(simt_tested), SIMT_TRUTH_OF_(simt_tested));                      \
    })

/* The switch gives the enum a scope, and unlike an `if` it cannot capture a later `else`. */
#define SIMT_LOOP_(init, text, condition, ...)                                        \
    switch ((int)(SIMT_OPEN_ * SIMT_NEST_(1)))                                        \
    default:                                                                          \
        for (init; SIMT_ACTIVE_->bits && SIMT_TEST_(simt_loop_test, text, condition); \
             __extension__({                                                          \
                 if (simt_rejoin(&simt_frame->level[simt_depth])) {                   \
                     __VA_ARGS__;                                                     \
                 }                                                                    \
             }))

#define SIMT_INNERMOST_LOOP_ (31 - __builtin_clz(simt_loops | 1))

/* Not the usual do-while, which would capture the `continue`. */
#define SIMT_LEAVE_LOOP_(kind)                                                              \
    __extension__({                                                                         \
        _Static_assert(simt_loops != 0, "BREAK and CONTINUE belong inside a WHILE or FOR"); \
        enum { simt_loop = SIMT_INNERMOST_LOOP_, simt_ends = (kind) == SIMT_TRACE_BREAK };  \
        if (simt_leave(simt_frame, SIMT_SITE_(NULL), kind, simt_loop, simt_depth,           \
                       simt_ends << simt_loop))                                             \
            continue;                                                                       \
    })

#define SIMT_LEAVE_FUNCTION_                                                               \
    simt_leave(simt_frame, SIMT_SITE_(NULL),                                               \
               simt_frame->is_kernel ? SIMT_TRACE_EXIT : SIMT_TRACE_RETURN, 0, simt_depth, \
               simt_loops)

#endif
