#include "check/scope/access_pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace ks {
namespace {

using Role = PatternDrawing::Role;

constexpr float kLanesEnd = 0.12F;
constexpr float kBoxGap = 0.08F;  // of a box's width, on each side

glm::vec2 footOfLane(const MemoryRequest& request, std::size_t lane) {
  return {(lane + 0.5F) / request.offsets.size(), kLanesEnd};
}

// Sectors that are not neighbours in memory have a gap between them.
void drawSectors(const MemoryRequest& request, PatternDrawing& drawing) {
  constexpr float kTop = 0.72F;
  constexpr float kJump = 0.4F;
  std::map<std::int64_t, float> places;
  for (const std::int64_t offset : request.offsets) {
    if (offset >= 0) places[offset / kSectorBytes] = places[(offset + request.bytes - 1) / kSectorBytes] = 0;
  }
  float end = 0;
  for (auto& [sector, place] : places) {
    place = end + (end > 0 && !places.contains(sector - 1) ? kJump : 0);
    end = place + 1;
  }
  // Fewer sectors than a plain read takes are drawn no wider than its own.
  const float width = std::max(end, request.offsets.size() / 8.0F);
  const float margin = std::min(kBoxGap / 2, 0.002F * width);
  const auto across = [&](float place, double share) {
    return static_cast<float>((width - end) / 2 + place + margin + share * (1 - 2 * margin)) / width;
  };
  const auto at = [&](std::int64_t byte, int past) {
    return across(places.at(byte / kSectorBytes), (byte % kSectorBytes + past) / double{kSectorBytes});
  };
  for (const auto& entry : places)
    drawing.boxes.push_back({{across(entry.second, 0), kTop},
                             {across(entry.second, 1), 1},
                             request.cost > request.fewest ? Role::Moved : Role::Idle});
  for (std::size_t lane = 0; lane < request.offsets.size(); ++lane) {
    const std::int64_t offset = request.offsets[lane];
    if (offset < 0) continue;
    const float left = at(offset, 0);
    const float right = at(offset + request.bytes - 1, 1);
    // Neighbours are one box, which leaves no seam.
    if (!drawing.boxes.empty() && drawing.boxes.back().role == Role::Used &&
        drawing.boxes.back().high.x == left)
      drawing.boxes.back().high.x = right;
    else
      drawing.boxes.push_back({{left, kTop}, {right, 1}, Role::Used});
    drawing.wires.emplace_back(footOfLane(request, lane), glm::vec2((left + right) / 2, kTop));
  }
}

// Each bank has its queue of words under it.
void drawBanks(const MemoryRequest& request, PatternDrawing& drawing) {
  constexpr float kTop = 0.5F;
  const float height = (1 - kTop) / std::max(request.cost, 3);
  const auto box = [&](std::int64_t bank, int turn, Role role) {
    drawing.boxes.push_back({{(bank + kBoxGap) / kBanks, kTop + turn * height},
                             {(bank + 1 - kBoxGap) / kBanks, kTop + (turn + 1 - kBoxGap) * height},
                             role});
  };
  for (int bank = 0; bank < kBanks; ++bank)
    drawing.boxes.push_back(
        {{(bank + kBoxGap) / kBanks, kTop}, {(bank + 1 - kBoxGap) / kBanks, 1}, Role::Idle});
  std::set<std::int64_t> words;
  for (std::size_t lane = 0; lane < request.offsets.size(); ++lane) {
    const std::int64_t offset = request.offsets[lane];
    if (offset < 0) continue;
    for (std::int64_t word = offset / kBankBytes; word * kBankBytes < offset + request.bytes; ++word)
      words.insert(word);
    drawing.wires.emplace_back(footOfLane(request, lane),
                               glm::vec2((offset / kBankBytes % kBanks + 0.5F) / kBanks, kTop));
  }
  std::array<int, kBanks> queues{};
  for (const std::int64_t word : words) {
    const int turn = queues[word % kBanks]++;
    box(word % kBanks, turn, turn < request.fewest ? Role::Used : Role::Waiting);
  }
}

}  // namespace

