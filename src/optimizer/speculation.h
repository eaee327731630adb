// Speeds a kernel up for the warps that no bounds check divides, which is nearly all.
//
// A scalar test decides each condition on indices for the whole warp, so that masks are constants,
// and a clamp or a division is taken to keep its index's pattern. A warp for which a test fails
// takes a detour through a copy of the code as it was.
#ifndef SIMT_OPTIMIZER_SPECULATION_H
#define SIMT_OPTIMIZER_SPECULATION_H

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <variant>

#include "copies.h"
#include "detours.h"
#include "full_steps.h"
#include "hopes.h"
#include "markers.h"

namespace simt
{

class Speculation
{
  public:
    // `warps` is the loop over a block's warps.
    Speculation(llvm::Loop &warps, llvm::LoopInfo &loops)
        : function(*warps.getHeader()->getParent()), warps(warps), loops(loops)
    {
    }

    bool run()
    {
        find_guards();
        if (guards.empty())
            return false;
        llvm::SmallVector<llvm::Instruction *> guarded;
        for (const Guard &guard : guards) {
            llvm::SplitBlock(guard.value->getParent(), guard.value, no_dominators, &loops);
            guarded.push_back(guard.value);
        }
        const Copies slow(find_detours(guarded, warps).getArrayRef());
        slow_blocks = slow.blocks();
        for (Guard &guard : guards)
            branch(guard, slow.of(guard.value->getParent()));
        slow.merge_values();
        for (const Guard &guard : guards)
            if (guard.hope)
                guard.value->replaceAllUsesWith(
                    std::visit([](const auto &hope) { return hope.shortcut(); }, *guard.hope));

        const Patterns patterns(function);
        ScalarLanes scalars(patterns);
        for (const Guard &guard : guards)
            test(guard, patterns, scalars);
        for (llvm::Instruction *instruction : instructions_of(function))
            if (slow_blocks.contains(instruction->getParent()))
                set_apart(*instruction, scalars);
        for (const Guard &guard : guards)
            if (!guard.hope)
                make_mask_constant(guard);
        return true;
    }

  private:
    // A kernel with more is left as it is, to bound the time to compile it.
    static constexpr size_t max_guards = 64;
    static constexpr llvm::DominatorTree *no_dominators = nullptr;

    using AnyHope = std::variant<Hope, FullStep>;

    struct Guard {
        llvm::Instruction *value; // A condition marker, unless there is a hope.
        std::optional<AnyHope> hope;
        // The branches that lead on if the condition holds in all lanes, and else if in none.
        llvm::BranchInst *unless_all = nullptr;
        llvm::BranchInst *unless_none = nullptr;
    };

    llvm::Function &function;
    llvm::Loop &warps;
    llvm::LoopInfo &loops;
    std::vector<Guard> guards;
    Blocks slow_blocks;

    void find_guards()
    {
        const Patterns hoped(
            function, [](const Patterns &patterns, llvm::Instruction &instruction) {
                const MaybePattern pattern = Hope::comes_true(patterns, instruction);
                return pattern ? pattern : FullStep::comes_true(patterns, instruction);
            });
        ScalarLanes scalars(hoped);
        const Uniformity uniformity(hoped, scalars);
        for (llvm::BasicBlock *block : warps.blocks()) {
            for (llvm::Instruction &instruction : *block) {
                std::optional<AnyHope> hope = Hope::of(hoped, instruction);
                if (!hope)
                    hope = FullStep::of(hoped, instruction);
                if (hope || (calls(instruction, condition_marker) &&
                             uniformity.can_judge(instruction.getOperand(0))))
                    guards.push_back({&instruction, hope});
            }
        }
        if (guards.size() > max_guards)
            guards.clear();
    }

    // The conditions are filled in once the code has its final shape.
    void branch(Guard &guard, llvm::BasicBlock *detour)
    {
        llvm::LLVMContext &context = function.getContext();
        llvm::BasicBlock *onward = guard.value->getParent();
        llvm::BasicBlock *before = onward->getSinglePredecessor();
        llvm::BasicBlock *leave = llvm::BasicBlock::Create(context, "", &function);
        llvm::IRBuilder<>(leave).CreateBr(detour);
        slow_blocks.insert(leave);

        llvm::BasicBlock *otherwise = llvm::BasicBlock::Create(context, "", &function);
        llvm::Value *later = llvm::ConstantInt::getFalse(context);
        guard.unless_none =
            llvm::IRBuilder<>(otherwise).CreateCondBr(later, onward, leave, usually(context));

        before->getTerminator()->eraseFromParent();
        guard.unless_all = llvm::IRBuilder<>(before).CreateCondBr(
            later, onward, otherwise, guard.hope ? usually(context) : nullptr);
    }

    static void test(const Guard &guard, const Patterns &patterns, ScalarLanes &scalars)
    {
        llvm::IRBuilder<> builder(guard.unless_all);
        const auto comes_true = [&](const auto &hope) {
            return hope.test(patterns, scalars, builder);
        };
        const Verdict verdict =
            guard.hope ? Verdict{std::visit(comes_true, *guard.hope), builder.getFalse()}
                       : Uniformity(patterns, scalars).judge(guard.value->getOperand(0), builder);
        guard.unless_all->setCondition(verdict.all);
        guard.unless_none->setCondition(verdict.none);
    }

    // A detour makes its index vectors afresh, so that the fast code need not keep them for it.
    void set_apart(llvm::Instruction &instruction, ScalarLanes &scalars) const
    {
        if (is_gather(instruction))
            llvm::cast<llvm::CallInst>(instruction).addFnAttr(llvm::Attribute::Cold);
        for (llvm::Use &operand : instruction.operands())
            if (auto *source = llvm::dyn_cast<llvm::Instruction>(operand);
                source && !slow_blocks.contains(source->getParent()))
                operand.set(convert_operand(operand, [&](llvm::IRBuilder<> &builder) {
                    return scalars.rebuild(operand, builder);
                }));
    }

    // Each outcome gets its own copy of the block, and so of the branch on the mask that ends it.
    static void make_mask_constant(const Guard &guard)
    {
        const Copies empty(guard.value->getParent());
        empty.divert(*guard.unless_none);
        empty.merge_values();
        llvm::Type *bits = guard.value->getType();
        empty.of(guard.value)->replaceAllUsesWith(llvm::Constant::getNullValue(bits));
        guard.value->replaceAllUsesWith(llvm::Constant::getAllOnesValue(bits));
    }
};

} // namespace simt

#endif
