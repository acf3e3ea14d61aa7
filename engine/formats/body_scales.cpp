#include "formats/body_scales.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace ks {
namespace {

// A file with no units, and a size within this factor of 1, is taken to be in N-body units.
constexpr double kNbodyUnitsSlack = 1000;
// A body that is this many times as far out as nine tenths of them is a stray.
constexpr double kStrayFactor = 1000;
// Among fewer it is a planet, seen from near its sun.
constexpr std::size_t kFewestWithStrays = 4;
// When this many share the mass they are a cluster, whose close encounters need softening. Planets need none.
constexpr double kFewestInCluster = 30;
constexpr double kSofteningPerSize = 0.04;
constexpr double kStepsPerRadian = 100;
constexpr std::size_t kHeaviestConsidered = 16;

glm::dvec3 vectorOf(const std::array<float, 3>& parts) {
  return {parts[0], parts[1], parts[2]};
}

double powerOfTwoNear(double size) {
  return size > 0 ? std::exp2(std::round(std::log2(size))) : 1;
}

// The root of the mean square.
double spreadAround(glm::dvec3 center, const std::vector<Body>& bodies) {
  double sum = 0;
  for (const Body& body : bodies) sum += std::pow(glm::distance(vectorOf(body.position), center), 2);
  return std::sqrt(sum / std::max(1.0, static_cast<double>(bodies.size())));
}

// A stray would set the scale alone, and the rest would be a point.
std::vector<Body> withoutStrays(std::vector<Body> bodies) {
  if (bodies.size() < kFewestWithStrays) return bodies;
  const auto reach = [](const Body& body) { return glm::length(vectorOf(body.position)); };
  std::vector<double> distances(bodies.size());
  std::ranges::transform(bodies, distances.begin(), reach);
  const auto ninetieth = distances.begin() + (std::ssize(distances) - 1) * 9 / 10;
  std::ranges::nth_element(distances, ninetieth);
  const double limit = kStrayFactor * *ninetieth;
  if (limit > 0) std::erase_if(bodies, [&](const Body& body) { return reach(body) > limit; });
  return bodies;
}

// In radians per unit of time: how quickly any body would circle, or passes, one of the heaviest.
double quickestTurn(const std::vector<Body>& bodies, double gravity, double softening) {
  std::vector<Body> heaviest(std::min(bodies.size(), kHeaviestConsidered));
  std::ranges::partial_sort_copy(bodies, heaviest, std::greater{}, &Body::mass, &Body::mass);
  double squared = 0;
  for (const Body& heavy : heaviest) {
    for (const Body& body : bodies) {
      if (body.position == heavy.position) continue;
      const glm::dvec3 gap = vectorOf(body.position) - vectorOf(heavy.position);
      const glm::dvec3 passing = vectorOf(body.velocity) - vectorOf(heavy.velocity);
      const double r2 = glm::dot(gap, gap) + softening * softening;
      const double circling = gravity * (static_cast<double>(heavy.mass) + body.mass) / std::sqrt(r2);
      squared = std::max(squared, std::max(circling, softening > 0 ? 0 : glm::dot(passing, passing)) / r2);
    }
  }
  return std::sqrt(squared);
}

}  // namespace

BodyScales scalesOf(const BodySystem& system) {
  const std::vector<Body> bodies = withoutStrays(system.bodies);
  const double gravity = system.gravity.value_or(1);
  double mass = 0;
  double squaredMasses = 0;
  glm::dvec3 middle(0);
  for (const Body& body : bodies) {
    mass += body.mass;
    squaredMasses += static_cast<double>(body.mass) * body.mass;
    middle += vectorOf(body.position) / static_cast<double>(bodies.size());
  }
  double wholeMass = 0;
  for (const Body& body : system.bodies) wholeMass += body.mass;

  BodyScales scales{.mass = powerOfTwoNear(wholeMass)};
  const double reach = powerOfTwoNear(spreadAround(glm::dvec3(0), bodies));
  if (system.gravity || reach > kNbodyUnitsSlack || reach < 1 / kNbodyUnitsSlack) {
    const double size = spreadAround(middle, bodies);
    const bool isCluster = mass * mass > kFewestInCluster * squaredMasses;
    const double softening = isCluster ? kSofteningPerSize * size : 0;
    const double ofTheWhole = size > 0 ? std::sqrt(gravity * mass / (size * size * size)) : 0;
    const double turn = std::max(ofTheWhole, quickestTurn(system.bodies, gravity, softening));
    scales.length = reach;
    scales.softening = softening;
    if (turn > 0) scales.timestep = 1 / (kStepsPerRadian * turn);
  }
  // With no mass there is no pull, and any scale will do.
  if (wholeMass > 0) scales.acceleration = gravity * scales.mass / (scales.length * scales.length);
  return scales;
}

}  // namespace ks
