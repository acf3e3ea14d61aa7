#include "deep_zoom/bla_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <thread>

#include "deep_zoom/power_of_two.h"

namespace ks {
namespace {

// Beyond any power in use, and small enough to add to another in an int.
constexpr double kEndlessPower = 1 << 29;

// [a b; c d] * 2^power. Real matrices, because the Burning Ship's folds are no complex multiplication.
struct WideMatrix {
  double a, b, c, d;
  double power;

  WideMatrix normalised() const {
    const double largest = std::max(std::max(std::abs(a), std::abs(b)), std::max(std::abs(c), std::abs(d)));
    if (largest == 0) return {0, 0, 0, 0, -kEndlessPower};
    const double excess = static_cast<double>(std::bit_cast<std::uint64_t>(largest) >> 52) - 1023;
    const double factor = timesPowerOfTwo(1, -excess);
    return {a * factor, b * factor, c * factor, d * factor, power + excess};
  }

  WideMatrix operator*(const WideMatrix& m) const {
    return WideMatrix{a * m.a + b * m.c, a * m.b + b * m.d, c * m.a + d * m.c, c * m.b + d * m.d,
                      power + m.power}
        .normalised();
  }

  WideMatrix operator+(const WideMatrix& m) const {
    const double larger = std::max(power, m.power);
    const double s = timesPowerOfTwo(1, power - larger);
    const double t = timesPowerOfTwo(1, m.power - larger);
    return WideMatrix{a * s + m.a * t, b * s + m.b * t, c * s + m.c * t, d * s + m.d * t, larger}
        .normalised();
  }

  // Of how much it stretches a vector: exact for a rotation, and at most half a bit low for any other.
  double log2Gain() const {
    return power < -kEndlessPower / 2
               ? -kEndlessPower
               : power + std::log2(static_cast<float>(a * a + b * b + c * c + d * d) / 2) / 2;
  }
};

struct Bla {
  WideMatrix ofDz;
  WideMatrix ofDc;
  double log2MostDz;
  double log2MostDc;

  Bla then(const Bla& next) const {
    return {next.ofDz * ofDz, next.ofDz * ofDc + next.ofDc,
            std::min(log2MostDz, next.log2MostDz - ofDz.log2Gain()),
            std::min({log2MostDc, next.log2MostDc, next.log2MostDz - ofDc.log2Gain()})};
  }
};

Bla singleStep(const ReferenceOrbit& orbit, std::size_t m) {
  const glm::dvec2 point = orbit.points()[m];
  const glm::ivec2 powers = orbit.powers()[m];
  const double power = std::max(powers.x, powers.y);
  const double x = timesPowerOfTwo(point.x, powers.x - power);
  const double y = timesPowerOfTwo(point.y, powers.y - power);
  Bla step{WideMatrix{x, -y, y, x, power + 1}.normalised(), {1, 0, 0, 1, 0}, 0, kEndlessPower};
  step.log2MostDz = step.ofDz.log2Gain() - 1 + kBlaTolerance;
  if (orbit.fractal().burningShip) {
    if ((point.x < 0) != (point.y < 0)) {
      step.ofDz.c = -step.ofDz.c;
      step.ofDz.d = -step.ofDz.d;
    }
    // Nor may dz carry z across a fold.
    const double nearestFold =
        std::min(std::log2(std::abs(point.x)) + powers.x, std::log2(std::abs(point.y)) + powers.y);
    step.log2MostDz = std::clamp(nearestFold - 4, -kEndlessPower, std::max(-kEndlessPower, step.log2MostDz));
  }
  // No BLA may pass the end of an orbit, or a step at which a pixel could escape.
  if (m == orbit.firstEnd() || point.x * point.x + point.y * point.y > 4)
    step.log2MostDz = -4 * kEndlessPower;
  return step;
}

void storeBla(const Bla& bla, std::size_t index, BlaTable& table) {
  const WideMatrix& a = bla.ofDz;
  const WideMatrix& b = bla.ofDc;
  const auto whole = [](double power) {
    return static_cast<std::int32_t>(std::floor(std::clamp(power, -kEndlessPower, kEndlessPower)));
  };
  const std::array matrices{a.a, a.b, a.c, a.d, b.a, b.b, b.c, b.d};
  const bool inRange = std::max(a.power, b.power) < kEndlessPower / 4;
  const std::array powers{whole(a.power), whole(b.power), whole(inRange ? bla.log2MostDz : -kEndlessPower),
                          whole(bla.log2MostDc)};
  std::memcpy(&table.matrices.bytes[index * sizeof matrices], matrices.data(), sizeof matrices);
  std::memcpy(&table.powers.bytes[index * sizeof powers], powers.data(), sizeof powers);
}

// Takes the BLAs of a run of equal spans, in order, and stores all the longer ones that they make up.
class BlaMerger {
 public:
  BlaMerger(std::size_t span, BlaTable& table) : span_(span), table_(table) {}

  // Returns the longest, up to `mostSpan` blocks, that ends with this one.
  Bla add(Bla bla, std::size_t endBlock, std::size_t mostSpan) {
    for (std::size_t span = 2 * span_; span <= mostSpan && endBlock % span == 0; span *= 2) {
      bla = firstHalves_.back().then(bla);
      firstHalves_.pop_back();
      storeBla(bla, 2 * (endBlock - span) + span - 1, table_);
    }
    return firstHalves_.emplace_back(bla);
  }

 private:
  std::size_t span_;
  BlaTable& table_;
  std::vector<Bla> firstHalves_;  // waiting for their second halves, longest first
};

Bla blaOfBlock(const ReferenceOrbit& orbit, std::size_t block) {
  Bla bla = singleStep(orbit, 1 + block * kShortestBla);
  for (std::size_t i = 1; i < kShortestBla; ++i)
    bla = bla.then(singleStep(orbit, 1 + block * kShortestBla + i));
  return bla;
}

}  // namespace

BlaTable buildBlaTable(const ReferenceOrbit& orbit) {
  // BLAs start from point 1, because at point 0, where Z is 0, the step is not linear at all.
  const std::size_t blocks = (orbit.points().size() - 2) / kShortestBla;
  const auto count = static_cast<std::int64_t>(2 * blocks);
  BlaTable table{HostArray::zeros({Scalar::ULong, 4}, {2 * count}),
                 HostArray::zeros({Scalar::Int, 4}, {count})};
  // Those that would run past the end stay like this.
  std::ranges::fill(table.powers.as<std::int32_t>(), static_cast<std::int32_t>(-kEndlessPower));

  // Subtrees side by side, and then the top of the tree.
  constexpr std::size_t kSubtreeBlocks = 2048;
  std::vector<Bla> subtrees((blocks + kSubtreeBlocks - 1) / kSubtreeBlocks);
  parallelFor(subtrees.size(), std::max(1U, std::thread::hardware_concurrency()), [&](std::size_t i) {
    BlaMerger merger(1, table);
    for (std::size_t block = i * kSubtreeBlocks; block < std::min(blocks, (i + 1) * kSubtreeBlocks);
         ++block) {
      const Bla bla = blaOfBlock(orbit, block);
      storeBla(bla, 2 * block, table);
      subtrees[i] = merger.add(bla, block + 1, kSubtreeBlocks);
    }
  });
  BlaMerger merger(kSubtreeBlocks, table);
  for (std::size_t i = 0; i < blocks / kSubtreeBlocks; ++i)
    merger.add(subtrees[i], (i + 1) * kSubtreeBlocks, blocks);
  return table;
}

}  // namespace ks
