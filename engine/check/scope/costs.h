// What a GPU would pay for each line of a scene's kernels. docs/reference/explain.md has the model.
#pragma once

#include "check/oclgrind/exchange.h"
#include "check/test_cases.h"

namespace ks {

// A mean over requests, and the least that it could be.
struct RequestCost {
  double mean = 0;
  double fewest = 0;
  std::uint64_t requests = 0;
};

// From an H100, whose multiprocessor issues four operations in a cycle, and in that time takes one turn at
// its banks and gets half a sector.
inline constexpr double kEffortOfSector = 8;
inline constexpr double kEffortOfTurn = 4;
inline constexpr double kEffortOfCollision = 8;
inline constexpr double kEffortOfBarrier = 32;

// In the time of one operation of a warp. It only ranks lines: a real GPU overlaps and caches.
struct Effort {
  double total = 0;
  // The parts of it that other code could do without.
  double onSectors = 0;
  double onBanks = 0;
  double onIdleLanes = 0;
  double onCollisions = 0;

  double wasted() const { return onSectors + onBanks + onIdleLanes + onCollisions; }
};

struct LineCosts {
  Location location;
  std::string text;
  LineCounts counts;

  std::optional<RequestCost> perRequest(MemorySpace space) const;
  // The share of a warp's lanes in its requests, or else in its instructions, as for a whole pass.
  std::optional<double> active(int lanes) const;
  // Lanes that wait, a request.
  std::optional<double> collisions() const;
  // How often a work-item does that to that memory, added up.
  std::uint64_t accesses(AccessKind kind, std::optional<MemorySpace> space) const;
  // To and from global memory, in whole sectors.
  std::uint64_t bytes() const;
  Effort effort(int lanes) const;

  // With those of another line, or of the same line in another pass.
  void add(const LineCounts& more);
};

struct PassCosts {
  std::string kernel;
  Location location;  // of its `run` line
  Phase phase = Phase::Run;
  Shape range;  // empty for a std pass
  int runs = 0;
  KernelCounts counts;           // without its lines
  std::vector<LineCosts> lines;  // none for a std pass
  LineCosts whole;

  double barriersPerGroup(const LineCosts& line) const {
    return static_cast<double>(line.counts.barriers) / std::max<std::uint64_t>(1, counts.groups);
  }
};

struct CostReport {
  std::string scene;
  std::string description;  // of the run
  int lanes = 32;
  std::vector<PassCosts> passes;  // those of the setup and of the last frame that ran, in line order
  std::vector<Finding> findings;  // after a crash or an endless loop, there are no passes

  // The lines of one file, each added up over the passes of a frame, or else of the setup.
  std::map<int, LineCosts> linesOf(const std::string& file) const;
};

// The scene, small: as its `explain` line sets it, and its other sizes halved.
TestCase planScopeRun(const ScenePtr& scene, const CheckOptions& options);
// For `options.frames`, or one. Bad input is an InputError, and a missing Oclgrind a DeviceError.
CostReport countCosts(const TestCase& run, int lanes, const CheckOptions& options);

// Whether Oclgrind is installed, and our plugin fits it.
bool canCountCosts(const CheckOptions& options);

void serveCosts(WorkerServer& server);

}  // namespace ks
