// Gives each warp of a block a slot, which holds the values that outlive its suspensions.
#ifndef SIMT_OPTIMIZER_SLOTS_H
#define SIMT_OPTIMIZER_SLOTS_H

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "packing.h"
#include "suspensions.h"

namespace simt
{

class Slots
{
  public:
    Slots(llvm::Function &function, const Suspensions &suspensions)
        : function(function), suspensions(suspensions), builder(function.getContext())
    {
    }

    // Fails if the warps carry too much. The function is then still correct.
    bool fill()
    {
        repeat_cheap_values();
        Variables variables = Packing(function, save_survivors()).run();
        // Vectors first leaves little padding.
        std::partition(variables.begin(), variables.end(), [](const llvm::AllocaInst *variable) {
            return variable->getAllocatedType()->isVectorTy();
        });
        llvm::SmallVector<llvm::Type *> fields;
        for (const llvm::AllocaInst *variable : variables)
            fields.push_back(variable->getAllocatedType());
        fields.push_back(builder.getInt32Ty());
        type = llvm::StructType::create(fields, "simt.slot");
        if (function.getParent()->getDataLayout().getTypeAllocSize(type) > max_slot_bytes)
            return false;

        builder.SetInsertPoint(&function.getEntryBlock().front());
        slots = builder.CreateAlloca(type, builder.getInt32(max_slots));
        current = builder.CreateAlloca(slots->getType());
        rewind(builder);
        for (unsigned field = 0; field < variables.size(); field++)
            move_to_slot(*variables[field], field);
        // A fiber's guard is far larger, so no call need touch the slots page by page.
        function.addFnAttr("stack-probe-size", std::to_string(2 * max_slots * max_slot_bytes));
        return true;
    }

    void rewind(llvm::IRBuilder<> &at) const
    {
        at.CreateStore(slots, current);
    }

    void advance(llvm::IRBuilder<> &at) const
    {
        at.CreateStore(address(at, 1), current);
    }

    // Of the current warp's slot, or of one after it.
    llvm::Value *address(llvm::IRBuilder<> &at, unsigned ahead) const
    {
        llvm::Value *slot = at.CreateLoad(current->getAllocatedType(), current);
        return ahead ? at.CreateConstGEP1_32(type, slot, ahead) : slot;
    }

    bool reads_current(const llvm::Instruction &instruction) const
    {
        return llvm::getLoadStorePointerOperand(&instruction) == current;
    }

    bool is_written_by(const llvm::Instruction &instruction) const
    {
        const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
        const auto *slot = store ? llvm::dyn_cast<llvm::Instruction>(
                                       llvm::getUnderlyingObject(store->getPointerOperand()))
                                 : nullptr;
        return slot && reads_current(*slot);
    }

    // The field that says where a warp goes on.
    llvm::Value *place(llvm::IRBuilder<> &at, unsigned ahead = 0) const
    {
        return at.CreateStructGEP(type, address(at, ahead), type->getNumElements() - 1);
    }

  private:
    // The largest block's warps, the turn that finds none left to start, and the place after that.
    static constexpr unsigned max_slots = 34;
    static constexpr uint64_t max_slot_bytes = 4096;

    llvm::Function &function;
    const Suspensions &suspensions;
    llvm::IRBuilder<> builder;

    llvm::StructType *type = nullptr;
    llvm::AllocaInst *slots = nullptr;
    llvm::AllocaInst *current = nullptr;

    // An address, a broadcast or a comparison costs less to make again than to save and restore,
    // and the code generator can fold it into its user.
    void repeat_cheap_values()
    {
        const llvm::SmallVector<llvm::Instruction *> all = instructions_of(function);
        for (llvm::Instruction *value : llvm::reverse(all)) {
            const bool is_cheap =
                llvm::isa<llvm::GetElementPtrInst, llvm::CastInst, llvm::ShuffleVectorInst,
                          llvm::InsertElementInst, llvm::CmpInst>(value) ||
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

    // In the block of `last`, and no later than that.
    static llvm::Instruction *first_use(const llvm::Value &value, llvm::Instruction &last)
    {
        return &*std::find_if(last.getParent()->getFirstInsertionPt(), last.getIterator(),
                              [&](const llvm::Instruction &user) {
                                  return llvm::is_contained(user.operands(), &value);
                              });
    }

    // Gives the uses that come after a suspension what `make` builds in their place.
    template <typename Make> void restore(llvm::Instruction &value, Make make)
    {
        llvm::DenseMap<llvm::BasicBlock *, llvm::Instruction *> firsts;
        llvm::DenseMap<llvm::Instruction *, llvm::Value *> made;
        for (llvm::Use &use : llvm::make_early_inc_range(value.uses())) {
            if (llvm::Instruction *place = suspensions.place_to_restore(use)) {
                // A vector is better read again than kept in a register. A scalar serves a block.
                if (!value.getType()->isVectorTy())
                    place = firsts.try_emplace(place->getParent(), first_use(value, *place))
                                .first->second;
                builder.SetInsertPoint(place);
                llvm::Value *&restored = made[place];
                restored = restored ? restored : make();
                use.set(restored);
            }
        }
    }

    // A phi of saved values is stored on its edges, where that may prove to change nothing.
    bool merges_survivors(const llvm::Instruction &value) const
    {
        return llvm::isa<llvm::PHINode>(value) &&
               llvm::any_of(value.operands(), [&](const llvm::Use &incoming) {
                   return llvm::isa<llvm::Instruction>(incoming) &&
                          suspensions.place_to_restore(incoming);
               });
    }

    static void split_edges_into(llvm::BasicBlock &block)
    {
        for (llvm::BasicBlock *source : Blocks(llvm::pred_begin(&block), llvm::pred_end(&block)))
            if (!source->getSingleSuccessor())
                llvm::SplitBlockPredecessors(&block, source, "");
    }

    // Gives each value that outlives a suspension a variable, from which its later uses read it.
    Variables save_survivors()
    {
        const llvm::SmallVector<llvm::Instruction *> values = suspensions.surviving_values();
        Instructions merges;
        for (llvm::Instruction *value : values) {
            if (merges_survivors(*value)) {
                merges.insert(value);
                split_edges_into(*value->getParent());
            }
        }
        Variables variables;
        for (llvm::Instruction *value : values) {
            builder.SetInsertPoint(&function.getEntryBlock().front());
            variables.push_back(builder.CreateAlloca(value->getType()));
            restore(*value, [&] { return builder.CreateLoad(value->getType(), variables.back()); });
        }
        // Only now, so that on an edge all loads come before any store.
        for (const auto &[value, variable] : llvm::zip(values, variables)) {
            if (merges.contains(value))
                for (llvm::Use &incoming : value->operands())
                    llvm::IRBuilder<>(place_of(incoming)).CreateStore(incoming, variable);
            else
                llvm::IRBuilder<>(llvm::isa<llvm::PHINode>(value)
                                      ? value->getParent()->getFirstNonPHI()
                                      : value->getNextNode())
                    .CreateStore(value, variable);
        }
        return variables;
    }

    void move_to_slot(llvm::AllocaInst &variable, unsigned field)
    {
        for (llvm::Use &use : llvm::make_early_inc_range(variable.uses())) {
            builder.SetInsertPoint(place_of(use));
            use.set(builder.CreateStructGEP(type, address(builder, 0), field));
        }
        variable.eraseFromParent();
    }
};

} // namespace simt

#endif
