// Gives a kernel a fast copy for the warps that no bounds check divides, which is nearly all.
//
// In the copy, a scalar test decides each condition on indices for the whole warp, so that masks
// are constants, and a clamped index is taken to be in range. A warp for which a test fails leaves
// for the same place in the original code, and the next warp starts in the copy again.
#ifndef SIMT_OPTIMIZER_SPECULATION_H
#define SIMT_OPTIMIZER_SPECULATION_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "markers.h"
#include "uniformity.h"

namespace simt
{

class Speculation
{
  public:
    // The loop over warps, in simplified and closed (LCSSA) form.
    explicit Speculation(const llvm::Loop &warps)
        : function(*warps.getHeader()->getParent()), header(warps.getHeader()),
          blocks(warps.block_begin(), warps.block_end())
    {
        warps.getUniqueExitBlocks(exits);
    }

    bool run()
    {
        find_guards();
        if (guards.empty())
            return false;
        for (Guard &guard : guards) {
            guard.resume = guard.original->getParent()->splitBasicBlock(guard.original);
            blocks.insert(guard.resume);
        }
        const llvm::DominatorTree original_order(function);
        copy_blocks();
        for (Guard &guard : guards)
            assume(guard);

        const Patterns patterns(function);
        ScalarLanes scalars(patterns);
        Uniformity uniformity(patterns, scalars);
        for (Guard &guard : guards)
            test(guard, uniformity);
        hand_over_values(original_order, scalars);
        return true;
    }

  private:
    // A kernel with more gets no copy, to bound the time to compile it.
    static constexpr size_t max_guards = 64;

    struct Guard {
        llvm::Instruction *original; // A condition marker, or a clamp.
        std::optional<Clamp> clamp;
        llvm::BasicBlock *resume = nullptr; // In the original, from that instruction on.
        llvm::BasicBlock *leave = nullptr;  // The way there from the copy.
    };

    llvm::Function &function;
    llvm::BasicBlock *header;
    llvm::SmallSetVector<llvm::BasicBlock *, 32> blocks;
    llvm::SmallVector<llvm::BasicBlock *> exits;
    llvm::SmallVector<Guard> guards;
    llvm::ValueToValueMapTy copies;

    template <typename T> T *copy_of(T *value) const
    {
        llvm::Value *copy = copies.lookup(value);
        return copy ? llvm::cast<T>(copy) : value;
    }

    void find_guards()
    {
        const Patterns hoped(function, Patterns::clamps_do_nothing);
        ScalarLanes scalars(hoped);
        const Uniformity uniformity(hoped, scalars);
        for (llvm::BasicBlock *block : blocks) {
            for (llvm::Instruction &instruction : *block) {
                const std::optional<Clamp> clamp = hoped.clamp_of(instruction);
                if (clamp || (calls(instruction, condition_marker) &&
                              uniformity.can_judge(instruction.getOperand(0))))
                    guards.push_back({&instruction, clamp});
            }
        }
        if (guards.size() > max_guards)
            guards.clear();
    }

    // Every warp starts in the copy: the original's header is reached no more.
    void copy_blocks()
    {
        llvm::SmallVector<llvm::BasicBlock *> made;
        for (llvm::BasicBlock *block : blocks) {
            made.push_back(llvm::CloneBasicBlock(block, copies, "", &function));
            copies[block] = made.back();
        }
        llvm::remapInstructionsInBlocks(made, copies);
        for (llvm::BasicBlock *exit : exits)
            for (llvm::PHINode &phi : exit->phis())
                for (unsigned at = 0, count = phi.getNumIncomingValues(); at < count; at++)
                    phi.addIncoming(copy_of(phi.getIncomingValue(at)),
                                    copy_of(phi.getIncomingBlock(at)));
        for (llvm::PHINode &phi : llvm::make_early_inc_range(header->phis())) {
            for (unsigned at = 0; at < phi.getNumIncomingValues(); at++)
                if (blocks.contains(phi.getIncomingBlock(at)))
                    copy_of(&phi)->addIncoming(phi.getIncomingValue(at), phi.getIncomingBlock(at));
        }
        for (llvm::BasicBlock *source : llvm::to_vector<4>(llvm::predecessors(header)))
            source->getTerminator()->replaceSuccessorWith(header, copy_of(header));
    }

    void assume(const Guard &guard) const
    {
        if (guard.clamp)
            copy_of(guard.original)->replaceAllUsesWith(copy_of(guard.clamp->index));
    }

    void test(Guard &guard, Uniformity &uniformity)
    {
        llvm::LLVMContext &context = function.getContext();
        llvm::BasicBlock *onward = copy_of(guard.resume);
        llvm::BasicBlock *before = onward->getSinglePredecessor();
        guard.leave = llvm::BasicBlock::Create(context, "", &function);
        llvm::IRBuilder<>(guard.leave).CreateBr(guard.resume);

        llvm::Instruction *jump = before->getTerminator();
        llvm::IRBuilder<> builder(jump);
        llvm::MDNode *likely = llvm::MDBuilder(context).createBranchWeights(20, 1);
        if (guard.clamp) {
            const Verdict verdict =
                uniformity.judge(guard.clamp->keeps, copy_of(guard.clamp->index),
                                 copy_of(guard.clamp->bound), builder);
            builder.CreateCondBr(verdict.all, onward, guard.leave, likely);
        } else {
            llvm::Instruction *marker = copy_of(guard.original);
            const Verdict verdict = uniformity.judge(marker->getOperand(0), builder);
            llvm::BasicBlock *otherwise = llvm::BasicBlock::Create(context, "", &function);
            builder.CreateCondBr(verdict.all, onward, otherwise);
            llvm::IRBuilder<>(otherwise).CreateCondBr(verdict.none, onward, guard.leave, likely);
            llvm::PHINode *bits =
                llvm::IRBuilder<>(&onward->front()).CreatePHI(marker->getType(), 2);
            bits->addIncoming(builder.getInt32(UINT32_MAX), before);
            bits->addIncoming(builder.getInt32(0), otherwise);
            marker->replaceAllUsesWith(bits);
        }
        jump->eraseFromParent();
    }

    // Whatever the original computed before a guard, a warp that leaves there brings along.
    void hand_over_values(const llvm::DominatorTree &original_order, ScalarLanes &scalars) const
    {
        llvm::SmallVector<llvm::Instruction *> values;
        for (llvm::BasicBlock *block : blocks)
            for (llvm::Instruction &instruction : *block)
                if (instruction.isUsedOutsideOfBlock(block))
                    values.push_back(&instruction);
        for (llvm::Instruction *value : values) {
            llvm::SSAUpdater updater;
            updater.Initialize(value->getType(), "");
            updater.AddAvailableValue(value->getParent(), value);
            for (const Guard &guard : guards) {
                llvm::IRBuilder<> builder(guard.leave->getTerminator());
                if (original_order.properlyDominates(value->getParent(), guard.resume))
                    updater.AddAvailableValue(
                        guard.leave, scalars.rebuild(copy_of<llvm::Value>(value), builder));
            }
            for (llvm::Use *use : llvm::to_vector<8>(llvm::make_pointer_range(value->uses())))
                updater.RewriteUseAfterInsertions(*use);
        }
        for (llvm::PHINode &phi : llvm::make_early_inc_range(header->phis())) {
            phi.replaceAllUsesWith(llvm::UndefValue::get(phi.getType()));
            phi.eraseFromParent();
        }
    }
};

} // namespace simt

#endif
