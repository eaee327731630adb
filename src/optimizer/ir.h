// Small questions about IR that several passes ask.
#ifndef SIMT_OPTIMIZER_IR_H
#define SIMT_OPTIMIZER_IR_H

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "pattern.h"

namespace simt
{

constexpr int64_t page_bytes = 4096;

using Blocks = llvm::SmallSetVector<llvm::BasicBlock *, 32>;
using Instructions = llvm::SmallSetVector<llvm::Instruction *, 32>;

// Turns 32 booleans into bits. It stays a call, unlike the cast that it stands for, so that each
// condition of the kernel can still be told apart.
constexpr const char *condition_marker = "simt.condition";

// Stands for the answer to simt_may_sweep until that is known.
constexpr const char *sweep_marker = "simt.sweep";

// Stands for the answer to simt_rows_adjoin until the index has a pattern, or never will.
constexpr const char *adjoining_marker = "simt.adjoining";

// Stand for an access that may yet prove to have a pattern.
constexpr const char *fixed_load_marker = "simt.fixed.load";
constexpr const char *fixed_store_marker = "simt.fixed.store";

constexpr const char *prefetch_marker = "simt.prefetch";

// Stands beside an atomic of the headers, with its array. One in shared memory looks like any other
// load and store.
constexpr const char *atomic_marker = "simt.atomic";

inline llvm::Type *warp_of(llvm::Type *element)
{
    return llvm::FixedVectorType::get(element, warp_lanes);
}

inline bool is_warp_vector(const llvm::Value *value)
{
    const auto *type = llvm::dyn_cast<llvm::FixedVectorType>(value->getType());
    return type && type->getNumElements() == warp_lanes && !type->isPtrOrPtrVectorTy() &&
           type->getScalarSizeInBits() <= 64;
}

inline unsigned lane_count(const llvm::Value *vector)
{
    return llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements();
}

// One lane of a vector. Its index is negative if it is undefined.
struct Lane {
    llvm::Value *vector;
    int index;
};

inline Lane source_of(llvm::ShuffleVectorInst &shuffle, int lane)
{
    const int from = shuffle.getMaskValue(static_cast<unsigned>(lane));
    const int count = static_cast<int>(lane_count(shuffle.getOperand(0)));
    return {shuffle.getOperand(from >= count ? 1 : 0), from >= count ? from - count : from};
}

// Whether each lane of the result follows from the same lane of the operands alone.
inline bool is_lanewise(const llvm::Instruction &instruction)
{
    if (llvm::isa<llvm::CastInst>(instruction))
        return is_warp_vector(instruction.getOperand(0));
    return llvm::isa<llvm::BinaryOperator, llvm::CmpInst, llvm::SelectInst>(instruction);
}

inline bool is_lanewise_intrinsic(const llvm::Instruction &instruction)
{
    namespace id = llvm::Intrinsic;
    static const id::ID known[] = {id::abs,  id::smin, id::smax, id::umin,   id::umax,
                                   id::fshl, id::fshr, id::fabs, id::fmuladd};
    const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return call && llvm::is_contained(known, call->getIntrinsicID());
}

// The weights of a branch that is nearly always taken, and of one that is seldom.
inline llvm::MDNode *usually(llvm::LLVMContext &context)
{
    return llvm::MDBuilder(context).createBranchWeights(20, 1);
}

inline llvm::MDNode *rarely(llvm::LLVMContext &context)
{
    return llvm::MDBuilder(context).createBranchWeights(1, 20);
}

// The instructions that can be reached, each after those that it depends on, as they are now.
inline llvm::SmallVector<llvm::Instruction *> instructions_of(llvm::Function &function)
{
    llvm::SmallVector<llvm::Instruction *> all;
    for (llvm::BasicBlock *block : llvm::ReversePostOrderTraversal<llvm::Function *>(&function))
        llvm::append_range(all, llvm::make_pointer_range(*block));
    return all;
}

inline bool calls(const llvm::Value &value, llvm::StringRef name)
{
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&value);
    return call && call->getCalledFunction() && call->getCalledFunction()->getName() == name;
}

