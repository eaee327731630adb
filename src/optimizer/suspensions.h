// Where a warp gives way to another, and what it must keep meanwhile.
#ifndef SIMT_OPTIMIZER_SUSPENSIONS_H
#define SIMT_OPTIMIZER_SUSPENSIONS_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "ir.h"

namespace simt
{

// These functions of the headers stay calls until the kernels that need no fibers have been found.
constexpr const char *barrier_function = "simt_wait_for_block";
constexpr const char *claim_function = "simt_claim_warp";
// This one stays a call so that it can be taken out of the loop over warps.
constexpr const char *offset_function = "simt_shared_offset";

constexpr const char *print_function = "simt_abi_print";

// Ends a warp's turn, and does nothing where warps are fibers.
constexpr const char *turn_marker = "simt.turn";

inline bool is_barrier(const llvm::Instruction &instruction)
{
    return calls(instruction, barrier_function);
}

inline bool is_poll(const llvm::Instruction &instruction)
{
    return calls(instruction, "simt_abi_yield");
}

inline bool is_suspension(const llvm::Instruction &instruction)
{
    return is_barrier(instruction) || is_poll(instruction) || calls(instruction, turn_marker);
}

inline void keep_suspensions_visible(llvm::Module &module)
{
    for (const char *name : {barrier_function, claim_function, offset_function}) {
        if (llvm::Function *kept = module.getFunction(name)) {
            kept->removeFnAttr(llvm::Attribute::AlwaysInline);
            kept->addFnAttr(llvm::Attribute::NoInline);
            // Hides the body from analysis, so that no memory access moves across a call.
            kept->setLinkage(llvm::GlobalValue::LinkOnceAnyLinkage);
        }
    }
    if (llvm::Function *claim = module.getFunction(claim_function))
        claim->setCannotDuplicate();
    if (llvm::Function *offset = module.getFunction(offset_function)) {
        offset->setDoesNotAccessMemory();
        offset->setWillReturn();
        offset->setSpeculatable();
    }
}

inline bool inline_kept_calls(llvm::Function &function)
{
    bool changed = false;
    for (llvm::Instruction *instruction : instructions_of(function)) {
        llvm::InlineFunctionInfo unused;
        if (calls_any(*instruction, {barrier_function, claim_function, offset_function}))
            changed |=
                llvm::InlineFunction(*llvm::cast<llvm::CallInst>(instruction), unused).isSuccess();
    }
    return changed;
}

inline bool is_isolated(const llvm::Instruction &instruction)
{
    const llvm::BasicBlock *before = instruction.getParent()->getSinglePredecessor();
    return !instruction.getPrevNode() && before && before->getSingleSuccessor();
}

// Makes each suspension the first instruction of a block, unless all are polls. Those are rare
// enough to leave to fibers.
inline bool isolate_suspensions(llvm::Function &function)
{
    if (llvm::none_of(llvm::instructions(function), [](const llvm::Instruction &instruction) {
            return is_suspension(instruction) && !is_poll(instruction);
        }))
        return false;
    for (llvm::Instruction *instruction : instructions_of(function))
        if (is_suspension(*instruction) && !is_isolated(*instruction))
            instruction->getParent()->splitBasicBlock(instruction);
    return true;
}

using Callees = llvm::SmallPtrSet<const llvm::Function *, 8>;

// Whether an instruction, or any in the functions that it is seen to call, passes a test.
template <typename Predicate>
bool leads_to(const llvm::Instruction &instruction, Predicate holds, Callees &seen)
{
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
    return holds(instruction) ||
           (callee && callee->hasExactDefinition() && seen.insert(callee).second &&
            llvm::any_of(llvm::instructions(callee), [&](const llvm::Instruction &inner) {
                return leads_to(inner, holds, seen);
            }));
}

// Code that is out of sight can reach a barrier only if it is handed a pointer.
inline bool may_suspend(const llvm::Instruction &instruction)
{
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (!call || call->isInlineAsm() || llvm::isa<llvm::IntrinsicInst>(call) ||
        calls_any(*call,
                  {atomic_marker, prefetch_marker, fixed_load_marker, fixed_store_marker,
                   claim_function, offset_function, print_function, "simt_abi_assert_failed"}))
        return false;
    const llvm::Function *callee = call->getCalledFunction();
    return (!callee || !callee->hasExactDefinition()) &&
           llvm::any_of(call->args(), [](const llvm::Value *argument) {
               return argument->getType()->isPointerTy();
           });
}

class Suspensions
{
  public:
    // They must have been isolated.
    Suspensions(llvm::Function &function, const llvm::LoopInfo &loops)
        : function(function), loops(loops)
    {
        for (llvm::Instruction &instruction : llvm::instructions(function))
            if (is_suspension(instruction))
                found.push_back(llvm::cast<llvm::CallInst>(&instruction));
            else if (calls(instruction, claim_function))
                claims.push_back(&instruction);
    }

