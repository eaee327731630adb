// Runs a loop once for each slice of the warp, when the whole warp's state would not fit in
// registers. Eight accumulators are 32 AVX2 registers; a quarter of the warp at a time, they are 8.
#ifndef SIMT_OPTIMIZER_LOOP_FISSION_H
#define SIMT_OPTIMIZER_LOOP_FISSION_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "splitter.h"

namespace simt
{

// A loop that writes no memory can be repeated at will. Each repetition supplies one slice's
// results, and removal of dead code strips the other slices' work from it.
class LoopFission
{
  public:
    LoopFission(const Splitter &splitter, unsigned registers)
        : splitter(splitter), registers(registers)
    {
    }

    // The loop must be in simplified and closed (LCSSA) form.
    void run(const llvm::Loop &loop) const
    {
        if (!loop.isInnermost() || !loop.getLoopPreheader() || !loop.getExitBlock() ||
            writes_memory(loop))
            return;
        const Cost whole = cost_of(loop, 0, 1);
        unsigned slices = 1;
        for (Cost cost = whole; cost.live > registers && slices < splitter.part_count();) {
            cost = total_cost(loop, 2 * slices);
            // The slices depend on one another, say through the loop's condition.
            if (cost.work > whole.work + whole.work / 4)
                break;
            slices *= 2;
        }

        for (unsigned slice = 1; slice < slices; slice++)
            repeat(loop, slice, slices);
    }

  private:
    struct Cost {
        unsigned live = 0; // Vectors that are carried round the loop.
        unsigned work = 0; // Vector arithmetic in one round.
    };

    const Splitter &splitter;
    const unsigned registers;

    static bool writes_memory(const llvm::Loop &loop)
    {
        return has(loop, [](const llvm::Instruction &instruction) {
            return instruction.mayWriteToMemory() && !calls(instruction, prefetch_marker);
        });
    }

    unsigned slice_of(const llvm::PHINode &result, unsigned slices) const
    {
        return splitter.part_number(result.getIncomingValue(0)).value_or(0) * slices /
               splitter.part_count();
    }

    // Of what remains of the loop when it supplies only one slice.
    Cost cost_of(const llvm::Loop &loop, unsigned slice, unsigned slices) const
    {
        llvm::SmallSetVector<const llvm::Instruction *, 32> needed;
        for (const llvm::PHINode &result : loop.getExitBlock()->phis())
            if (slice_of(result, slices) == slice)
                needed.insert(&result);
        for (const llvm::BasicBlock *block : loop.blocks())
            if (loop.isLoopExiting(block))
                needed.insert(block->getTerminator());

        llvm::SmallPtrSet<const llvm::Value *, 16> inputs;
        Cost cost;
        for (size_t at = 0; at < needed.size(); at++) {
            const llvm::Instruction *instruction = needed[at];
            for (const llvm::Value *operand : instruction->operands())
                if (const auto *source = llvm::dyn_cast<llvm::Instruction>(operand);
                    source && loop.contains(source))
                    needed.insert(source);
                else if (splitter.part_number(operand) && !llvm::getSplatValue(operand))
                    inputs.insert(operand);
            // Which value a phi takes is decided by the branches before it.
            if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(instruction))
                for (const llvm::BasicBlock *source : phi->blocks())
                    for (const llvm::BasicBlock *block : {source, source->getSinglePredecessor()})
                        if (block && loop.contains(block))
                            needed.insert(block->getTerminator());
            if (!instruction->getType()->isVectorTy())
                continue;
            cost.live += llvm::isa<llvm::PHINode>(instruction) &&
                         instruction->getParent() == loop.getHeader();
            cost.work +=
                llvm::isa<llvm::BinaryOperator, llvm::CmpInst, llvm::CallInst>(instruction);
        }
        cost.live += inputs.size();
        return cost;
    }

    Cost total_cost(const llvm::Loop &loop, unsigned slices) const
    {
        Cost total;
        for (unsigned slice = 0; slice < slices; slice++) {
            const Cost cost = cost_of(loop, slice, slices);
            total.live = std::max(total.live, cost.live);
            total.work += cost.work;
        }
        return total;
    }

    // Puts a copy of the loop in front of it, and takes the slice's results from there.
    void repeat(const llvm::Loop &loop, unsigned slice, unsigned slices) const
    {
        llvm::BasicBlock *before = loop.getLoopPreheader();
        llvm::BasicBlock *exit = loop.getExitBlock();
        llvm::BasicBlock *between =
            llvm::BasicBlock::Create(exit->getContext(), "", exit->getParent());
        llvm::ValueToValueMapTy copies;
        llvm::SmallVector<llvm::BasicBlock *> blocks;
        for (llvm::BasicBlock *block : loop.blocks()) {
            blocks.push_back(llvm::CloneBasicBlock(block, copies, "", exit->getParent()));
            copies[block] = blocks.back();
        }
        copies[exit] = between;
        blocks.push_back(between);

        llvm::IRBuilder<> builder(between);
        for (llvm::PHINode &result : exit->phis())
            if (slice_of(result, slices) == slice)
                result.replaceAllUsesWith(builder.Insert(result.clone()));
        llvm::remapInstructionsInBlocks(blocks, copies);

        builder.CreateBr(loop.getHeader());
        before->getTerminator()->replaceSuccessorWith(loop.getHeader(), blocks.front());
        loop.getHeader()->replacePhiUsesWith(before, between);
    }
};

} // namespace simt

#endif
