// Gives some blocks a second version, and keeps the function in SSA form.
#ifndef SIMT_OPTIMIZER_COPIES_H
#define SIMT_OPTIMIZER_COPIES_H

#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "ir.h"

namespace simt
{

class Copies
{
  public:
    // The copies lead to one another, and out to where the originals lead. Nothing leads in yet.
    explicit Copies(llvm::ArrayRef<llvm::BasicBlock *> blocks)
        : originals(blocks.begin(), blocks.end())
    {
        for (llvm::BasicBlock *block : originals) {
            made.insert(llvm::CloneBasicBlock(block, map, "", block->getParent()));
            map[block] = made.back();
        }
        llvm::remapInstructionsInBlocks(llvm::to_vector<32>(made), map);
        for (llvm::BasicBlock *block : originals) {
            for (llvm::PHINode &phi : of(block)->phis())
                for (unsigned at = phi.getNumIncomingValues(); at-- > 0;)
                    if (!made.contains(phi.getIncomingBlock(at)))
                        phi.removeIncomingValue(at, false);
            for (llvm::BasicBlock *next : llvm::successors(block))
                if (!originals.contains(next))
                    for (llvm::PHINode &phi : next->phis())
                        phi.addIncoming(of(phi.getIncomingValueForBlock(block)), of(block));
        }
    }

    template <typename T> T *of(T *value) const
    {
        llvm::Value *copy = map.lookup(value);
        return copy ? llvm::cast<T>(copy) : value;
    }

    const Blocks &blocks() const
    {
        return made;
    }

    // Makes a branch go to the copy of its first successor.
    void divert(llvm::BranchInst &branch) const
    {
        llvm::BasicBlock *source = branch.getParent();
        for (llvm::PHINode &phi : branch.getSuccessor(0)->phis())
            of(&phi)->addIncoming(phi.removeIncomingValue(source, false), source);
        branch.setSuccessor(0, of(branch.getSuccessor(0)));
    }

    // Once the ways in exist, has each use take whichever version was computed last.
    void merge_values() const
    {
        llvm::SmallVector<llvm::Instruction *> values;
        for (llvm::BasicBlock *block : originals)
            for (llvm::Instruction &instruction : *block)
                if (instruction.isUsedOutsideOfBlock(block))
                    values.push_back(&instruction);
        for (llvm::Instruction *value : values) {
            llvm::SSAUpdater updater;
            updater.Initialize(value->getType(), "");
            llvm::SmallVector<llvm::Use *> uses;
            for (llvm::Instruction *version : {value, of(value)}) {
                updater.AddAvailableValue(version->getParent(), version);
                llvm::append_range(uses, llvm::make_pointer_range(version->uses()));
            }
            for (llvm::Use *use : uses)
                updater.RewriteUseAfterInsertions(*use);
        }
    }

  private:
    const Blocks originals;
    Blocks made;
    llvm::ValueToValueMapTy map;
};

} // namespace simt

#endif
