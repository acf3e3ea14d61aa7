#include "runtime/splatter.h"

#include <algorithm>
#include <cstring>

namespace ks {
namespace {

// On a CPU each core has its own layer of sums, which saves the atomics.
std::int64_t splatLayers(const Device& device) {
  return device.isCpu() ? std::clamp(device.computeUnits, 1U, 8U) : 1;
}

}  // namespace

std::size_t Splatter::bytesPerPixel(const Device& device) {
  return splatLayers(device) * sizeof(cl_ulong) + sizeof(cl_uint4);
}

void Splatter::draw(const PointCloud& cloud, const DeviceArray& screen, bool overBackground) {
  const std::int64_t layers = splatLayers(compute_.device());
  compute_.ensure(sums_, {Scalar::ULong}, {screen.length(), layers});
  compute_.ensure(carries_, {Scalar::UInt, 4}, screen.shape);

  Macros macros{{"KS_LAYERS", std::to_string(layers)},
                {"KS_POSITION_LANES", std::to_string(cloud.positions.type.lanes)}};
  if (cloud.colors) macros[cloud.colors->type.isFloating() ? "KS_FLOAT_COLORS" : "KS_BYTE_COLORS"] = "1";
  const DeviceArray& colors = cloud.colors ? *cloud.colors : cloud.positions;
  const auto count = static_cast<cl_ulong>(std::min(cloud.positions.length(), colors.length()));
  const cl_int2 size{{static_cast<cl_int>(screen.shape[0]), static_cast<cl_int>(screen.shape[1])}};
  cl_float16 toClip;
  std::memcpy(&toClip, &cloud.toClip, sizeof toClip);

  Kernel& splat = compute_.standardKernel("splat.cl", "splat", macros);
  splat.with(sums_.buffer(), carries_.buffer(), cloud.positions.buffer(), colors.buffer(), count, toClip,
             size);
  if (compute_.device().isCpu())
    compute_.launch("splat", splat, {layers}, {1});
  else
    compute_.launchGuarded("splat", splat, {static_cast<std::int64_t>(count)});

  const cl_float4 light{{cloud.light.r, cloud.light.g, cloud.light.b, 0}};
  Kernel& resolve = compute_.standardKernel("splat.cl", "resolve", macros);
  resolve.with(screen.buffer(), sums_.buffer(), carries_.buffer(), size, light, cl_int{overBackground});
  compute_.launchGuarded("resolve", resolve, screen.shape);
}

}  // namespace ks
