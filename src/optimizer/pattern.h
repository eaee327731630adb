// What is known of the lanes of one integer vector, and the arithmetic on that knowledge.
#ifndef SIMT_OPTIMIZER_PATTERN_H
#define SIMT_OPTIMIZER_PATTERN_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>

namespace simt
{

constexpr unsigned warp_lanes = 32;

// How a warp is cut into rows of equal length, within which its lanes are compared.
struct Rows {
    unsigned lanes;

    unsigned count() const
    {
        return warp_lanes / lanes;
    }

    unsigned start_of(unsigned lane) const
    {
        return lane - lane % lanes;
    }
};

// The rows that <simt/kernel/access.h> asks about, and those of a block that is 8 threads wide.
constexpr Rows half_warps{16};
constexpr Rows quarter_warps{8};

// The least and greatest distance of some lanes from the first of them.
struct Spread {
    int64_t least;
    int64_t most;
};

class Pattern;
using MaybePattern = std::optional<Pattern>;

// Lane l holds base + offsets[l], modulo 2^width. Each row has its own base, of which all that is
// known is that its low `zeros` bits are 0. A constant has as many zeros as bits.
class Pattern
{
  public:
    using Offsets = std::array<uint64_t, warp_lanes>;
    using Gap = std::optional<uint64_t>;

    // Moves what it can of the offsets into the base, so that equal knowledge compares equal.
    Pattern(Rows rows, unsigned width, unsigned zeros, const Offsets &lanes, Gap gap)
        : rows(rows), width(width), zeros(std::min(zeros, width)),
          row_gap(gap ? Gap(*gap & ones(width)) : Gap())
    {
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            offsets[lane] =
                (lanes[lane] - (lanes[rows.start_of(lane)] & ~ones(zeros))) & ones(width);
    }

    static Pattern uniform(Rows rows, unsigned width, unsigned zeros, bool rows_agree)
    {
        return {rows, width, zeros, {}, rows_agree ? Gap(0) : Gap()};
    }

    static Pattern constant(Rows rows, unsigned width, const Offsets &lanes)
    {
        return {rows, width, width, lanes, common_gap(rows, width, lanes)};
    }

    // The distance from each row's first lane to the next's, if it is known and always the same.
    Gap gap() const
    {
        return row_gap;
    }

    // Of lanes [begin, end), each measured within its row or else across the gap; if they are near.
    std::optional<Spread> spread(unsigned begin, unsigned end, bool across_gap) const
    {
        constexpr int64_t near = 1 << 20;
        if (width < 32 || (across_gap && !row_gap))
            return {};
        Spread found{0, 0};
        for (unsigned lane = begin; lane < end; lane++) {
            const uint64_t bits = step(lane, across_gap ? warp_lanes : rows.lanes);
            const int64_t distance = static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
            found = {std::min(found.least, distance), std::max(found.most, distance)};
        }
        return found.least > -near && found.most < near ? std::optional(found) : std::nullopt;
    }

    bool operator==(const Pattern &other) const
    {
        return zeros == other.zeros && offsets == other.offsets && row_gap == other.row_gap;
    }

    // A lane's distance from the first of its row.
    uint64_t step(unsigned lane) const
    {
        return (offsets[lane] - offsets[rows.start_of(lane)]) & ones(width);
    }

    // The same in stretches of `length` lanes. If those are longer than rows, it needs the gap.
    uint64_t step(unsigned lane, unsigned length) const
    {
        return (step(lane) + lane % length / rows.lanes * row_gap.value_or(0)) & ones(width);
    }

    bool is_row_uniform() const
    {
        return every([&](unsigned lane) { return step(lane) == 0; });
    }

    bool starts_at_multiple_of(unsigned power, unsigned row = 0) const
    {
        return zeros >= power && (offsets[row * rows.lanes] & ones(power)) == 0;
    }

    // The constant that all lanes hold, if there is one.
    std::optional<uint64_t> scalar() const
    {
        if (zeros == width && every([&](unsigned lane) { return offsets[lane] == offsets[0]; }))
            return offsets[0];
        return {};
    }

    // this + factor * other
    Pattern plus(const Pattern &other, uint64_t factor) const
    {
        const Gap gap = row_gap && other.row_gap ? Gap(*row_gap + factor * *other.row_gap) : Gap();
        return make(width, std::min(zeros, other.zeros), gap,
                    [&](unsigned lane) { return offsets[lane] + factor * other.offsets[lane]; });
    }

    MaybePattern times(const Pattern &other) const
    {
        const std::optional<uint64_t> factor = other.scalar();
        return factor ? MaybePattern(scaled(*factor)) : MaybePattern();
    }

