// rle(FILE, RULE, SIDE): a Life grid. It fills a uchar buffer with the pattern in the middle of the torus,
// and a uint buffer with the rule as LifeRule::fates. Unless the user has set them, the file sets RULE,
// raises SIDE until the pattern fits, and sets a parameter `span` to the height of a view that shows it all.
#include <algorithm>
#include <bit>

#include "base/files.h"
#include "inputs/life_pattern.h"
#include "inputs/source.h"

namespace ks {
namespace {

Size lifeGridFor(const LifePattern& pattern, const LifeRule& rule, const SourceRequest& request) {
  const Location file{request.arguments[0].text};
  const std::string& sideName = request.call.arguments[2];
  const bool sideWasSet = request.settings.contains(sideName);
  const int needed = std::max(pattern.size.width, pattern.size.height);
  int side = static_cast<int>(request.arguments[2].integer());
  if (side < 1 || side > kLargestLifeSide)
    reject(request.call.location, "'{}' must be from 1 to {}", sideName, kLargestLifeSide);
  if (!sideWasSet && needed > side) side = static_cast<int>(std::bit_ceil<unsigned>(needed));

  const auto [width, height] = rule.torus;
  const Size grid{width > 0 ? width : side, height > 0 ? height : side};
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
  const LifePattern pattern = path.empty() ? LifePattern{} : parseLifePattern(readTextFile(path), path);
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
