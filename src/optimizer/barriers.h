// Turns a kernel's barriers into jumps, so that its warps take turns within one call.
//
// The runtime would give each waiting warp a fiber. This does the same with less: a slot that holds
// only the values that outlive a barrier, and a number that says where to go on. A kernel in which
// it cannot see every barrier, or whose warps carry arrays across one, keeps its fibers.
#ifndef SIMT_OPTIMIZER_BARRIERS_H
#define SIMT_OPTIMIZER_BARRIERS_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/InstIterator.h>

#include "suspensions.h"

namespace simt
{

class BarrierLowering
{
  public:
    // The function must be in simplified and closed (LCSSA) form.
    BarrierLowering(llvm::Function &function, const llvm::LoopInfo &loops)
        : function(function), suspensions(function, loops), builder(function.getContext())
    {
    }

    void run()
    {
        if (!suspensions.can_be_lowered())
            return;
        repeat_cheap_values();
        const llvm::SmallVector<llvm::Instruction *> saved = suspensions.surviving_values();
        llvm::SmallVector<llvm::Type *> fields;
        for (const llvm::Instruction *value : saved)
            fields.push_back(value->getType());
        llvm::StructType *slot_type = llvm::StructType::get(function.getContext(), fields);
        if (function.getParent()->getDataLayout().getTypeAllocSize(slot_type) > max_slot_bytes)
            return;

        make_variables(slot_type);
        for (unsigned field = 0; field < saved.size(); field++)
            keep_in_slot(*saved[field], slot_type, field);
        make_scheduler(slot_type);
    }

  private:
    // One for each warp of the largest block, and one more that finds no warp left to start.
    static constexpr unsigned max_slots = 33;
    static constexpr uint64_t max_slot_bytes = 4096;

    llvm::Function &function;
    const Suspensions suspensions;
    llvm::IRBuilder<> builder;

    llvm::AllocaInst *slots = nullptr;
    llvm::AllocaInst *places = nullptr;  // For each slot, the suspension at which it waits.
    llvm::AllocaInst *current = nullptr; // A slot's number.
    llvm::AllocaInst *own_slot = nullptr;
    // Sets of slots, as bits: those yet to run in this round, and those that wait in either way.
    llvm::AllocaInst *runnable = nullptr;
    llvm::AllocaInst *yielded = nullptr;
    llvm::AllocaInst *waiting = nullptr;
    llvm::AllocaInst *starting = nullptr; // Whether the block may still have warps to start.

    // The scheduler's own variables are volatile, so that they stay out of the kernel's registers.
    llvm::Value *get(llvm::AllocaInst *variable)
    {
        return builder.CreateLoad(variable->getAllocatedType(), variable, variable != own_slot);
    }

    llvm::BasicBlock *new_block()
    {
        return llvm::BasicBlock::Create(function.getContext(), "", &function);
    }

    // An address or a broadcast costs less to make again than to save and restore, and the code
    // generator can fold it into its user.
    void repeat_cheap_values()
    {
        const llvm::SmallVector<llvm::Instruction *> all = instructions_of(function);
        for (llvm::Instruction *value : llvm::reverse(all)) {
            const bool is_cheap =
                llvm::isa<llvm::GetElementPtrInst, llvm::CastInst, llvm::ShuffleVectorInst,
                          llvm::InsertElementInst>(value) ||
                (llvm::isa<llvm::BinaryOperator>(value) && value->getType()->isIntOrIntVectorTy() &&
                 !value->isIntDivRem());
            if (!is_cheap || llvm::count_if(value->operands(), [](const llvm::Value *operand) {
                                 return !llvm::isa<llvm::Constant>(operand);
                             }) > 1)
                continue;
            restore(*value, [&] { return builder.Insert(value->clone()); });
            if (value->use_empty())
                value->eraseFromParent();
        }
    }

    // Gives the uses that come after a suspension what `make` builds in their place.
    template <typename Make> void restore(llvm::Instruction &value, Make make)
    {
        llvm::DenseMap<llvm::Instruction *, llvm::Value *> made;
        for (llvm::Use &use : llvm::make_early_inc_range(value.uses())) {
            if (llvm::Instruction *place = suspensions.place_to_restore(use)) {
                builder.SetInsertPoint(place);
                llvm::Value *&restored = made[place];
                restored = restored ? restored : make();
                use.set(restored);
            }
        }
    }