    MaybePattern shifted_left(const Pattern &other) const
    {
        const uint64_t count = other.scalar().value_or(width);
        return count < width ? MaybePattern(scaled(uint64_t{1} << count)) : MaybePattern();
    }

    MaybePattern shifted_right(const Pattern &other, bool is_signed) const
    {
        const uint64_t count = other.scalar().value_or(width);
        if (count >= width || !fits_below(zeros) || (is_signed && zeros == width))
            return {};
        return make_on_base(width, zeros > count ? zeros - static_cast<unsigned>(count) : 0,
                            has_one_base(), [&](unsigned lane) { return offsets[lane] >> count; });
    }

    MaybePattern resized(unsigned new_width, bool is_signed) const
    {
        if (new_width > width && (!fits_below(zeros) || (is_signed && zeros == width)))
            return {};
        if (new_width <= width)
            return Pattern(rows, new_width, zeros, offsets, row_gap);
        return make_on_base(new_width, zeros, has_one_base(),
                            [&](unsigned lane) { return offsets[lane]; });
    }

    // Where the lanes differ only in bits that both bases lack, the operation splits in two.
    template <typename Operation>
    MaybePattern bitwise(const Pattern &other, Operation operation) const
    {
        const unsigned low = std::min(zeros, other.zeros);
        const Pattern a(rows, width, low, offsets, row_gap);
        const Pattern b(rows, width, low, other.offsets, other.row_gap);
        if (!a.fits_below(low) || !b.fits_below(low))
            return {};
        return make_on_base(width, low, a.has_one_base() && b.has_one_base(), [&](unsigned lane) {
            return operation(a.offsets[lane], b.offsets[lane]);
        });
    }

    // The strongest pattern that is true of both.
    friend MaybePattern join(const MaybePattern &a, const MaybePattern &b)
    {
        if (!a || !b || !every([&](unsigned lane) { return a->step(lane) == b->step(lane); }))
            return {};
        unsigned zeros = std::min(a->zeros, b->zeros);
        for (unsigned lane = 0; lane < warp_lanes; lane += a->rows.lanes)
            zeros = std::min(zeros, trailing_zeros(a->offsets[lane] - b->offsets[lane]));
        return Pattern(a->rows, a->width, zeros, a->offsets,
                       a->row_gap == b->row_gap ? a->row_gap : Gap());
    }

  private:
    Rows rows;
    unsigned width;
    unsigned zeros;
    Offsets offsets{};
    Gap row_gap;

    static uint64_t ones(unsigned count)
    {
        return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1;
    }

    static unsigned trailing_zeros(uint64_t value)
    {
        return value ? static_cast<unsigned>(__builtin_ctzll(value)) : 64;
    }

    template <typename Predicate> static bool every(Predicate holds)
    {
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            if (!holds(lane))
                return false;
        return true;
    }

    static Gap common_gap(Rows rows, unsigned width, const Offsets &lanes)
    {
        const uint64_t gap = lanes[rows.lanes] - lanes[0];
        for (unsigned lane = rows.lanes; lane < warp_lanes; lane += rows.lanes)
            if ((lanes[lane] - lanes[lane - rows.lanes] - gap) & ones(width))
                return {};
        return gap & ones(width);
    }

    template <typename Offset> static Offsets list(Offset offset)
    {
        Offsets lanes{};
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            lanes[lane] = offset(lane);
        return lanes;
    }

    template <typename Offset>
    Pattern make(unsigned new_width, unsigned new_zeros, Gap gap, Offset offset) const
    {
        return {rows, new_width, new_zeros, list(offset), gap};
    }

    template <typename Offset>
    Pattern make_on_base(unsigned new_width, unsigned new_zeros, bool has_one_base,
                         Offset offset) const
    {
        return make(new_width, new_zeros,
                    has_one_base ? common_gap(rows, new_width, list(offset)) : Gap(), offset);
    }

    bool has_one_base() const
    {
        return row_gap && row_gap == common_gap(rows, width, offsets);
    }

    // Whether adding the offsets to the base never carries.
    bool fits_below(unsigned bit) const
    {
        return every([&](unsigned lane) { return offsets[lane] <= ones(bit); });
    }

    Pattern scaled(uint64_t factor) const
    {
        return make(width, zeros + trailing_zeros(factor), row_gap ? Gap(*row_gap * factor) : Gap(),
                    [&](unsigned lane) { return offsets[lane] * factor; });
    }
};

} // namespace simt

#endif
