// Operations that spoil an index's pattern in a few warps, and leave it be in the rest: a clamp
// that bites, a division whose lanes straddle a multiple, a mask or a flip that reaches the low
// bits.
#ifndef SIMT_OPTIMIZER_HOPES_H
#define SIMT_OPTIMIZER_HOPES_H

#include "index_rewriter.h"
#include "uniformity.h"

namespace simt
{

class Hope
{
  public:
    static std::optional<Hope> of(const Patterns &patterns, llvm::Instruction &instruction)
    {
        if (!instruction.getType()->isIntOrIntVectorTy())
            return {};
        llvm::Value *index = nullptr;
        llvm::Value *operand = nullptr;
        const std::optional<Predicate> keeps = match_clamp(instruction, index, operand);
        if (!keeps && !match_arithmetic(instruction, index, operand))
            return {};
        if (patterns.is_row_uniform(index) && !instruction.isIntDivRem())
            std::swap(index, operand);
        if (!patterns.is_range(index) || patterns.is_row_uniform(index) ||
            !patterns.is_row_uniform(operand))
            return {};
        const Hope hope(instruction, index, operand, keeps, patterns);
        return keeps || hope.is_likely() ? std::optional(hope) : std::nullopt;
    }

    // The premise on which to look for patterns.
    static MaybePattern comes_true(const Patterns &patterns, llvm::Instruction &instruction)
    {
        const std::optional<Hope> hope = of(patterns, instruction);
        if (!hope)
            return {};
        if (hope->keeps)
            return hope->pattern;
        return Pattern::uniform(patterns.rows(), instruction.getType()->getScalarSizeInBits(),
                                instruction.isIntDivRem() ? 0 : hope->low_bits(), hope->is_whole())
            .plus(*patterns.of(hope->steps()), hope->is_quotient() ? 0 : 1);
    }

    // The result, if the hope comes true: the operation on the first lane, and the steps from
    // there.
    llvm::Value *shortcut() const
    {
        if (keeps)
            return *index;
        llvm::IRBuilder<> builder(instruction);
        llvm::Value *first = builder.CreateSub(*index, steps());
        if (is_quotient())
            return builder.CreateUDiv(first, *operand);
        if (instruction->isIntDivRem())
            return builder.CreateAdd(builder.CreateURem(first, *operand), steps());
        const auto opcode = llvm::cast<llvm::BinaryOperator>(instruction)->getOpcode();
        return builder.CreateOr(builder.CreateAnd(builder.CreateBinOp(opcode, first, *operand),
                                                  -(uint64_t{1} << low_bits())),
                                steps());
    }

    // Whether it does come true. The patterns are those of the code with every shortcut taken.
    llvm::Value *test(const Patterns &patterns, ScalarLanes &scalars,
                      llvm::IRBuilder<> &builder) const
    {
        if (keeps)
            return Uniformity(patterns, scalars).judge(*keeps, *index, *operand, builder).all;
        if (!patterns.of(*index) || !patterns.is_row_uniform(*operand))
            return builder.getFalse();
        if (const Hope proved(*instruction, *index, *operand, keeps, patterns);
            proved.length != length || proved.steps() != steps())
            return builder.getFalse();
        llvm::Value *holds = builder.getTrue();
        for (unsigned row = 0; row < warp_lanes / length; row++)
            holds = builder.CreateAnd(test_row(scalars.row_of(*index, row, builder),
                                               scalars.row_of(*operand, row, builder), builder),
                                      holds);
        return holds;
    }

  private:
    using Predicate = llvm::CmpInst::Predicate;

    llvm::Instruction *instruction;
    llvm::Use *index;
    llvm::Use *operand;             // It is the same along a row.
    std::optional<Predicate> keeps; // Of a clamp: it gives the index where `index keeps operand`.
    Pattern pattern;                // Of the index.
    unsigned length;                // Of the stretches that are judged: rows, or the whole warp.

    Hope(llvm::Instruction &instruction, llvm::Value *index, llvm::Value *operand,
         std::optional<Predicate> keeps, const Patterns &patterns)
        : instruction(&instruction), index(llvm::find(instruction.operands(), index)),
          operand(llvm::find(instruction.operands(), operand)), keeps(keeps),
          pattern(*patterns.of(index)),
          length(pattern.spread(0, warp_lanes, true) && patterns.of(operand)->gap() == uint64_t{0}
                     ? warp_lanes
                     : patterns.rows().lanes)
    {
    }