    // Where a warp starts. What is computed before it is the same for all warps.
    llvm::BasicBlock *start() const
    {
        return claims.front()->getParent();
    }

    // From where a warp that has ended makes way for the next.
    llvm::BasicBlock *end() const
    {
        return loops.getLoopFor(start())->getLoopLatch();
    }

    llvm::ArrayRef<llvm::CallInst *> all() const
    {
        return found;
    }

    bool can_be_lowered() const
    {
        Callees seen;
        return has_plain_start() &&
               llvm::none_of(llvm::instructions(function),
                             [&](const llvm::Instruction &instruction) {
                                 return (!is_suspension(instruction) &&
                                         leads_to(instruction, may_suspend, seen)) ||
                                        outlives_suspension(instruction);
                             });
    }

    llvm::SmallVector<llvm::Instruction *> surviving_values() const
    {
        const llvm::DominatorTree order(function);
        llvm::SmallVector<llvm::Instruction *> values;
        for (llvm::Instruction &value : llvm::instructions(function))
            if (!order.properlyDominates(value.getParent(), start()) &&
                llvm::any_of(value.uses(),
                             [&](const llvm::Use &use) { return place_to_restore(use); }))
                values.push_back(&value);
        return values;
    }

    // Where to load a value for one of its uses; null if no suspension comes between the two.
    llvm::Instruction *place_to_restore(const llvm::Use &use) const
    {
        llvm::Instruction *place = place_of(use);
        if (!is_after_suspension(place->getParent(),
                                 llvm::cast<llvm::Instruction>(use.get())->getParent()))
            return nullptr;
        for (const llvm::Loop *loop = loops.getLoopFor(place->getParent());
             loop && loop->getLoopPreheader() && llvm::none_of(loop->blocks(), suspends);
             loop = loop->getParentLoop())
            place = loop->getLoopPreheader()->getTerminator();
        return place;
    }

  private:
    llvm::Function &function;
    const llvm::LoopInfo &loops;
    llvm::SmallVector<llvm::CallInst *> found;
    llvm::SmallVector<llvm::Instruction *> claims;

    bool has_plain_start() const
    {
        return claims.size() == 1 && loops.isLoopHeader(start()) &&
               loops.getLoopDepth(start()) == 1 && start()->phis().empty() && end();
    }

    static bool suspends(const llvm::BasicBlock *block)
    {
        return is_suspension(block->front());
    }

    // Whether some way from a definition's block to a use's has a suspension on it.
    static bool is_after_suspension(const llvm::BasicBlock *use, const llvm::BasicBlock *definition)
    {
        llvm::SmallSetVector<const llvm::BasicBlock *, 32> between;
        between.insert(use);
        for (size_t at = 0; at < between.size(); at++) {
            if (between[at] == definition)
                continue;
            if (suspends(between[at]))
                return true;
            between.insert(llvm::pred_begin(between[at]), llvm::pred_end(between[at]));
        }
        return false;
    }

    static bool marks(const llvm::Instruction &instruction, llvm::Intrinsic::ID boundary,
                      const llvm::Value *variable)
    {
        return is_intrinsic(instruction, boundary) &&
               llvm::getUnderlyingObject(instruction.getOperand(1)) == variable;
    }

    // Whether this is a variable in memory of which each waiting warp would need its own.
    bool outlives_suspension(const llvm::Instruction &instruction) const
    {
        const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        if (!variable)
            return false;
        llvm::SmallSetVector<const llvm::Instruction *, 32> alive;
        for (const llvm::Instruction &candidate : llvm::instructions(function))
            if (marks(candidate, llvm::Intrinsic::lifetime_start, variable))
                alive.insert(&candidate);
        for (size_t at = 0; at < alive.size(); at++) {
            if (is_suspension(*alive[at]))
                return true;
            if (alive[at]->isTerminator())
                for (const llvm::BasicBlock *next : llvm::successors(alive[at]))
                    alive.insert(&next->front());
            else if (!marks(*alive[at], llvm::Intrinsic::lifetime_end, variable))
                alive.insert(alive[at]->getNextNode());
        }
        return alive.empty() || !variable->isStaticAlloca();
    }
};

} // namespace simt

#endif