    void make_variables(llvm::StructType *slot_type)
    {
        builder.SetInsertPoint(&function.getEntryBlock().front());
        const auto variable = [&](llvm::Value *initial) {
            llvm::AllocaInst *made = builder.CreateAlloca(initial->getType());
            builder.CreateStore(initial, made);
            return made;
        };
        slots = builder.CreateAlloca(slot_type, builder.getInt32(max_slots));
        places = builder.CreateAlloca(builder.getInt32Ty(), builder.getInt32(max_slots));
        own_slot = variable(slots);
        current = variable(builder.getInt64(0));
        runnable = variable(builder.getInt64(0));
        yielded = variable(builder.getInt64(0));
        waiting = variable(builder.getInt64(0));
        starting = variable(builder.getTrue());
    }

    void keep_in_slot(llvm::Instruction &value, llvm::StructType *slot_type, unsigned field)
    {
        const auto address = [&] {
            return builder.CreateStructGEP(slot_type, get(own_slot), field);
        };
        restore(value, [&] { return builder.CreateLoad(value.getType(), address()); });
        builder.SetInsertPoint(llvm::isa<llvm::PHINode>(value) ? value.getParent()->getFirstNonPHI()
                                                               : value.getNextNode());
        builder.CreateStore(&value, address());
    }

    void make_scheduler(llvm::StructType *slot_type)
    {
        llvm::BasicBlock *choose = new_block();
        for (llvm::BasicBlock &block : function) {
            if (auto *finish = llvm::dyn_cast_or_null<llvm::ReturnInst>(block.getTerminator())) {
                builder.SetInsertPoint(finish);
                builder.CreateStore(builder.getFalse(), starting);
                builder.CreateBr(choose);
                finish->eraseFromParent();
            }
        }
        llvm::SwitchInst *resume = make_choice(choose, slot_type);
        for (llvm::CallInst *call : suspensions.all())
            suspend(*call, choose, *resume);
    }

    // Picks the next slot: in this round, else a new one, else one that yielded, else the barrier
    // opens.
    llvm::SwitchInst *make_choice(llvm::BasicBlock *choose, llvm::StructType *slot_type)
    {
        llvm::BasicBlock *take = new_block();
        const auto branch_off = [&](llvm::Value *condition, llvm::BasicBlock *target) {
            llvm::BasicBlock *otherwise = new_block();
            builder.CreateCondBr(condition, target, otherwise);
            builder.SetInsertPoint(otherwise);
        };
        const auto enter = [&](llvm::Value *slot) {
            builder.CreateStore(slot, current);
            builder.CreateStore(builder.CreateGEP(slot_type, slots, slot), own_slot);
        };
        llvm::BasicBlock *begin_another = new_block();
        builder.SetInsertPoint(choose);
        branch_off(builder.CreateIsNotNull(get(runnable)), take);
        branch_off(get(starting), begin_another);
        for (llvm::AllocaInst *next_round : {yielded, waiting}) {
            llvm::Value *released = get(next_round);
            builder.CreateStore(released, runnable);
            builder.CreateStore(builder.getInt64(0), next_round);
            branch_off(builder.CreateIsNotNull(released), take);
        }
        builder.CreateRetVoid();

        builder.SetInsertPoint(begin_another);
        enter(builder.CreateAdd(get(current), builder.getInt64(1)));
        builder.CreateBr(suspensions.start());

        llvm::BasicBlock *nowhere = new_block();
        llvm::IRBuilder<>(nowhere).CreateUnreachable();
        builder.SetInsertPoint(take);
        llvm::Value *left = get(runnable);
        builder.CreateStore(builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1))),
                            runnable);
        enter(builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, left, builder.getTrue()));
        return builder.CreateSwitch(builder.CreateLoad(builder.getInt32Ty(), own_place()), nowhere);
    }

    llvm::Value *own_place()
    {
        return builder.CreateGEP(builder.getInt32Ty(), places, get(current));
    }

    // A yield still calls the runtime, which watches for endless polling. By the time that it is
    // resumed all warps have started, so the runtime finds none to give a fiber.
    void suspend(llvm::CallInst &call, llvm::BasicBlock *choose, llvm::SwitchInst &resume)
    {
        llvm::BasicBlock *before = call.getParent();
        llvm::BasicBlock *after = before->splitBasicBlock(&call);
        llvm::ConstantInt *place = builder.getInt32(resume.getNumCases());
        resume.addCase(place, after);
        before->getTerminator()->setSuccessor(0, choose);

        builder.SetInsertPoint(before->getTerminator());
        llvm::AllocaInst *set = is_barrier(call) ? waiting : yielded;
        builder.CreateStore(place, own_place());
        builder.CreateStore(
            builder.CreateOr(get(set), builder.CreateShl(builder.getInt64(1), get(current))), set);
        if (is_barrier(call))
            call.eraseFromParent();
    }
};

} // namespace simt

#endif
