// The structs and typedefs that OpenCL C text defines. It finds their members' names; only a compiler can say
// how large they are. See compiled_tokens.h for what it misses.
#pragma once

#include <kernelscope/host_array.h>

#include <map>

#include "code/source_text.h"

namespace ks {

inline constexpr int kDeepestStruct = 8;
inline constexpr int kMostStructNumbers = 4096;

struct OutlinedMember {
  std::string name;  // empty for a struct whose members count as its parent's
  int line = 0;
  int dimensions = 0;  // of an array
  bool isPointer = false;
  std::string type;  // "float", "real" or "struct node"
};

// A typedef has an `alias`, and a struct has `members`. A union has neither.
struct OutlinedType {
  std::optional<OutlinedMember> alias;
  std::vector<OutlinedMember> members;  // of all the branches of an #if that it cannot decide
  bool isWhole = true;                  // or else a macro or a nameless union hides some
};

using TypeOutline = std::map<std::string, OutlinedType>;

TypeOutline outlineTypes(std::string_view text);

// "struct node" for "node", if no typedef has that name.
std::string spellingOf(const TypeOutline& outline, const std::string& name);
// With the dimensions and stars of its typedefs, and the type that they end in.
OutlinedMember withoutTypedefs(const TypeOutline& outline, OutlinedMember member);

// An address means nothing to the host, or to the next launch.
void requireNoPointer(const SourceText& source, const std::string& type);

}  // namespace ks
