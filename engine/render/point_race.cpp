#include "render/point_race.h"

#include <algorithm>
#include <bit>
#include <random>

#include "render/post_processor.h"
#include "render/splatter.h"

namespace ks {
namespace {

// Dense in the middle, as most scenes are.
HostArray madeUpCloud(std::int64_t count) {
  HostArray cloud = HostArray::zeros({Scalar::Float, 2}, {count});
  std::minstd_rand generator;  // the same cloud each time
  std::uniform_real_distribution<float> uniform(-1, 1);
  for (float& coordinate : cloud.as<float>()) coordinate = uniform(generator) * std::abs(uniform(generator));
  return cloud;
}

double leastMsOf(const std::function<void()>& work) {
  constexpr int kTries = 3;
  work();  // it may compile
  double least = 1e300;
  for (int i = 0; i < kTries; ++i) {
    const Stopwatch stopwatch;
    work();
    least = std::min(least, stopwatch.elapsedMs());
  }
  return least;
}

}  // namespace

bool PointRace::isWonByPoints(std::int64_t count, Size size, const ToneMapping& toneMapping) {
  // Past this, a point's own cost is all that counts, and there the splatter is many times as fast.
  constexpr std::int64_t kMostPoints = 1 << 21;
  if (count > kMostPoints) return false;
  const std::pair<int, int> key(std::bit_width(static_cast<std::uint64_t>(count)),
                                std::bit_width(size.pixels()));
  if (results_.contains(key)) return results_.at(key);

  ComputeContext& compute = *backend_.compute;
  Allocator& allocator = *backend_.allocator;
  Display& display = *backend_.display;
  const Framing rehearsal{.size = size, .isShown = false};
  const HostArray contents = madeUpCloud(count);
  const glm::vec3 light(0.01F);

  const double pointsMs = [&] {
    const PointCloud cloud{.positions = allocator.allocateVertices(contents.type, contents.shape),
                           .light = light};
    allocator.withVertexBuffers([&] { compute.write(cloud.positions, contents); });
    return leastMsOf([&] {
      allocator.withVertexBuffers([] {});
      display.showPoints(cloud, toneMapping, rehearsal);
    });
  }();

  const PointCloud cloud{.positions = compute.allocate(contents.type, contents.shape), .light = light};
  const DeviceArray screen = compute.allocate({Scalar::Float, 4}, {size.width, size.height});
  compute.write(cloud.positions, contents);
  Splatter splatter(compute);
  PostProcessor post(compute);
  const double splatMs = leastMsOf([&] {
    splatter.draw(cloud, screen, false);
    display.showPicture(
        [&](const cl::Image* texture) {
          return post.toneMap(screen, toneMapping, {0, 0}, texture);
        },
        rehearsal);
  });
  compute.finish();
  compute.timeline().collect();
  return results_[key] = pointsMs < splatMs;
}

}  // namespace ks
