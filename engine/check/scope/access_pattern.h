// One request to memory, in words and as a drawing: the lanes along the top, and under them the sectors or
// the banks that they go to.
#pragma once

#include <glm/vec2.hpp>

#include "check/oclgrind/exchange.h"

namespace ks {

// "reads"
const char* verbOf(AccessKind kind);
// "reads 'a'"
std::string describeAccess(const AccessCounts& access);
// "32 sectors, where 4 would do"
std::string describeCost(MemorySpace space, double cost, double fewest);
// "4", "3.5" or "1,024"
std::string formatCount(double count);

// How the lanes' addresses lie.
struct AccessShape {
  enum class Kind { Together, Broadcast, Misaligned, Rows, Strided, Scattered };

  Kind kind = Kind::Scattered;
  std::int64_t step = 0;  // in bytes, from a lane to the next; or the lanes of a row
};
AccessShape shapeOf(const MemoryRequest& request);
// "neighbouring lanes are 512 bytes apart"
std::string describeShape(const MemoryRequest& request);
// "reads 'a' in 32 sectors, where 4 would do: neighbouring lanes are 512 bytes apart"
std::string describeWorstRequest(const AccessCounts& access);

// From (0, 0) at the top left to (1, 1).
struct PatternDrawing {
  enum class Role { Lane, Idle, Moved, Used, Waiting };
  struct Box {
    glm::vec2 low;
    glm::vec2 high;
    Role role;
  };

  std::vector<Box> boxes;  // in the order of painting
  std::vector<std::pair<glm::vec2, glm::vec2>> wires;
};
// Of its worst request.
PatternDrawing drawPattern(const AccessCounts& access);
// What the drawing's lower part is.
const char* patternLegend(MemorySpace space);

}  // namespace ks