inline bool calls_any(const llvm::Value &value, std::initializer_list<llvm::StringRef> names)
{
    return llvm::any_of(names, [&](llvm::StringRef name) { return calls(value, name); });
}

// As they are now, so that the caller may erase them.
inline llvm::SmallVector<llvm::Instruction *> calls_in(llvm::Function &function,
                                                       llvm::StringRef name)
{
    llvm::SmallVector<llvm::Instruction *> found;
    for (llvm::Instruction &instruction : llvm::instructions(function))
        if (calls(instruction, name))
            found.push_back(&instruction);
    return found;
}

// Removes the calls of a marker, and tells whether there were any. One with a result needs an
// answer.
inline bool drop_markers(llvm::Function &function, llvm::StringRef name,
                         llvm::Value *answer = nullptr)
{
    const llvm::SmallVector<llvm::Instruction *> markers = calls_in(function, name);
    for (llvm::Instruction *marker : markers) {
        if (answer)
            marker->replaceAllUsesWith(answer);
        marker->eraseFromParent();
    }
    return !markers.empty();
}

inline bool is_intrinsic(const llvm::Instruction &instruction, llvm::Intrinsic::ID id)
{
    const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return call && call->getIntrinsicID() == id;
}

// Any access whose lanes each go their own way: a gather, a scatter, or a loop of the headers'.
inline bool is_gather(const llvm::Instruction &instruction)
{
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::StringRef name =
        call && call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
    return name.contains(".gather") || name.contains(".scatter") || name.contains("_lanewise_");
}

// Vectors of 32 bytes or shorts alone are the loop vectoriser's, in host code.
inline bool is_lane_type(const llvm::Value *value)
{
    return is_warp_vector(value) && value->getType()->getScalarSizeInBits() >= 32;
}

inline bool has_warp_vectors(const llvm::Function &function)
{
    return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction &instruction) {
        return is_lane_type(&instruction) || llvm::any_of(instruction.operands(), is_lane_type) ||
               calls(instruction, condition_marker);
    });
}

constexpr llvm::StringLiteral body_prefix = "simt_body_of_";
constexpr llvm::StringLiteral kernel_prefix = "simt_warps_";

// A kernel as it was written, before it is compiled for each shape of block.
inline bool is_kernel_body(const llvm::Function &function)
{
    return function.getName().find(body_prefix) == 0;
}

// The functions that SIMT_KERNEL defines to run a block's warps; or the one for a shape.
inline bool is_kernel(const llvm::Function &function, llvm::StringRef shape = "")
{
    return function.getName().find((kernel_prefix + shape).str()) == 0;
}

// Adds whatever is computed from some values, as far as `admits` lets it.
template <typename Predicate> void add_dependents(Instructions &values, Predicate admits)
{
    for (size_t at = 0; at < values.size(); at++)
        for (llvm::User *user : values[at]->users())
            if (auto *dependent = llvm::cast<llvm::Instruction>(user); admits(dependent))
                values.insert(dependent);
}

template <typename Predicate> bool has(const llvm::Loop &loop, Predicate predicate)
{
    return llvm::any_of(loop.blocks(), [&](const llvm::BasicBlock *block) {
        return llvm::any_of(*block, predicate);
    });
}

// Where an operand must be ready: for a phi, at the end of the block that it comes from.
inline llvm::Instruction *place_of(const llvm::Use &operand)
{
    auto *user = llvm::cast<llvm::Instruction>(operand.getUser());
    const auto *phi = llvm::dyn_cast<llvm::PHINode>(user);
    return phi ? phi->getIncomingBlock(operand)->getTerminator() : user;
}

// A replacement for an operand, which `convert` builds where it belongs. Call it for an
// instruction's operands in order.
template <typename Convert> llvm::Value *convert_operand(llvm::Use &operand, Convert convert)
{
    llvm::Instruction *place = place_of(operand);
    // A block that a phi lists twice must bring the same value both times.
    if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(operand.getUser()))
        if (llvm::Value *earlier = phi->getIncomingValueForBlock(place->getParent());
            earlier != operand)
            return earlier;
    llvm::IRBuilder<> builder(place);
    return convert(builder);
}

} // namespace simt

#endif
