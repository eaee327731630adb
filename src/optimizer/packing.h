// Merges the variables that a warp never needs at the same time. Its slot then stays small enough
// for a whole block's to be cached, and a value that goes round a loop stays where it is.
#ifndef SIMT_OPTIMIZER_PACKING_H
#define SIMT_OPTIMIZER_PACKING_H

#include <llvm/ADT/BitVector.h>

#include "ir.h"

namespace simt
{

using Variables = llvm::SmallVector<llvm::AllocaInst *>;

class Packing
{
  public:
    // Nothing but loads and stores may use the variables.
    Packing(llvm::Function &function, const Variables &variables)
        : function(function), variables(variables),
          clashes(variables.size(), llvm::BitVector(variables.size()))
    {
        for (unsigned number = 0; number < variables.size(); number++)
            numbers[variables[number]] = number;
    }

    // Gives the variables that remain.
    Variables run()
    {
        find_clashes();
        for (const llvm::Instruction &instruction : llvm::instructions(function))
            if (const llvm::LoadInst *source = copied_by(instruction))
                merge(*number_of(*source), *number_of(instruction));
        for (unsigned later = 0; later < variables.size(); later++)
            for (unsigned earlier = 0; earlier < later; earlier++)
                merge(earlier, later);
        for (llvm::BasicBlock &block : function)
            drop_idle_copies(block);
        llvm::erase_if(variables, std::logical_not<>());
        return variables;
    }

  private:
    llvm::Function &function;
    Variables variables; // Null where merged into another.
    llvm::DenseMap<const llvm::Value *, unsigned> numbers;
    std::vector<llvm::BitVector> clashes;

    // Of the variable that an instruction reads or writes.
    std::optional<unsigned> number_of(const llvm::Instruction &instruction) const
    {
        const auto found = numbers.find(llvm::getLoadStorePointerOperand(&instruction));
        return found == numbers.end() ? std::nullopt : std::optional(found->second);
    }

    // The load, if this stores one variable's value in another.
    const llvm::LoadInst *copied_by(const llvm::Instruction &instruction) const
    {
        if (!llvm::isa<llvm::StoreInst>(instruction) || !number_of(instruction))
            return nullptr;
        const auto *source = llvm::dyn_cast<llvm::LoadInst>(instruction.getOperand(0));
        return source && number_of(*source) ? source : nullptr;
    }

    // Two variables clash if one is written while the other has yet to be read.
    void find_clashes()
    {
        llvm::DenseMap<const llvm::BasicBlock *, llvm::BitVector> live_at_start;
        for (bool changed = true; changed;) {
            changed = false;
            for (const llvm::BasicBlock *block : llvm::post_order(&function)) {
                llvm::BitVector live(variables.size());
                for (const llvm::BasicBlock *next : llvm::successors(block))
                    live |= live_at_start[next];
                for (const llvm::Instruction &instruction : llvm::reverse(*block)) {
                    if (const std::optional<unsigned> number = number_of(instruction)) {
                        live[*number] = llvm::isa<llvm::LoadInst>(instruction);
                        if (!live[*number])
                            clashes[*number] |= live;
                    }
                }
                changed |= std::exchange(live_at_start[block], live) != live;
            }
        }
    }

    void merge(unsigned kept, unsigned dropped)
    {
        if (kept == dropped || !variables[kept] || !variables[dropped] || clashes[kept][dropped] ||
            clashes[dropped][kept] ||
            variables[kept]->getAllocatedType() != variables[dropped]->getAllocatedType())
            return;
        clashes[kept] |= clashes[dropped];
        for (llvm::BitVector &others : clashes)
            others[kept] = others[kept] || others[dropped];
        numbers.erase(variables[dropped]);
        variables[dropped]->replaceAllUsesWith(variables[kept]);
        std::exchange(variables[dropped], nullptr)->eraseFromParent();
    }

    void drop_idle_copies(llvm::BasicBlock &block) const
    {
        llvm::DenseMap<unsigned, const llvm::Value *> contents;
        for (llvm::Instruction &instruction : llvm::make_early_inc_range(block)) {
            const std::optional<unsigned> number = number_of(instruction);
            if (!number)
                continue;
            if (llvm::isa<llvm::LoadInst>(instruction))
                contents[*number] = &instruction;
            else if (const llvm::Value *value = instruction.getOperand(0);
                     std::exchange(contents[*number], value) == value)
                instruction.eraseFromParent();
        }
    }
};

} // namespace simt

#endif
