// Turns a kernel's suspensions into jumps, so that its warps take turns within one call.
//
// The runtime would give each waiting warp a fiber. This does the same with less: a slot for each
// warp, visited round after round. Since every warp runs to its next barrier before any has another
// turn, a barrier needs no count. A kernel in which some barrier is out of sight, or whose warps
// carry arrays across one, keeps its fibers.
#ifndef SIMT_OPTIMIZER_TURNS_H
#define SIMT_OPTIMIZER_TURNS_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "pairs.h"

namespace simt
{

class Turns
{
  public:
    // The function must be in simplified and closed (LCSSA) form.
    Turns(llvm::Function &function, const llvm::LoopInfo &loops)
        : function(function), suspensions(function, loops), slots(function, suspensions),
          builder(function.getContext())
    {
    }

    // `registers` is how many a warp may fill for two warps to run at once.
    void run(int registers)
    {
        if (!suspensions.can_be_lowered() || !slots.fill())
            return;
        const llvm::SmallVector<Departure> departures = find_departures();
        make_flags();
        make_places(departures, registers);
        for (const Departure &departure : departures)
            depart(departure);
        for (llvm::CallInst *call : suspensions.all())
            if (!is_poll(*call))
                call->eraseFromParent();
    }

  private:
    // Where a slot's turn begins. The suspensions follow, in order.
    enum Place : unsigned { unstarted, exited, past_the_last, first_suspension };

    // A jump that ends a warp's turn.
    struct Departure {
        llvm::Instruction *jump;
        unsigned place;
        // Where that turn may have begun, and so probably the next warp's.
        llvm::SmallVector<unsigned> origins;
    };

    llvm::Function &function;
    const Suspensions suspensions;
    Slots slots;
    llvm::IRBuilder<> builder;

    llvm::SmallVector<llvm::BasicBlock *> places;
    llvm::BasicBlock *dispatch = nullptr;
    // Flags, volatile so that they stay out of the kernel's registers.
    llvm::AllocaInst *waiting = nullptr; // Some warp is at a barrier.
    llvm::AllocaInst *yielded = nullptr; // Some warp has stopped short of one in this round.
    llvm::AllocaInst *closed = nullptr;  // One did in the last round, so none may pass in this.

