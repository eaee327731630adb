// Lets a SET in a divergent loop write all lanes, for whatever does not read those that have left.
#ifndef SIMT_OPTIMIZER_BLENDS_H
#define SIMT_OPTIMIZER_BLENDS_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>

#include "mask_facts.h"

namespace simt
{

class Blends
{
  public:
    Blends(const llvm::Loop &loop, const llvm::DominatorTree &order)
        : loop(loop), latch(loop.getLoopLatch()), facts(order)
    {
    }

    void drop() const
    {
        if (!latch)
            return;
        for (llvm::PHINode &lanes : loop.getHeader()->phis()) {
            if (!is_mask(&lanes) || !facts.is_within(next(lanes), &lanes))
                continue;
            for (llvm::PHINode &variable : loop.getHeader()->phis()) {
                if (!is_lane_type(&variable))
                    continue;
                count_for_all(lanes, variable);
                if (is_read_only_in(lanes, variable, every_round))
                    drop(lanes, variable);
            }
        }
    }

  private:
    // For how long the lanes that a mask lacks stay off.
    enum Span { this_round, every_round };

    const llvm::Loop &loop;
    const llvm::BasicBlock *latch;
    const MaskFacts facts;

    llvm::Value *next(const llvm::PHINode &carried) const
    {
        return carried.getIncomingValueForBlock(latch);
    }

    void drop(const llvm::PHINode &lanes, llvm::PHINode &variable) const
    {
        auto *blend = llvm::dyn_cast<llvm::SelectInst>(next(variable));
        if (!blend || !is_mask(blend->getCondition()) ||
            !facts.is_within(next(lanes), blend->getCondition()))
            return;
        variable.setIncomingValueForBlock(latch, blend->getTrueValue());
        // The loop's condition may read it too.
        if (!is_in_inner_loop(*blend) &&
            is_read_only_in(*blend->getCondition(), *blend, this_round))
            blend->replaceAllUsesWith(blend->getTrueValue());
    }

    // A count of rounds is the same in all lanes that remain, so a scalar can be held to its limit.
    void count_for_all(llvm::PHINode &lanes, llvm::PHINode &count) const
    {
        using namespace llvm::PatternMatch;
        llvm::BasicBlock *before = loop.getLoopPredecessor();
        llvm::Value *counted = nullptr;
        if (!before || !llvm::getSplatValue(count.getIncomingValueForBlock(before)) ||
            !match(next(count), m_c_Add(m_Specific(&count), m_ZExt(m_Value(counted)))) ||
            !is_mask(counted) || !facts.is_within(next(lanes), counted) ||
            !facts.is_within(counted, &lanes) ||
            is_in_inner_loop(*llvm::cast<llvm::Instruction>(next(count))))
            return;
        llvm::PHINode *rounds = llvm::IRBuilder<>(&count).CreatePHI(count.getType(), 2);
        llvm::Value *more = llvm::IRBuilder<>(llvm::cast<llvm::Instruction>(next(count)))
                                .CreateAdd(rounds, llvm::ConstantInt::get(count.getType(), 1));
        for (llvm::BasicBlock *source : count.blocks())
            rounds->addIncoming(source == latch ? more : count.getIncomingValueForBlock(source),
                                source);
        const auto compare_instead = [&](llvm::Value *own, llvm::Value *common, llvm::Value &mask) {
            own->replaceUsesWithIf(common, [&](const llvm::Use &use) {
                auto *test = llvm::dyn_cast<llvm::ICmpInst>(use.getUser());
                return test && loop.contains(test) && is_read_only_in(mask, *test, this_round);
            });
        };
        compare_instead(&count, rounds, lanes);
        compare_instead(next(count), more, *counted);
    }

    bool is_in_inner_loop(const llvm::Instruction &instruction) const
    {
        return llvm::any_of(loop,
                            [&](const llvm::Loop *inner) { return inner->contains(&instruction); });
    }

    bool is_carried(const llvm::Value &value) const
    {
        const auto *phi = llvm::dyn_cast<llvm::PHINode>(&value);
        return phi && phi->getParent() == loop.getHeader();
    }

    // Whether the other lanes of a value have no effect, however far they are followed.
    bool is_read_only_in(llvm::Value &lanes, llvm::Instruction &value, Span span) const
    {
        Instructions affected;
        affected.insert(&value);
        for (size_t at = 0; at < affected.size(); at++) {
            for (const llvm::Use &use : affected[at]->uses()) {
                auto *user = llvm::cast<llvm::Instruction>(use.getUser());
                if (!loop.contains(user) || !keeps_lanes_apart(*user) || user == &lanes ||
                    (is_carried(*user) && span == this_round))
                    return false;
                if (!discards_others(use, lanes))
                    affected.insert(user);
            }
        }
        return true;
    }

    bool discards_others(const llvm::Use &use, llvm::Value &lanes) const
    {
        using namespace llvm::PatternMatch;
        auto *user = llvm::cast<llvm::Instruction>(use.getUser());
        if (llvm::isa<llvm::SelectInst>(user) && use.getOperandNo() == 1)
            return is_mask(user->getOperand(0)) && facts.is_within(user->getOperand(0), &lanes);
        return is_mask(user) && match(user, m_And(m_Value(), m_Value())) &&
               facts.is_within(user->getOperand(1 - use.getOperandNo()), &lanes);
    }

    static bool keeps_lanes_apart(const llvm::Instruction &user)
    {
        if (llvm::isa<llvm::PHINode>(user))
            return true;
        if (!is_warp_vector(&user))
            return is_mask(&user) &&
                   (user.isBitwiseLogicOp() || llvm::isa<llvm::BitCastInst>(user));
        return (is_lanewise(user) || is_lanewise_intrinsic(user) ||
                llvm::isa<llvm::UnaryOperator, llvm::BitCastInst>(user)) &&
               llvm::isSafeToSpeculativelyExecute(&user);
    }
};

} // namespace simt

#endif
