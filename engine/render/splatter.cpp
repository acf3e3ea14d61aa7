#include "render/splatter.h"

#include <algorithm>
#include <cstring>

#include "opencl/kernel_style.h"
#include "opencl/launch_plan.h"

namespace ks {
namespace {

// On a CPU each core has its own layer of sums, which saves the atomics.
std::int64_t splatLayers(const Device& device) {
  return usesCpuKernels(device) ? std::clamp(device.computeUnits, 1U, 8U) : 1;
}

// How many points one work-group of a GPU draws. The more, the fewer additions reach a hot pixel; but there
// must be groups enough to fill the device.
std::int64_t pointsPerGroup(const Device& device, std::int64_t count) {
  constexpr std::int64_t kFewest = 1024;
  constexpr std::int64_t kMost = 8192;  // HOT_POINTS in pixel_sums.h
  return std::clamp(count / (8 * kFewest * std::max(1U, device.computeUnits)) * kFewest, kFewest, kMost);
}

}  // namespace

std::size_t Splatter::bytesPerPixel(const Device& device) {
  return splatLayers(device) * sizeof(cl_ulong) + sizeof(cl_uint4);
}

void Splatter::draw(const PointCloud& cloud, const DeviceArray& screen, bool overBackground) {
  const Device& device = compute_.device();
  const std::int64_t layers = splatLayers(device);
  const std::int64_t span = usesCpuKernels(device) ? 4096 : 1;  // the pixels that one work-item resolves
  compute_.ensure(sums_, {Scalar::ULong}, {screen.length(), layers});
  compute_.ensure(carries_, {Scalar::UInt, 4}, screen.shape);

  Macros macros{{"KS_LAYERS", std::to_string(layers)},
                {"KS_SPAN", std::to_string(span)},
                {"KS_POSITION_LANES", std::to_string(cloud.positions.type.lanes)}};
  if (cloud.colors)
    macros.emplace(cloud.colors->type.isFloating() ? "KS_FLOAT_COLORS" : "KS_BYTE_COLORS", "1");
  const DeviceArray& colors = cloud.colors ? *cloud.colors : cloud.positions;
  const std::int64_t count = std::min(cloud.positions.length(), colors.length());
  const cl_int2 size{{static_cast<cl_int>(screen.shape[0]), static_cast<cl_int>(screen.shape[1])}};
  cl_float16 toClip;
  std::memcpy(&toClip, &cloud.toClip, sizeof toClip);

  Kernel& splat = compute_.standardKernel("splat.cl", "splat", macros);
  const auto splatWith = [&](auto... more) -> const Kernel& {
    return splat.with(sums_.buffer(), carries_.buffer(), cloud.positions.buffer(), colors.buffer(),
                      static_cast<cl_ulong>(count), toClip, size, more...);
  };
  if (usesCpuKernels(device)) {
    if (count > 0) compute_.launch("splat", splatWith(), {layers}, {1});
  } else {
    constexpr double kStepsPerPoint = 32;
    const std::int64_t share = pointsPerGroup(device, count);
    const std::int64_t group = usualGroup(device, splat, 1)[0];
    compute_.launch("splat", splatWith(static_cast<cl_uint>(share)), {(count + share - 1) / share * group},
                    {group}, kStepsPerPoint * count);
  }

  const cl_float4 light{{cloud.light.r, cloud.light.g, cloud.light.b, 0}};
  Kernel& resolve = compute_.standardKernel("splat.cl", "resolve", macros);
  resolve.with(screen.buffer(), sums_.buffer(), carries_.buffer(), static_cast<cl_ulong>(screen.length()),
               light, cl_int{overBackground});
  compute_.launch("resolve", resolve, {(screen.length() + span - 1) / span},
                  usesCpuKernels(device) ? Shape{1} : usualGroup(device, resolve, 1));
}

}  // namespace ks
