// All that passes between the engine and its Oclgrind plugin, which are in one process: a worker's.
// Lines are those of the text that was compiled, includes and all.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ks {

inline constexpr int kSectorBytes = 32;
inline constexpr int kBanks = 32;
inline constexpr int kBankBytes = 4;

using LaneMask = std::uint64_t;
using ItemId = std::array<std::int64_t, 3>;

enum class MemorySpace { Global, Local };
enum class AccessKind { Read, Write, Atomic };

// A kernel's pointer argument, or one of its local arrays.
struct KernelArray {
  std::string name;
  MemorySpace space = MemorySpace::Global;
  std::uint64_t address = 0;
  std::int64_t elementBytes = 1;
  std::vector<std::int64_t> shape;  // fastest first; empty for a lone variable

  // "tile[3][4]"
  std::string element(std::int64_t index) const {
    std::string indices;
    for (std::size_t d = 0; d < shape.size(); index /= shape[d++])
      indices.insert(0, '[' + std::to_string(d + 1 < shape.size() ? index % shape[d] : index) + ']');
    return name + indices;
  }
};

// ---- Counting

// What the lanes of a warp ask of memory at once. It costs sectors of global memory, or turns at the banks.
struct MemoryRequest {
  std::vector<std::int64_t> offsets;  // in bytes, for each lane; -1 for one that is idle
  int bytes = 0;                      // of each lane
  int cost = 0;
  int fewest = 0;  // that as many bytes could cost
};

// One place in a line that reads or writes one array.
struct AccessCounts {
  int column = 0;
  MemorySpace space = MemorySpace::Global;
  AccessKind kind = AccessKind::Read;
  std::string array;
  std::int64_t elementBytes = 0;
  std::uint64_t requests = 0;
  std::uint64_t activeLanes = 0;  // added up over those
  std::uint64_t cost = 0;
  std::uint64_t fewest = 0;
  std::uint64_t lanes = 0;       // once for each access, however many requests it takes
  std::uint64_t collisions = 0;  // lanes of an atomic that wait for another at the same address
  MemoryRequest worst;
};

struct LineCounts {
  std::uint64_t instructions = 0;  // once for a warp
  std::uint64_t activeLanes = 0;   // added up over those
  std::uint64_t issued = 0;        // operations, once for a warp
  std::uint64_t operations = 0;    // once for each lane
  std::uint64_t flops = 0;
  std::uint64_t barriers = 0;    // once for a work-group
  std::uint64_t imageBytes = 0;  // and those of async_work_group_copy
  std::vector<AccessCounts> accesses;
};

// What each work-item does, in the work-group where one of them does the most.
struct GroupLoad {
  std::vector<std::uint64_t> items;

  std::uint64_t most() const { return items.empty() ? 0 : std::ranges::max(items); }
  void keepWorse(const GroupLoad& other) {
    if (other.most() > most()) *this = other;
  }
};

struct KernelCounts {
  std::map<int, LineCounts> lines;
  std::uint64_t groups = 0;
  std::uint64_t warps = 0;
  std::uint64_t items = 0;
  std::uint64_t itemsLeftOut = 0;  // of launches too long to simulate whole
  ItemId group{};                  // the largest
  GroupLoad depth;                 // operations
  GroupLoad stretch;               // accesses to memory between two barriers
  std::vector<LaneMask> timeline;  // the lanes of the first warp, in each of its first steps
};

// ---- Tracing

inline constexpr std::size_t kMostSteps = 10000;

// Values are JSON.
struct NamedValue {
  std::string name;
  std::string value;
};

struct TracedAccess {
  AccessKind kind = AccessKind::Read;
  int array = 0;  // in the trace's
  std::int64_t index = 0;
  std::string value;
};

struct TraceStep {
  int line = 0;
  std::vector<NamedValue> values;  // after it
  std::vector<TracedAccess> accesses;
  std::vector<TracedAccess> localChanges;  // its own, and at a barrier those of the whole group
  LaneMask active = 0;                     // none if it is not known
  std::optional<LaneMask> taken;           // those that go into its branch or loop
};

struct TraceOrder {
  ItemId item{};
  // An element that the work-item is thought to write.
  std::string argument;
  std::int64_t offset = 0;
  std::int64_t bytes = 0;
  bool searches = false;  // for one that does, starting with the work-group of `item`; nothing is traced
};

struct Trace {
  std::optional<ItemId> item;  // none if no launch had it
  int lane = 0;
  bool wroteElement = false;
  bool isCut = false;
  std::vector<KernelArray> arrays;
  std::vector<TraceStep> steps;
};

// ---- Watching memory

struct UnwrittenRead {
  int line = 0;
  int column = 0;
  std::string element;
  bool isLocal = true;  // or else private
  ItemId item{};
};

struct KernelFacts {
  std::vector<KernelArray> arrays;
  std::map<int, unsigned> fences;  // of the barriers that ran, by line; 1 is local and 2 global
  std::vector<UnwrittenRead> unwrittenReads;
};

struct Exchange {
  enum class Task { Count, Trace, WatchLocal, WatchLocalAndPrivate, TakeTurns };

  // Set before the context is made.
  Task task = Task::Count;
  int lanes = 32;
  std::uint8_t localFill = 0;  // what local memory holds until it is written
  int turnOrder = 0;           // 1 or -1: which way the turns go round

  // For the launches that follow. Without, they just run.
  KernelCounts* counts = nullptr;
  std::optional<TraceOrder> order;

  Trace trace;
  std::map<std::string, KernelFacts> kernels;
  std::string log;  // Oclgrind's first complaints
};

// The plugin's function that returns its Exchange*, or null if it does not fit this Oclgrind. Raise the
// number when anything above changes.
#define KS_EXCHANGE_FUNCTION kernelscopeExchange2
inline constexpr const char* kExchangeFunction = "kernelscopeExchange2";

}  // namespace ks
