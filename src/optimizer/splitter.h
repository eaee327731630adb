// Cuts warp vectors into register-sized parts while they are still IR.
//
// The code generator would cut them too, but one basic block at a time and after the last pass that
// removes common or dead code. Here a uniform vector becomes one register instead of four or eight.
#ifndef SIMT_OPTIMIZER_SPLITTER_H
#define SIMT_OPTIMIZER_SPLITTER_H

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/ValueMap.h>

#include "ir.h"

namespace simt
{

class Splitter
{
  public:
    Splitter(llvm::Function &function, unsigned part_lanes)
        : function(function), part_lanes(part_lanes)
    {
    }

    // Leaves the whole vectors behind as dead code.
    void run()
    {
        const llvm::SmallVector<llvm::Instruction *> all = instructions_of(function);
        for (llvm::Instruction *instruction : all)
            visit(*instruction);
        for (llvm::Instruction *instruction : all)
            if (auto *phi = llvm::dyn_cast<llvm::PHINode>(instruction); phi && is_warp_vector(phi))
                connect(*phi);
        for (llvm::Instruction *instruction : replaced)
            instruction->eraseFromParent();
    }

    unsigned part_count() const
    {
        return warp_lanes / part_lanes;
    }

    // Which part of its warp vector a value is, if it is one.
    std::optional<unsigned> part_number(const llvm::Value *value) const
    {
        const auto found = numbers.find(value);
        return found == numbers.end() ? std::nullopt : std::optional(found->second);
    }

  private:
    using Parts = llvm::SmallVector<llvm::Value *, 8>;

    llvm::Function &function;
    const unsigned part_lanes;
    llvm::DenseMap<llvm::Value *, Parts> parts;
    llvm::ValueMap<const llvm::Value *, unsigned> numbers;
    llvm::SmallVector<llvm::Instruction *> replaced;

    llvm::Type *part_type(const llvm::Value *vector) const
    {
        return llvm::FixedVectorType::get(vector->getType()->getScalarType(), part_lanes);
    }

    llvm::Value *part_of(llvm::Value *vector, unsigned part, llvm::IRBuilder<> &builder) const
    {
        if (const auto found = parts.find(vector); found != parts.end())
            return found->second[part];
        return builder.CreateShuffleVector(
            vector, llvm::createSequentialMask(part * part_lanes, part_lanes, 0));
    }

    void visit(llvm::Instruction &instruction)
    {
        llvm::IRBuilder<> builder(&instruction);
        auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
        auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction);
        if (can_split(instruction)) {
            Parts made;
            for (unsigned part = 0; part < part_count(); part++) {
                made.push_back(make_part(instruction, part, builder));
                numbers.insert({made.back(), part});
            }
            if (store)
                replaced.push_back(store);
            else
                parts[&instruction] = made;
        } else if (llvm::isa<llvm::BitCastInst>(instruction) &&
                   instruction.getType()->isIntegerTy(warp_lanes) &&
                   is_warp_vector(instruction.getOperand(0))) {
            for (llvm::User *user : instruction.users())
                test_parts_together(*user, instruction.getOperand(0));
            instruction.replaceAllUsesWith(bits_of(instruction.getOperand(0), builder));
        } else if (shuffle && lane_count(shuffle) == part_lanes &&
                   is_warp_vector(shuffle->getOperand(0))) {
            shuffle->replaceAllUsesWith(gather(*shuffle, 0, builder));
        } else {
            // Joined beside their user, the parts come apart again at no cost.
            for (llvm::Use &operand : instruction.operands())
                if (const auto found = parts.find(operand); found != parts.end())
                    operand.set(llvm::concatenateVectors(builder, found->second));
        }
    }

    // Whether no lane is on, or all are, can be read from one register instead of from each.
    void test_parts_together(llvm::User &user, llvm::Value *booleans) const
    {
        auto *test = llvm::dyn_cast<llvm::ICmpInst>(&user);
        const auto *bits = test ? llvm::dyn_cast<llvm::ConstantInt>(test->getOperand(1)) : nullptr;
        if (!bits || !test->isEquality() || !(bits->isZero() || bits->isMinusOne()))
            return;
        llvm::IRBuilder<> builder(test);
        llvm::Value *merged = part_of(booleans, 0, builder);
        for (unsigned part = 1; part < part_count(); part++)
            merged =
                builder.CreateBinOp(bits->isZero() ? llvm::Instruction::Or : llvm::Instruction::And,
                                    merged, part_of(booleans, part, builder));
        llvm::IntegerType *type = builder.getIntNTy(part_lanes);
        test->replaceAllUsesWith(
            builder.CreateICmp(test->getPredicate(), builder.CreateBitCast(merged, type),
                               llvm::ConstantInt::getSigned(type, bits->getSExtValue())));
    }

    llvm::Value *bits_of(llvm::Value *booleans, llvm::IRBuilder<> &builder) const
    {
        llvm::Value *bits = builder.getInt32(0);
        for (unsigned part = 0; part < part_count(); part++) {
            llvm::Value *own = builder.CreateBitCast(part_of(booleans, part, builder),
                                                     builder.getIntNTy(part_lanes));
            bits = builder.CreateOr(builder.CreateShl(builder.CreateZExt(own, bits->getType()),
                                                      uint64_t{part} * part_lanes),
                                    bits);
        }
        return bits;
    }