    llvm::Value *get(llvm::AllocaInst *flag)
    {
        return builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), flag, true));
    }

    void set(llvm::AllocaInst *flag, bool value)
    {
        builder.CreateStore(builder.getInt8(value), flag, true);
    }

    llvm::BasicBlock *new_block()
    {
        return llvm::BasicBlock::Create(function.getContext(), "", &function);
    }

    // Goes on in a new block if the condition does not hold.
    void branch_off(llvm::Value *condition, llvm::BasicBlock *target,
                    llvm::MDNode *weights = nullptr)
    {
        llvm::BasicBlock *otherwise = new_block();
        builder.CreateCondBr(condition, target, otherwise, weights);
        builder.SetInsertPoint(otherwise);
    }

    llvm::SmallVector<Departure> find_departures() const
    {
        llvm::SmallVector<Departure> found = {
            {llvm::SplitEdge(suspensions.end(), suspensions.start())->getTerminator(), exited, {}}};
        for (const auto &call : llvm::enumerate(suspensions.all()))
            found.push_back({call.value()->getParent()->getSinglePredecessor()->getTerminator(),
                             first_suspension + static_cast<unsigned>(call.index()),
                             {}});
        for (Departure &departure : found)
            departure.origins = nearest_origins(departure.jump->getParent());
        return found;
    }

    llvm::SmallVector<unsigned> nearest_origins(llvm::BasicBlock *last) const
    {
        constexpr size_t max_guesses = 2;
        llvm::SmallVector<unsigned> origins;
        Blocks before;
        before.insert(last);
        for (size_t at = 0; at < before.size() && origins.size() < max_guesses; at++) {
            const auto *call = llvm::find(suspensions.all(), &before[at]->front());
            if (before[at] == suspensions.start())
                origins.push_back(unstarted);
            else if (call == suspensions.all().end() || is_poll(**call))
                before.insert(llvm::pred_begin(before[at]), llvm::pred_end(before[at]));
            else
                origins.push_back(first_suspension + (call - suspensions.all().begin()));
        }
        return origins;
    }

    void make_flags()
    {
        builder.SetInsertPoint(&function.getEntryBlock().front());
        for (llvm::AllocaInst **flag : {&waiting, &yielded, &closed}) {
            *flag = builder.CreateAlloca(builder.getInt8Ty());
            set(*flag, false);
        }
    }

    void make_places(llvm::ArrayRef<Departure> departures, int registers)
    {
        places = {suspensions.start(), new_block(), new_block()};
        dispatch = new_block();
        builder.SetInsertPoint(&places[unstarted]->front());
        builder.CreateStore(builder.getInt32(unstarted), slots.place(builder, 1));
        builder.SetInsertPoint(places[exited]);
        slots.advance(builder);
        builder.CreateBr(dispatch);
        end_round();

        const bool has_yields =
            !llvm::all_of(llvm::make_pointee_range(suspensions.all()), is_barrier);
        for (llvm::CallInst *call : suspensions.all()) {
            const unsigned place = places.size();
            places.push_back(new_block());
            builder.SetInsertPoint(places.back());
            if (has_yields && is_barrier(*call))
                branch_off(get(closed), places[exited], rarely(function.getContext()));
            for (const Departure &departure : departures)
                if (is_barrier(*call) && departure.jump->getParent() == call->getParent())
                    offer_pairing(*call, place, departure, registers);
            builder.CreateBr(call->getParent());
        }

        llvm::BasicBlock *nowhere = new_block();
        llvm::IRBuilder<>(nowhere).CreateUnreachable();
        builder.SetInsertPoint(dispatch);
        llvm::SwitchInst *choice = builder.CreateSwitch(
            builder.CreateLoad(builder.getInt32Ty(), slots.place(builder)), nowhere);
        for (unsigned place = 0; place < places.size(); place++)
            choice->addCase(builder.getInt32(place), places[place]);
    }

    // For a turn that is a single block, if the next warp is at the same place.
    void offer_pairing(llvm::CallInst &barrier, unsigned place, const Departure &departure,
                       int registers)
    {
        const Order stretch(llvm::make_pointer_range(
            llvm::make_range(std::next(barrier.getIterator()), departure.jump->getIterator())));
        if (!can_be_paired(stretch, slots) || !gains_by_pairing(stretch, registers))
            return;
        llvm::IRBuilder<> paired(new_block());
        branch_off(
            builder.CreateICmpEQ(builder.CreateLoad(builder.getInt32Ty(), slots.place(builder, 1)),
                                 builder.getInt32(place)),
            paired.GetInsertBlock(), usually(function.getContext()));
        write_pair(stretch, slots, paired);
        paired.CreateStore(paired.getInt32(departure.place), slots.place(paired));
        slots.advance(paired);
        paired.CreateBr(barrier.getParent()->splitBasicBlock(departure.jump));
    }

    // Where the kernel finds no warp left to start, the first round ends.
    void end_round()
    {
        for (llvm::BasicBlock &block : function) {
            if (auto *finish = llvm::dyn_cast_or_null<llvm::ReturnInst>(block.getTerminator())) {
                builder.SetInsertPoint(finish);
                builder.CreateStore(builder.getInt32(past_the_last), slots.place(builder));
                builder.CreateBr(places[past_the_last]);
                finish->eraseFromParent();
            }
        }
        llvm::BasicBlock *catch_up = new_block();
        llvm::BasicBlock *open = new_block();
        builder.SetInsertPoint(places[past_the_last]);
        slots.rewind(builder);
        branch_off(get(yielded), catch_up);
        branch_off(get(waiting), open);
        builder.CreateRetVoid();
        for (llvm::BasicBlock *next_round : {catch_up, open}) {
            builder.SetInsertPoint(next_round);
            set(next_round == open ? waiting : yielded, false);
            set(closed, next_round != open);
            builder.CreateBr(dispatch);
        }
    }

    // A poll still calls the runtime, which watches for endless polling. By the time that it is
    // resumed all warps have started, so the runtime finds none to give a fiber.
    void depart(const Departure &departure)
    {
        builder.SetInsertPoint(departure.jump);
        builder.CreateStore(builder.getInt32(departure.place), slots.place(builder));
        if (departure.place != exited)
            set(is_barrier(departure.jump->getSuccessor(0)->front()) ? waiting : yielded, true);
        slots.advance(builder);
        // A direct branch costs less than the dispatcher's indirect one, and is better predicted.
        for (const unsigned origin : departure.origins) {
            llvm::BasicBlock *otherwise = builder.GetInsertBlock()->splitBasicBlock(departure.jump);
            llvm::Instruction *onward = otherwise->getSinglePredecessor()->getTerminator();
            builder.SetInsertPoint(onward);
            llvm::Value *place = builder.CreateLoad(builder.getInt32Ty(), slots.place(builder));
            builder.CreateCondBr(builder.CreateICmpNE(place, builder.getInt32(origin)), otherwise,
                                 places[origin], rarely(function.getContext()));
            onward->eraseFromParent();
            builder.SetInsertPoint(departure.jump);
        }
        departure.jump->setSuccessor(0, dispatch);
    }
};

} // namespace simt

#endif
