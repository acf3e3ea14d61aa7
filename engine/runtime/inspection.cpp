#include "runtime/inspection.h"

#include <cmath>

#include "opencl/kernel_style.h"

namespace ks {
namespace {

Kernel& inspectionKernel(ComputeContext& compute, const DeviceArray& array, const char* name) {
  return compute.standardKernel("inspect.cl", name, {{"KS_SCALAR", ElementType{array.type.scalar}.name()}});
}

DeviceArray asPlainBuffer(ComputeContext& compute, const DeviceArray& array) {
  if (!array.type.isPlain()) {
    const HostArray mixed = compute.read(array);
    HostArray reals = HostArray::zeros(
        {compute.device().hasFp64() ? Scalar::Double : Scalar::Float, array.type.lanes}, array.shape);
    for (std::size_t i = 0, end = reals.scalarCount(); i < end; ++i) reals.setScalar(i, mixed.scalar(i));
    DeviceArray flat = compute.allocate(reals.type, reals.shape);
    compute.write(flat, reals);
    return flat;
  }
  if (!array.type.image) return array;
  DeviceArray flat = compute.allocate({array.type.scalar, array.type.lanes}, array.shape);
  compute.copy(array, flat);
  return flat;
}

}  // namespace

Statistics summarize(ComputeContext& compute, const DeviceArray& array, std::optional<int> lane) {
  const DeviceArray values = asPlainBuffer(compute, array);
  const auto lanes = static_cast<cl_uint>(array.type.lanes);
  const cl_uint first = std::min<cl_uint>(lane.value_or(0), lanes - 1);
  const cl_uint stride = lane ? lanes : 1;
  const cl_ulong count = array.length() * lanes / stride;
  const cl_uint shares = usesCpuKernels(compute.device()) ? 1024 : 8192;

  const DeviceArray extremes = compute.allocate({values.type.scalar, 2}, {shares});
  const DeviceArray tallies = compute.allocate({Scalar::ULong, 2}, {shares});
  const DeviceArray bins = compute.allocate({Scalar::UInt}, {Statistics::kBins});
  const auto run = [&](const char* name, std::int64_t workItems, const auto&... arguments) {
    compute.launchGuarded("inspect", inspectionKernel(compute, values, name).with(arguments...), {workItems});
  };
  compute.zero(bins);
  run("survey", shares, extremes.buffer(), tallies.buffer(), values.buffer(), first, stride, count, shares);
  run("combine", 1, extremes.buffer(), tallies.buffer(), shares);
  run("histogram", shares, bins.buffer(), extremes.buffer(), values.buffer(), first, stride, count, shares);

  const HostArray range = compute.read(extremes, 0, 1);
  const HostArray tally = compute.read(tallies, 0, 1);
  const HostArray counts = compute.read(bins);
  const std::uint64_t finite = tally.as<cl_ulong>()[0];
  const std::uint64_t nans = tally.as<cl_ulong>()[1];
  return {range.scalar(0),
          range.scalar(1),
          nans,
          count - finite - nans,
          {counts.as<cl_uint>().begin(), counts.as<cl_uint>().end()}};
}

Overview overviewOf(ComputeContext& compute, const DeviceArray& array, int side) {
  if (array.length() == 0) return {};
  const auto roundedUp = [](std::int64_t amount, std::int64_t divisor) {
    return (amount + divisor - 1) / divisor;
  };
  const std::int64_t width = array.shape.size() > 1
                                 ? array.shape[0]
                                 : static_cast<std::int64_t>(std::ceil(std::sqrt(array.length())));
  const std::int64_t height = roundedUp(array.length(), width);
  const std::int64_t skip = roundedUp(std::max(width, height), side);

  const DeviceArray values = asPlainBuffer(compute, array);
  const DeviceArray thin = compute.allocate(values.type, {roundedUp(width, skip), roundedUp(height, skip)});
  const cl_int2 thinSize{{static_cast<cl_int>(thin.shape[0]), static_cast<cl_int>(thin.shape[1])}};
  Kernel& thinOut = inspectionKernel(compute, values, "thin_out");
  thinOut.with(thin.buffer(), thinSize, values.buffer(), static_cast<cl_ulong>(array.length()),
               static_cast<cl_ulong>(width), static_cast<cl_uint>(array.type.lanes),
               static_cast<cl_uint>(skip));
  compute.launchGuarded("inspect", thinOut, thin.shape);
  return {compute.read(thin), width, skip};
}

Inspection inspect(Player& player, const InspectionQuery& query) {
  constexpr int kOverviewSide = 384;
  ComputeContext& compute = player.compute();
  Inspection inspection{query, player.layoutOf(query.buffer)};
  player.withBuffer(query.buffer, [&](const DeviceArray& array) {
    inspection.statistics = summarize(compute, array, query.lane);
    inspection.rows = compute.read(array, query.firstRow, InspectionQuery::kRows);
    if (query.wantsOverview) inspection.overview = overviewOf(compute, array, kOverviewSide);
  });

  const Shape picture = player.layoutOf(kScreen).shape;
  const glm::ivec2 pixel = query.pixel.value_or(glm::ivec2(-1));
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= picture[0] || pixel.y >= picture[1]) return inspection;
  for (const auto& entry : player.configuration().layouts) {
    if (entry.second.shape != picture) continue;
    player.withBuffer(entry.first, [&](const DeviceArray& array) {
      inspection.atPixel.emplace_back(entry.first, compute.read(array, pixel.y * picture[0] + pixel.x, 1));
    });
  }
  return inspection;
}

}  // namespace ks