std::string formatCount(double count) {
  if (count < 100) return fmt::format("{:g}", std::round(count * 10) / 10);
  std::string digits = fmt::format("{:.0f}", count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

const char* verbOf(AccessKind kind) {
  constexpr std::array kVerbs{"reads", "writes", "updates"};
  return kVerbs.at(static_cast<std::size_t>(kind));
}

std::string describeAccess(const AccessCounts& access) {
  return fmt::format("{} '{}'", verbOf(access.kind), access.array);
}

std::string describeCost(MemorySpace space, double cost, double fewest) {
  const std::string amount = formatCount(cost);
  const std::string text = fmt::format(
      "{} {}{}", amount, space == MemorySpace::Global ? "sector" : "bank turn", amount == "1" ? "" : "s");
  return amount == formatCount(fewest) ? text
                                       : fmt::format("{}, where {} would do", text, formatCount(fewest));
}

AccessShape shapeOf(const MemoryRequest& request) {
  using Kind = AccessShape::Kind;
  std::map<std::int64_t, std::int64_t> steps;  // how often each occurs
  std::int64_t pairs = 0;
  std::optional<std::size_t> last;
  for (std::size_t lane = 0; lane < request.offsets.size(); ++lane) {
    if (request.offsets[lane] < 0) continue;
    if (last) ++steps[request.offsets[lane] - request.offsets[*last]];
    if (last) ++pairs;
    last = lane;
  }
  if (pairs == 0) return {request.cost > request.fewest ? Kind::Misaligned : Kind::Together};
  const auto [step, often] =
      *std::ranges::max_element(steps, {}, [](const auto& entry) { return entry.second; });
  if (often == pairs && step == 0) return {Kind::Broadcast};
  const bool isDense = std::abs(step) == request.bytes;
  if (isDense && often == pairs) return {request.cost > request.fewest ? Kind::Misaligned : Kind::Together};
  if (often <= (isDense ? 0.5 : 0.8) * pairs || steps.size() > 2 || step == 0) return {Kind::Scattered};
  return isDense ? AccessShape{Kind::Rows, (pairs + 1) / (pairs - often + 1)}
                 : AccessShape{Kind::Strided, std::abs(step)};
}

std::string describeShape(const MemoryRequest& request) {
  switch (const AccessShape shape = shapeOf(request); shape.kind) {
    case AccessShape::Kind::Together:
      return "neighbouring lanes take neighbouring elements";
    case AccessShape::Kind::Broadcast:
      return "all the lanes take one element";
    case AccessShape::Kind::Misaligned:
      return "the lanes are side by side, but start in the middle of a sector";
    case AccessShape::Kind::Rows:
      return fmt::format("the lanes lie in separate runs of about {}", shape.step);
    case AccessShape::Kind::Strided:
      return fmt::format("neighbouring lanes are {} bytes apart", formatCount(shape.step));
    default:
      return request.cost > request.fewest ? "the lanes' addresses are scattered"
                                           : "the lanes are out of order, but close";
  }
}

std::string describeWorstRequest(const AccessCounts& access) {
  return fmt::format("{} in {}: {}", describeAccess(access),
                     describeCost(access.space, access.worst.cost, access.worst.fewest),
                     describeShape(access.worst));
}

PatternDrawing drawPattern(const AccessCounts& access) {
  const MemoryRequest& request = access.worst;
  PatternDrawing drawing;
  const auto lanes = static_cast<float>(request.offsets.size());
  for (std::size_t lane = 0; lane < request.offsets.size(); ++lane)
    drawing.boxes.push_back({{(lane + kBoxGap) / lanes, 0},
                             {(lane + 1 - kBoxGap) / lanes, kLanesEnd},
                             request.offsets[lane] < 0 ? Role::Idle : Role::Lane});
  (access.space == MemorySpace::Global ? drawSectors : drawBanks)(request, drawing);
  return drawing;
}

const char* patternLegend(MemorySpace space) {
  return space == MemorySpace::Global
             ? "Lanes above, 32-byte sectors below. Red bytes are moved for nothing."
             : "Lanes above, the 32 banks below. Red words wait for a turn of their own.";
}

}  // namespace ks
