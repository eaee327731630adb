#include "check/taint.h"

#include "check/sites.h"

#include <math.h>

enum {
    SUSPECTS = 32,       /* For each lane: enough for several reductions in step. */
    NAN_PAYLOAD = 0x2A5, /* Arithmetic passes a NaN's payload on. The rest of it is the source. */
    /* Stores that are only near a multiple of a planted integer count too. That could be chance, so
     * only the first few stores of a line of source are tried. */
    NEAR_SAMPLES = 16,
    NEAR_FACTOR = 4,
    NEAR_DISTANCE = 4096,
};

typedef struct origin {
    const simt_site *shuffle;
    uint8_t reader, source;
} origin;

typedef struct suspect {
    uint64_t bits;
    origin from;
    bool is_planted;
} suspect;

typedef struct simt_taint {
    unsigned planted;
    origin nan_origins[SIMT_WARP_SIZE]; /* By source lane. */
    unsigned counts[SIMT_WARP_SIZE];
    suspect suspects[SIMT_WARP_SIZE][SUSPECTS];
} simt_taint;

static uint64_t narrowed(const simt_trace_values *type, uint64_t bits)
{
    return type->bytes == 8 ? bits : (uint32_t)bits;
}

static int64_t as_integer(const simt_trace_values *type, uint64_t bits)
{
    return type->bytes == 8 ? (int64_t)bits : (int32_t)bits;
}

static double as_real(const simt_trace_values *type, uint64_t bits)
{
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } value = {bits};
    return type->bytes == 8 ? value.wide : value.narrow;
}

static uint64_t bits_of_real(const simt_trace_values *type, double real)
{
    uint64_t bits = 0;
    float narrow = (float)real;
    memcpy(&bits, type->bytes == 8 ? (void *)&real : (void *)&narrow, (size_t)type->bytes);
    return bits;
}

/* A double keeps a float's payload in its top bits, so this survives conversion either way. */
static uint32_t payload_of(const simt_trace_values *type, uint64_t bits)
{
    return (uint32_t)(type->bytes == 8 ? bits >> 29 : bits) & 0x3FFFFF;
}

/* Minimum and maximum drop a NaN, so reals take turns at being one, huge, and hugely negative. */
static uint64_t conspicuous_value(const simt_trace_values *type, unsigned serial, uint32_t source)
{
    uint64_t noise = (serial + 1) * UINT64_C(0x9E3779B97F4A7C15);
    if (!type->is_real) {
        uint64_t bits = (noise >> 4 | UINT64_C(6) << 60) >> (64 - 8 * type->bytes) | 1;
        return narrowed(type, serial % 2 ? -bits : bits);
    }
    if (serial % 3 == 0) {
        uint64_t payload = NAN_PAYLOAD * SIMT_WARP_SIZE + source;
        return type->bytes == 8 ? UINT64_C(0x7FF8) << 48 | payload << 29 : 0x7FC00000 | payload;
    }
    float huge = 0x1p110F * (1 + (float)(noise >> 41) * 0x1p-23F);
    return bits_of_real(type, serial % 3 == 1 ? huge : -huge);
}

static const origin *origin_of(const simt_taint *taint, const simt_trace_values *type,
                               uint32_t lane, uint64_t bits)
{
    if (type->is_real && isnan(as_real(type, bits))) {
        uint32_t payload = payload_of(type, bits);
        const origin *from = &taint->nan_origins[payload % SIMT_WARP_SIZE];
        return payload / SIMT_WARP_SIZE == NAN_PAYLOAD && from->shuffle ? from : NULL;
    }
    for (unsigned i = 0; i < taint->counts[lane] && i < SUSPECTS; i++)
        if (taint->suspects[lane][i].bits == bits)
            return &taint->suspects[lane][i].from;
    return NULL;
}

static void add_suspect(simt_taint *taint, const simt_trace_values *type, uint32_t lane,
                        suspect value)
{
    bool is_conspicuous = type->is_real ? isfinite(as_real(type, value.bits)) &&
                                              fabs(as_real(type, value.bits)) > 0x1p80
                                        : fabs((double)as_integer(type, value.bits)) > 0x1p24;
    if (is_conspicuous)
        taint->suspects[lane][taint->counts[lane]++ % SUSPECTS] = value;
}

/* What a lane usually does with its own value and the one that it has fetched. */
static void add_combinations(simt_taint *taint, const simt_trace_values *type, uint32_t lane,
                             uint64_t own, uint64_t fetched, origin from)
{
    uint64_t results[] = {own + fetched, own - fetched, fetched - own, own ^ fetched,
                          own | fetched};
    size_t count = sizeof results / sizeof results[0];
    if (type->is_real) {
        double a = as_real(type, own), b = as_real(type, fetched);
        results[0] = bits_of_real(type, a + b);
        results[1] = bits_of_real(type, a - b);
        results[2] = bits_of_real(type, b - a);
        count = 3;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = narrowed(type, results[i]);
        if (bits != own && bits != fetched)
            add_suspect(taint, type, lane, (suspect){bits, from, false});
    }
}