    bool is_whole() const
    {
        return length == warp_lanes;
    }

    static std::optional<Predicate> match_clamp(llvm::Instruction &instruction, llvm::Value *&a,
                                                llvm::Value *&b)
    {
        using namespace llvm::PatternMatch;
        if (match(&instruction, m_SMin(m_Value(a), m_Value(b))))
            return llvm::CmpInst::ICMP_SLE;
        if (match(&instruction, m_SMax(m_Value(a), m_Value(b))))
            return llvm::CmpInst::ICMP_SGE;
        if (match(&instruction, m_UMin(m_Value(a), m_Value(b))))
            return llvm::CmpInst::ICMP_ULE;
        if (match(&instruction, m_UMax(m_Value(a), m_Value(b))))
            return llvm::CmpInst::ICMP_UGE;
        return {};
    }

    static bool match_arithmetic(llvm::Instruction &instruction, llvm::Value *&a, llvm::Value *&b)
    {
        using namespace llvm::PatternMatch;
        return (instruction.isIntDivRem() || instruction.getOpcode() == llvm::Instruction::And ||
                instruction.getOpcode() == llvm::Instruction::Xor) &&
               match(&instruction, m_BinOp(m_Value(a), m_Value(b)));
    }

    bool is_quotient() const
    {
        return instruction->getOpcode() == llvm::Instruction::SDiv ||
               instruction->getOpcode() == llvm::Instruction::UDiv;
    }

    llvm::Constant *steps() const
    {
        return ScalarLanes::steps_of(pattern, instruction->getType()->getScalarType(), length);
    }

    Spread spread() const
    {
        return *pattern.spread(0, warp_lanes, is_whole());
    }

    // Those in which the lanes differ.
    unsigned low_bits() const
    {
        return llvm::Log2_64_Ceil(spread().most + 1);
    }

    // A hope that fails sends the warp on a detour, so it should be one that is worth having.
    bool is_likely() const
    {
        using namespace llvm::PatternMatch;
        if (spread().least < 0)
            return false;
        const uint64_t span = uint64_t{1} << low_bits();
        const llvm::APInt *known = nullptr;
        if (match(operand->get(), m_APInt(known)))
            return instruction->isIntDivRem() && (known->urem(span) == 0 || known->sge(4 * span));
        if (llvm::isa<llvm::Constant>(*operand) || instruction->isIntDivRem())
            return !llvm::isa<llvm::Constant>(*operand);
        return pattern.starts_at_multiple_of(low_bits()) &&
               IndexRewriter::feeds_an_address(*instruction) &&
               (instruction->getOpcode() == llvm::Instruction::Xor || is_one_less(*operand));
    }

    // As in `i & (size - 1)`, which keeps the low bits, and unlike `i & bit`.
    static bool is_one_less(llvm::Value *value)
    {
        using namespace llvm::PatternMatch;
        if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(value))
            if (llvm::Value *scalar = llvm::getSplatValue(shuffle))
                value = scalar;
        return match(value, m_Add(m_Value(), m_AllOnes())) ||
               match(value, m_Not(m_Shl(m_AllOnes(), m_Value())));
    }

    llvm::Value *test_row(llvm::Value *first, llvm::Value *other, llvm::IRBuilder<> &builder) const
    {
        const auto constant = [&](uint64_t value) {
            return llvm::ConstantInt::get(first->getType(), value);
        };
        if (!instruction->isIntDivRem()) {
            llvm::Value *changed = instruction->getOpcode() == llvm::Instruction::And
                                       ? builder.CreateNot(other)
                                       : other;
            return builder.CreateIsNull(builder.CreateAnd(builder.CreateOr(first, changed),
                                                          (uint64_t{1} << low_bits()) - 1));
        }
        // With nothing negative, it makes no difference whether the division is signed.
        llvm::Value *most = constant(spread().most);
        llvm::Value *signs =
            builder.CreateOr(builder.CreateOr(first, other), builder.CreateAdd(first, most));
        llvm::Value *rest = builder.CreateURem(
            first, builder.CreateBinaryIntrinsic(llvm::Intrinsic::umax, other, constant(1)));
        return builder.CreateAnd(builder.CreateICmpSGE(signs, constant(0)),
                                 builder.CreateICmpULT(builder.CreateAdd(rest, most), other));
    }
};

} // namespace simt

#endif
