// rle(FILE, RULE, SIDE): a Life grid. It fills a uchar buffer with the pattern in the middle of the torus,
// and a uint buffer with the rule as LifeRule::fates. Unless the user has set them, the file sets RULE,
// raises SIDE until there is room round the pattern, and sets a parameter `span` to the height of a view that
// shows it all.
#include <algorithm>
#include <bit>

#include "base/text.h"
#include "formats/life_pattern.h"
#include "platform/files.h"
#include "sources/source.h"

namespace ks {
namespace {

// With dead cells between the pattern and itself, across the seam of the torus.
int withLifeRoom(int extent, int side) {
  return extent + std::min(side / 4, 256);
}

// A square of at least `side` with room round the pattern, or a strip where the square would be mostly waste.
Size roomyLifeGrid(const LifePattern& pattern, int side) {
  constexpr int kCellsInStrip = 1 << 25;
  const auto roomFor = [&](int extent) {
    const int wanted = withLifeRoom(extent, side);
    return extent == 0 || wanted <= side ? side
                                         : std::min<int>(std::bit_ceil<unsigned>(wanted), kLargestLifeSide);
  };
  const int longest = roomFor(std::max(pattern.size.width, pattern.size.height));
  const int shortest = std::min(longest, kCellsInStrip / longest);
  return {std::max(roomFor(pattern.size.width), shortest), std::max(roomFor(pattern.size.height), shortest)};
}

// A few bytes of a file should not take gigabytes unasked.
void requireWorthItsGrid(const LifePattern& pattern, Size grid, const std::string& sideName,
                         const Location& file) {
  constexpr std::int64_t kCheapCells = 1 << 26;
  constexpr std::int64_t kMostCellsPerRun = 1 << 16;
  const std::int64_t cells = static_cast<std::int64_t>(grid.width) * grid.height;
  const bool isSparse = cells > std::max(kCheapCells, kMostCellsPerRun * std::ssize(pattern.runs));
  if (!isSparse &&
      withLifeRoom(std::max(pattern.size.width, pattern.size.height), kLargestLifeSide) <= kLargestLifeSide)
    return;
  reject(file, "the pattern is {}x{}, and {}; set '{}' to {} to run it all the same", pattern.size.width,
         pattern.size.height,
         isSparse ? fmt::format("its few live cells would need a grid of {}",
                                formatBytes(static_cast<double>(cells)))
                  : "even the largest grid leaves no room round it",
         sideName, std::max(grid.width, grid.height));
}

Size lifeGridFor(LifePattern& pattern, const LifeRule& rule, const SourceRequest& request) {
  const Location file{request.arguments[0].text};
  const std::string& sideName = request.call.arguments[2];
  const bool sideWasSet = request.settings.contains(sideName);
  const int side = static_cast<int>(request.arguments[2].integer());
  if (side < 1 || side > kLargestLifeSide)
    reject(request.call.location, "'{}' must be from 1 to {}", sideName, kLargestLifeSide);
  const bool isOurChoice = !sideWasSet && rule.torus == Size{0, 0};
  // A header may claim any size, so only live cells make the grid grow.
  if (isOurChoice && withLifeRoom(std::max(pattern.size.width, pattern.size.height), side) > side)
    pattern.crop();
  const int needed = std::max(pattern.size.width, pattern.size.height);
  const Size unbounded = sideWasSet ? Size{side, side} : roomyLifeGrid(pattern, side);
  if (isOurChoice && unbounded != Size{side, side}) requireWorthItsGrid(pattern, unbounded, sideName, file);

  const auto [width, height] = rule.torus;
  const Size grid{width > 0 ? width : unbounded.width, height > 0 ? height : unbounded.height};
  if (sideWasSet && grid.width != side && grid.height != side) {
    reject(file,
           "the rule {} asks for a {}x{} torus, but '{}' is {}; leave it unset, or set the rule without the "
           "suffix",
           rule.text(), width, height, sideName, side);
  }
  if (pattern.size.width > grid.width || pattern.size.height > grid.height) {
    reject(file, "the pattern is {}x{}, larger than the {}x{} grid{}", pattern.size.width,
           pattern.size.height, grid.width, grid.height,
           rule.torus == Size{0, 0} ? fmt::format("; set '{}' to {} or more", sideName, needed)
                                    : " of its rule");
  }
  return grid;
}

std::shared_ptr<const HostArray> placedInTheMiddle(const LifePattern& pattern, Size grid) {
  auto cells = std::make_shared<HostArray>(HostArray::zeros({Scalar::UChar}, {grid.width, grid.height}));
  const std::size_t left = (grid.width - pattern.size.width) / 2;
  const std::size_t top = (grid.height - pattern.size.height) / 2;
  for (const LifeRun& run : pattern.runs)
    std::fill_n(cells->bytes.data() + (top + run.y) * grid.width + left + run.x, run.length, std::byte{1});
  return cells;
}

SourceResult loadLifeGrid(const SourceRequest& request) {
  request.requireArguments(3, "rle(FILE, RULE, SIDE)");
  const std::string& path = request.arguments[0].text;
  const std::string& ruleName = request.call.arguments[1];
  LifePattern pattern = path.empty() ? LifePattern{} : parseLifePattern(readTextFile(path), path);
  const LifeRule rule = pattern.rule && !request.settings.contains(ruleName)
                            ? *pattern.rule
                            : parseLifeRule(request.arguments[1].text, {});
  const Size grid = lifeGridFor(pattern, rule, request);

  SourceResult result;
  result.parameters[ruleName] = rule.text();
  result.parameters[request.call.arguments[2]] = std::to_string(std::max(grid.width, grid.height));
  if (!path.empty()) {
    constexpr int kNarrowestSpan = 80;
    result.parameters["span"] =
        std::to_string(std::max({kNarrowestSpan, pattern.size.height * 5 / 4, pattern.size.width * 3 / 4}));
  }
  for (const BufferSpec* buffer : request.buffers) {
    if (buffer->type == ElementType{Scalar::UChar}) {
      result.arrays[buffer->name] = placedInTheMiddle(pattern, grid);
    } else if (buffer->type == ElementType{Scalar::UInt}) {
      auto fates = std::make_shared<HostArray>(HostArray::zeros(buffer->type, {1}));
      fates->as<std::uint32_t>()[0] = rule.fates;
      result.arrays[buffer->name] = fates;
    } else {
      reject(buffer->location,
             "a Life pattern fills a buffer of uchar with its cells, or of uint with its rule");
    }
  }
  return result;
}

}  // namespace

SourceKind sources::rle() {
  return {"rle", loadLifeGrid};
}

}  // namespace ks
