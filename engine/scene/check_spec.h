// What a scene's `check` lines declare, as plain data. docs/reference/check-lines.md says what each means to
// a user.
#pragma once

#include <kernelscope/bitmap.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "scene/parameters.h"

namespace ks {

// How far two buffers may differ and still count as the same.
struct Tolerance {
  // Floats: this share of their magnitude, as check/closeness.h has it. Integers: this many.
  std::optional<double> amount;
  double outliers = 0;  // the share of the elements that may differ by more

  double amountFor(bool floats) const { return amount.value_or(floats ? 1e-4 : 0); }
};

// `check with ...`: one test case, to which all the other lines apply.
struct CheckCase {
  Location location;
  Settings settings;  // "view.KEY" too
  std::optional<Size> size;
  std::optional<std::uint32_t> seed;
  std::optional<Value> mouse;
  std::optional<double> dt;
  bool sanitized = false;
  std::string alias;  // what messages say in place of its settings
};

struct BufferCheck {
  enum class Kind { Repeats, AgainstScene, AgainstBuffer, Conserved, InRange };

  Location location;
  std::string buffer;
  Kind kind = Kind::Repeats;
  std::string file;      // of `against=` or `by=`; empty for the scene itself
  Settings otherwise;    // of `against=self(...)`
  std::string expected;  // the buffer of AgainstBuffer
  Range range;
  Tolerance tolerance;
  int frames = 2;

  // Whether `buffer` belongs to `file`, which is shown the scene's buffers and measures them.
  bool isMeasured() const { return kind == Kind::InRange && !file.empty(); }
};

enum class CostKind {
  Sectors,
  BankTurns,
  Collisions,
  Active,
  Barriers,
  Atomics,
  Reads,
  Writes,
  Bytes,
  Operations,
  Flops,
  Depth,
  LocalReads,
  LocalWrites,
  GlobalAtomics,
  Stretch
};
inline constexpr std::array kCostNames{"sectors",     "bank_turns",   "collisions",     "active",
                                       "barriers",    "atomics",      "reads",          "writes",
                                       "bytes",       "operations",   "flops",          "depth",
                                       "local_reads", "local_writes", "global_atomics", "stretch"};

struct CostBound {
  CostKind kind;
  Range range;
};

struct CostCheck {
  Location location;
  std::string kernel;
  int lanes = 32;
  std::vector<CostBound> bounds;
  std::string why;  // for whoever fails it
};

struct CheckSpec {
  std::vector<CheckCase> cases;
  CheckCase explained;  // of the `explain` line
  std::vector<BufferCheck> buffers;
  std::vector<std::string> varying;  // buffers that need not repeat
  Location varyingLocation;
  bool races = false;
  bool unwrittenReads = false;  // even those whose values are not used
  bool sameValueWrites = false;
  bool orderOfAtomics = false;
  bool racesAreOptional = false;  // for a lesson's pass, where Oclgrind is missing
  std::vector<CostCheck> costs;
  std::optional<BufferCheck> speed;  // its `file` and `otherwise` name the plain version
  std::optional<Range> speedRange;
};

}  // namespace ks