static simt_taint *taint_of(simt_checked_warp *warp)
{
    if (!warp->taint)
        warp->taint = simt_check_allocate(sizeof *warp->taint);
    if (!warp->has_undefined_values)
        memset(warp->taint, 0, offsetof(simt_taint, suspects));
    warp->has_undefined_values = true;
    return warp->taint;
}

static origin plant(simt_taint *taint, const simt_trace_event *event, uint32_t lane)
{
    const simt_trace_values *result = &event->collective.result;
    uint32_t source = (uint32_t)event->collective.source[lane] % SIMT_WARP_SIZE;
    origin from = {event->site, (uint8_t)lane, (uint8_t)source};
    uint64_t bits = conspicuous_value(result, taint->planted++, source);
    memcpy(lane_bytes(result, lane), &bits, (size_t)result->bytes);
    if (result->is_real && isnan(as_real(result, bits)))
        taint->nan_origins[source] = from;
    return from;
}

void simt_taint_shuffle(simt_checked_block *block, const simt_trace_event *event)
{
    simt_checked_warp *warp = &block->warps[event->warp];
    uint32_t present = event->active & event->collective.mask;
    if (present == UINT32_MAX && !warp->has_undefined_values)
        return;
    const int32_t *sources = event->collective.source;
    uint32_t undefined = 0;
    EACH_LANE (lane, present)
        if (!(present & lane_bit((uint32_t)sources[lane] % SIMT_WARP_SIZE)))
            undefined |= lane_bit(lane);
    if (!undefined && !warp->has_undefined_values)
        return;

    simt_taint *taint = taint_of(warp);
    const simt_trace_values *operand = &event->collective.operand;
    origin offered[SIMT_WARP_SIZE] = {0};
    EACH_LANE (lane, present) {
        const origin *from = origin_of(taint, operand, lane, lane_bits(operand, lane));
        if (from)
            offered[lane] = *from;
    }
    EACH_LANE (lane, present) {
        bool is_planted = undefined & lane_bit(lane);
        origin from = is_planted ? plant(taint, event, lane)
                                 : offered[(uint32_t)sources[lane] % SIMT_WARP_SIZE];
        uint64_t own = lane_bits(operand, lane);
        uint64_t fetched = lane_bits(&event->collective.result, lane);
        if (from.shuffle)
            add_suspect(taint, operand, lane, (suspect){fetched, from, is_planted});
        if (offered[lane].shuffle) {
            from = offered[lane];
            add_suspect(taint, operand, lane, (suspect){own, from, false});
        }
        if (from.shuffle)
            add_combinations(taint, operand, lane, own, fetched, from);
    }
}

static bool is_near_multiple(const simt_trace_values *type, uint64_t bits, uint64_t planted)
{
    for (int64_t factor = -NEAR_FACTOR; factor <= NEAR_FACTOR; factor++) {
        int64_t distance = as_integer(type, bits - (uint64_t)factor * planted);
        if (factor && distance > -NEAR_DISTANCE && distance < NEAR_DISTANCE)
            return true;
    }
    return false;
}

static const origin *near_origin(const simt_taint *taint, const simt_trace_event *store,
                                 uint32_t lane)
{
    const simt_trace_values *type = &store->memory.stored;
    uint64_t bits = lane_bits(type, lane);
    if (type->is_real || fabs((double)as_integer(type, bits)) < 0x1p24)
        return NULL;
    for (unsigned i = 0; i < taint->counts[lane] && i < SUSPECTS; i++) {
        const suspect *value = &taint->suspects[lane][i];
        if (value->is_planted && simt_site_take_sample(store->site, NEAR_SAMPLES) &&
            is_near_multiple(type, bits, value->bits))
            return &value->from;
    }
    return NULL;
}

void simt_taint_check_store(const simt_checked_block *block, const simt_trace_event *event)
{
    const simt_taint *taint = block->warps[event->warp].taint;
    const simt_trace_values *stored = &event->memory.stored;
    if (!stored->lanes)
        return;
    EACH_LANE (lane, event->active) {
        const origin *from = origin_of(taint, stored, lane, lane_bits(stored, lane));
        from = from ? from : near_origin(taint, event, lane);
        if (!from)
            continue;
        simt_trace_event shuffle = {.site = from->shuffle, .warp = event->warp};
        simt_sighting sighting = simt_sight(block, SIMT_FAULT_UNDEFINED_SHUFFLE, &shuffle,
                                            "fetched by", lane_bit(from->reader));
        sighting.actors[1] = (simt_actor){event->site, "the undefined result is stored by",
                                          block->number, event->warp, lane_bit(lane)};
        simt_log(&sighting, "use of a value shuffled from inactive lane %d", from->source);
    }
}