    static bool can_split(const llvm::Instruction &instruction)
    {
        const auto in_whole_bytes = [](const llvm::Value *vector) {
            return is_warp_vector(vector) && vector->getType()->getScalarSizeInBits() % 8 == 0;
        };
        if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
            return store->isSimple() && in_whole_bytes(store->getValueOperand());
        if (const auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
            return load->isSimple() && in_whole_bytes(load);
        if (llvm::isa<llvm::InsertElementInst>(instruction))
            return is_warp_vector(&instruction) &&
                   llvm::isa<llvm::ConstantInt>(instruction.getOperand(2));
        return is_warp_vector(&instruction) &&
               (is_lanewise(instruction) || is_lanewise_intrinsic(instruction) ||
                llvm::isa<llvm::PHINode, llvm::ShuffleVectorInst, llvm::UnaryOperator,
                          llvm::FreezeInst>(instruction));
    }

    llvm::Value *make_part(llvm::Instruction &whole, unsigned part,
                           llvm::IRBuilder<> &builder) const
    {
        if (auto *insertion = llvm::dyn_cast<llvm::InsertElementInst>(&whole)) {
            const uint64_t lane =
                llvm::cast<llvm::ConstantInt>(whole.getOperand(2))->getZExtValue();
            llvm::Value *before = part_of(whole.getOperand(0), part, builder);
            return lane / part_lanes == part
                       ? builder.CreateInsertElement(before, insertion->getOperand(1),
                                                     lane % part_lanes)
                       : before;
        }
        if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&whole))
            return gather(*shuffle, part * part_lanes, builder);
        if (llvm::isa<llvm::PHINode>(whole))
            return builder.CreatePHI(part_type(&whole), whole.getNumOperands());
        if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(whole))
            return make_access(whole, part, builder);

        auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&whole);
        llvm::SmallVector<llvm::Value *> operands;
        for (llvm::Value *operand : call ? call->args() : whole.operands())
            operands.push_back(is_warp_vector(operand) ? part_of(operand, part, builder) : operand);
        if (call)
            return builder.CreateIntrinsic(call->getIntrinsicID(), {part_type(&whole)}, operands,
                                           llvm::isa<llvm::FPMathOperator>(whole) ? &whole
                                                                                  : nullptr);
        llvm::Instruction *copy = whole.clone();
        copy->mutateType(part_type(&whole));
        for (unsigned at = 0; at < operands.size(); at++)
            copy->setOperand(at, operands[at]);
        return builder.Insert(copy);
    }

    llvm::Value *make_access(llvm::Instruction &whole, unsigned part,
                             llvm::IRBuilder<> &builder) const
    {
        auto *store = llvm::dyn_cast<llvm::StoreInst>(&whole);
        llvm::Type *type = part_type(store ? store->getValueOperand() : &whole);
        llvm::Value *first = builder.CreatePointerCast(llvm::getLoadStorePointerOperand(&whole),
                                                       llvm::PointerType::getUnqual(type));
        llvm::Value *address = builder.CreateConstGEP1_32(type, first, part);
        const llvm::Align alignment =
            llvm::commonAlignment(llvm::getLoadStoreAlignment(&whole),
                                  uint64_t{part} * part_lanes * type->getScalarSizeInBits() / 8);
        if (store)
            return builder.CreateAlignedStore(part_of(store->getValueOperand(), part, builder),
                                              address, alignment);
        return builder.CreateAlignedLoad(type, address, alignment);
    }

    // Follows a lane back through shuffles, to a part if it ends in a warp vector.
    Lane trace(Lane lane) const
    {
        while (lane.index >= 0 && !llvm::isa<llvm::UndefValue>(lane.vector)) {
            if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(lane.vector)) {
                lane = source_of(*shuffle, lane.index);
            } else if (const auto found = parts.find(lane.vector); found != parts.end()) {
                lane = {found->second[lane.index / part_lanes],
                        static_cast<int>(lane.index % part_lanes)};
            } else {
                return lane;
            }
        }
        return {nullptr, -1};
    }

    // One part's worth of a shuffle's lanes, taken straight from where they come from.
    llvm::Value *gather(llvm::ShuffleVectorInst &shuffle, unsigned first,
                        llvm::IRBuilder<> &builder) const
    {
        llvm::SmallMapVector<llvm::Value *, llvm::SmallVector<int, 16>, 2> sources;
        for (unsigned at = 0; at < part_lanes; at++) {
            const Lane lane = trace({&shuffle, static_cast<int>(first + at)});
            if (lane.vector) {
                sources[lane.vector].resize(part_lanes, -1);
                sources[lane.vector][at] = lane.index;
            }
        }
        llvm::Value *result = llvm::UndefValue::get(part_type(&shuffle));
        for (auto &[source, mask] : sources) {
            const bool is_in_place = lane_count(source) == part_lanes &&
                                     mask == llvm::createSequentialMask(0, part_lanes, 0);
            llvm::Value *moved = is_in_place ? source : builder.CreateShuffleVector(source, mask);
            for (unsigned at = 0; at < part_lanes; at++)
                mask[at] = static_cast<int>(mask[at] < 0 ? at : at + part_lanes);
            result = source == sources.front().first
                         ? moved
                         : builder.CreateShuffleVector(result, moved, mask);
        }
        return result;
    }

    void connect(llvm::PHINode &phi) const
    {
        for (unsigned part = 0; part < part_count(); part++) {
            auto *made = llvm::cast<llvm::PHINode>(parts.lookup(&phi)[part]);
            for (llvm::BasicBlock *source : phi.blocks()) {
                llvm::IRBuilder<> builder(source->getTerminator());
                // A block that a phi lists twice must bring the same value both times.
                const int earlier = made->getBasicBlockIndex(source);
                made->addIncoming(
                    earlier >= 0 ? made->getIncomingValue(earlier)
                                 : part_of(phi.getIncomingValueForBlock(source), part, builder),
                    source);
            }
        }
    }
};

} // namespace simt

#endif
