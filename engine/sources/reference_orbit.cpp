// reference_orbit(ITERATIONS, FORMULA, JULIA, JULIA_POINT, PERTURBATION): the host's share of a deep zoom.
// It sets ITERATIONS and PERTURBATION to suit the depth and, where perturbation is on, fills five buffers, in
// the order of their lines: where the reference lies, its orbit, the orbit's powers, the BLAs, and the
// BLAs' powers.
#include <algorithm>
#include <array>
#include <bit>

#include "base/stopwatch.h"
#include "deep_zoom/bla_table.h"
#include "deep_zoom/reference_orbit.h"
#include "sources/source.h"

namespace ks {
namespace {

// Below these, even the anti-aliasing samples need more than a float.
constexpr double kFinestDirectPixel = 9e-6;
constexpr double kLowestDirectView = 0x1p-8;
// A minibrot takes as many of its periods to look sharp as the whole set takes steps.
constexpr std::int64_t kPeriodsForMinibrot = 400;

const std::array<ElementType, 5> kReferenceTypes{
    {{Scalar::ULong, 4}, {Scalar::ULong, 2}, {Scalar::Int, 2}, {Scalar::ULong, 4}, {Scalar::Int, 4}}};

template <typename T>
std::shared_ptr<const HostArray> bitsOf(const std::vector<T>& values, const ElementType& type) {
  const auto bytes = std::as_bytes(std::span(values));
  return std::make_shared<HostArray>(HostArray{
      type, {static_cast<std::int64_t>(bytes.size() / type.bytes())}, {bytes.begin(), bytes.end()}});
}

class ReferenceSource {
 public:
  SourceResult operator()(const SourceRequest& request) {
    check(request);
    const std::vector<std::string>& names = request.call.arguments;
    const std::vector<Value>& values = request.arguments;
    const View& view = request.view;
    const BigReal pixel = view.pixelSize(request.canvas);
    const std::int64_t iterations =
        request.settings.contains(names[0]) ? values[0].integer() : iterationsForDepth(view);
    const bool perturbs =
        request.settings.contains(names[4])
            ? values[4].isOn()
            : pixel.toDouble() < kFinestDirectPixel || view.height.toDouble() < kLowestDirectView;
    SourceResult result{
        .parameters = {{names[0], std::to_string(iterations)}, {names[4], perturbs ? "true" : "false"}}};
    if (!perturbs) return result;

    const Fractal fractal =
        Fractal::of({{"formula", values[1]}, {"julia", values[2]}, {"julia_point", values[3]}});
    if (!orbit_ || !orbit_->serves(fractal, view, request.canvas, iterations)) {
      const double startMs = nowMs();
      ReferenceOrbit orbit(fractal, view, request.canvas, iterations, request.stop);
      const double followedMs = nowMs();
      adopt(std::move(orbit));
      result.timings = {{"reference orbit", startMs, followedMs}, {"BLA table", followedMs, nowMs()}};
    }
    const std::int64_t forMinibrot =
        std::min(kPeriodsForMinibrot * orbit_->periodInSight(pixel), kMostIterations);
    result.parameters[names[0]] = std::to_string(std::max(iterations, forMinibrot));

    const glm::dvec2 offset = orbit_->offsetTo(view, pixel) * pixel.mantissa();
    arrays_[0] =
        bitsOf<std::uint64_t>({std::bit_cast<std::uint64_t>(offset.x), std::bit_cast<std::uint64_t>(offset.y),
                               orbit_->firstEnd(), orbit_->points().size() - 1},
                              kReferenceTypes[0]);
    for (std::size_t i = 0; i < arrays_.size(); ++i) result.arrays[request.buffers[i]->name] = arrays_[i];
    return result;
  }

 private:
  static void check(const SourceRequest& request) {
    request.requireArguments(5, "reference_orbit(ITERATIONS, FORMULA, JULIA, JULIA_POINT, PERTURBATION)");
    const auto lanes = [](const Value& value) { return value.numbers.size(); };
    if (!std::ranges::equal(request.arguments, std::array<std::size_t, 5>{1, 1, 1, 2, 1}, {}, lanes))
      reject(request.call.location, "reference_orbit takes an int, a choice, a bool, a float2 and a bool");
    if (!std::ranges::equal(request.buffers, kReferenceTypes, {}, &BufferSpec::type))
      reject(request.call.location,
             "reference_orbit fills five buffers: of ulong4, ulong2, int2, ulong4 and int4");
    if (!request.view.deep) reject(request.call.location, "reference_orbit needs 'view plane ... deep'");
  }

  void adopt(ReferenceOrbit orbit) {
    BlaTable table = buildBlaTable(orbit);
    arrays_ = {nullptr, bitsOf(orbit.points(), kReferenceTypes[1]),
               bitsOf(orbit.powers(), kReferenceTypes[2]),
               std::make_shared<HostArray>(std::move(table.matrices)),
               std::make_shared<HostArray>(std::move(table.powers))};
    orbit_ = std::move(orbit);
  }

  std::optional<ReferenceOrbit> orbit_;
  std::array<std::shared_ptr<const HostArray>, std::tuple_size_v<decltype(kReferenceTypes)>> arrays_;
};

}  // namespace

SourceKind sources::reference_orbit() {
  return {"reference_orbit", ReferenceSource(), true};
}

}  // namespace ks
