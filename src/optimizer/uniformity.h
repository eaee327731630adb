// Scalar tests for whether a condition on indices holds in all lanes, or in none.
#ifndef SIMT_OPTIMIZER_UNIFORMITY_H
#define SIMT_OPTIMIZER_UNIFORMITY_H

#include <llvm/IR/PatternMatch.h>

#include "scalar_lanes.h"

namespace simt
{

// Each test may fail to notice, but never claims wrongly.
struct Verdict {
    llvm::Value *all;
    llvm::Value *none;
};

class Uniformity
{
  public:
    Uniformity(const Patterns &patterns, ScalarLanes &scalars)
        : patterns(patterns), scalars(scalars)
    {
    }

    // Whether a condition is logic on comparisons that `judge` understands.
    bool can_judge(llvm::Value *condition, int depth = 0) const
    {
        if (const auto *compare = llvm::dyn_cast<llvm::ICmpInst>(condition))
            return can_judge(compare->getOperand(0), compare->getOperand(1)) ||
                   can_judge(compare->getOperand(1), compare->getOperand(0));
        const std::optional<Logic> logic = logic_of(condition);
        if (!logic || depth == max_depth)
            return patterns.is_row_uniform(condition);
        return can_judge(logic->left, depth + 1) &&
               (!logic->right || can_judge(logic->right, depth + 1));
    }

    bool can_judge(llvm::Value *index, llvm::Value *bound) const
    {
        return patterns.is_range(index) && patterns.is_row_uniform(bound);
    }

    Verdict judge(llvm::Value *condition, llvm::IRBuilder<> &builder, int depth = 0)
    {
        if (const auto *compare = llvm::dyn_cast<llvm::ICmpInst>(condition)) {
            if (can_judge(compare->getOperand(0), compare->getOperand(1)))
                return judge(compare->getPredicate(), compare->getOperand(0),
                             compare->getOperand(1), builder);
            return judge(compare->getSwappedPredicate(), compare->getOperand(1),
                         compare->getOperand(0), builder);
        }
        const std::optional<Logic> logic = logic_of(condition);
        if (!logic || depth == max_depth) {
            if (!patterns.is_row_uniform(condition))
                return {builder.getFalse(), builder.getFalse()};
            return judge_rows(builder, [&](unsigned row) {
                llvm::Value *holds = scalars.row_of(condition, row, builder);
                return Verdict{holds, builder.CreateNot(holds)};
            });
        }
        const Verdict left = judge(logic->left, builder, depth + 1);
        if (!logic->right)
            return {left.none, left.all};
        const Verdict right = judge(logic->right, builder, depth + 1);
        if (logic->is_and)
            return {builder.CreateLogicalAnd(left.all, right.all),
                    builder.CreateLogicalOr(left.none, right.none)};
        return {builder.CreateLogicalOr(left.all, right.all),
                builder.CreateLogicalAnd(left.none, right.none)};
    }

    Verdict judge(llvm::CmpInst::Predicate predicate, llvm::Value *index, llvm::Value *bound,
                  llvm::IRBuilder<> &builder)
    {
        if (!can_judge(index, bound))
            return {builder.getFalse(), builder.getFalse()};
        const Pattern pattern = *patterns.of(index);
        const auto judge_row = [&](unsigned row, Spread spread) {
            // From a multiple of a power of two, fewer steps than that cannot overflow.
            const bool may_wrap = spread.least < 0 || !pattern.starts_at_multiple_of(
                                                          llvm::Log2_64_Ceil(spread.most + 1), row);
            return judge_range(predicate, scalars.row_of(index, row, builder), spread, may_wrap,
                               scalars.row_of(bound, row, builder), builder);
        };
        const std::optional<Spread> whole = pattern.spread(0, warp_lanes, true);
        if (whole && patterns.of(bound)->gap() == uint64_t{0})
            return judge_row(0, *whole);
        const unsigned lanes = patterns.rows().lanes;
        return judge_rows(builder, [&](unsigned row) {
            return judge_row(row, *pattern.spread(row * lanes, (row + 1) * lanes, false));
        });
    }

  private:
    static constexpr int max_depth = 12;

    struct Logic {
        llvm::Value *left;
        llvm::Value *right; // Null for a negation.
        bool is_and;
    };

    const Patterns &patterns;
    ScalarLanes &scalars;

    Verdict judge_rows(llvm::IRBuilder<> &builder,
                       llvm::function_ref<Verdict(unsigned)> judge_row) const
    {
        Verdict verdict = judge_row(0);
        for (unsigned row = 1; row < patterns.rows().count(); row++) {
            const Verdict next = judge_row(row);
            verdict = {builder.CreateAnd(verdict.all, next.all),
                       builder.CreateAnd(verdict.none, next.none)};
        }
        return verdict;
    }

    static std::optional<Logic> logic_of(llvm::Value *condition)
    {
        using namespace llvm::PatternMatch;
        llvm::Value *left = nullptr;
        llvm::Value *right = nullptr;
        if (match(condition, m_Not(m_Value(left))))
            return Logic{left, nullptr, false};
        if (match(condition, m_LogicalAnd(m_Value(left), m_Value(right))))
            return Logic{left, right, true};
        if (match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
            return Logic{left, right, false};
        return {};
    }

    static Verdict judge_range(llvm::CmpInst::Predicate predicate, llvm::Value *first,
                               Spread spread, bool may_wrap, llvm::Value *bound,
                               llvm::IRBuilder<> &builder)
    {
        const auto constant = [&](int64_t value) {
            return llvm::ConstantInt::getSigned(first->getType(), value);
        };
        if (spread.least == spread.most) {
            llvm::Value *holds = builder.CreateICmp(predicate, first, bound);
            return {holds, builder.CreateNot(holds)};
        }
        llvm::Value *low = builder.CreateAdd(first, constant(spread.least));
        if (llvm::CmpInst::isEquality(predicate)) {
            llvm::Value *misses = builder.CreateICmpUGT(builder.CreateSub(bound, low),
                                                        constant(spread.most - spread.least));
            return predicate == llvm::CmpInst::ICMP_EQ ? Verdict{builder.getFalse(), misses}
                                                       : Verdict{misses, builder.getFalse()};
        }
        llvm::Value *high = builder.CreateAdd(first, constant(spread.most));
        llvm::Value *is_in_order = may_wrap ? builder.CreateICmp(llvm::CmpInst::isSigned(predicate)
                                                                     ? llvm::CmpInst::ICMP_SLT
                                                                     : llvm::CmpInst::ICMP_ULT,
                                                                 low, high)
                                            : builder.getTrue();
        if (llvm::ICmpInst::isGT(predicate) || llvm::ICmpInst::isGE(predicate))
            std::swap(low, high);
        return {builder.CreateAnd(is_in_order, builder.CreateICmp(predicate, high, bound)),
                builder.CreateAnd(is_in_order,
                                  builder.CreateNot(builder.CreateICmp(predicate, low, bound)))};
    }
};

} // namespace simt

#endif
