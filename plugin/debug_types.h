// Reads memory as the types that the compiler's debug information gives. Any type may be null.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include <string>
#include <vector>

namespace ks::plugin {

// Null if it is no pointer.
const llvm::DIType* pointeeOf(const llvm::DIType* type);
// What is left of an array without its extents, which go to the front of `shape`.
const llvm::DIType* elementOf(const llvm::DIType* type, std::vector<std::int64_t>& shape);
std::int64_t bytesOf(const llvm::DIType* type);

// As JSON: a number, a list for a vector or an array, and an object for a struct. A long list is cut.
std::string formatValue(const llvm::DIType* type, const unsigned char* data);

}  // namespace ks::plugin
