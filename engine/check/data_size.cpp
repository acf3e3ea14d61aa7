#include "check/data_size.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "scene/builtins.h"

namespace ks {
namespace {

// The magnitudes between one power of two and the next.
struct Octave {
  double low = DBL_MAX;
  double high = 0;
  std::int64_t count = 0;

  std::int64_t values() const { return low == high ? 1 : count; }
};

// Those that hold any, from the smallest.
std::vector<Octave> octavesOf(const HostArray& array, int lane) {
  std::vector<Octave> octaves(DBL_MAX_EXP - DBL_MIN_EXP + 1);
  for (std::size_t i = lane, end = array.scalarCount(); i < end; i += array.type.lanes) {
    const double magnitude = std::abs(array.scalar(i));
    if (!std::isnormal(magnitude)) continue;
    Octave& octave = octaves[std::ilogb(magnitude) + 1 - DBL_MIN_EXP];
    octave = {std::min(octave.low, magnitude), std::max(octave.high, magnitude), octave.count + 1};
  }
  std::erase_if(octaves, [](const Octave& octave) { return octave.count == 0; });
  return octaves;
}

}  // namespace

DataSize sizeOfLane(const HostArray& array, int lane) {
  constexpr double kGapBelowOutliers = 30;
  constexpr std::int64_t kValuesPerOutlier = 10;
  const std::vector<Octave> octaves = octavesOf(array, lane);
  if (octaves.empty()) return {};
  DataSize size{.largest = octaves.back().high, .usual = octaves.back().high};
  for (const Octave& octave : octaves) size.values += octave.values();

  std::int64_t above = 0;
  for (std::size_t i = octaves.size(); i-- > 0;) {
    above += octaves[i].values();
    if (size.median == 0 && 2 * above > size.values + 1) size.median = octaves[i].low;
    const bool areFew = above <= std::max<std::int64_t>(1, size.values / kValuesPerOutlier);
    if (i > 0 && areFew && octaves[i].low > kGapBelowOutliers * octaves[i - 1].high)
      size.usual = octaves[i - 1].high;
  }
  return size;
}

double usualSizeOf(const HostArray& array) {
  double greatest = 0;
  for (int lane = 0; lane < array.type.lanes; ++lane) {
    if (array.type.typeOfLane(lane).isFloating())
      greatest = std::max(greatest, sizeOfLane(array, lane).usual);
  }
  return greatest;
}

double sizeOfOperands(const Buffers& buffers, const std::string& result) {
  double greatest = 0;
  for (const auto& [name, array] : buffers) {
    if (name != result && name != kScreen) greatest = std::max(greatest, usualSizeOf(array));
  }
  return greatest;
}

}  // namespace ks
