#include "runtime/device_fit.h"

#include "base/text.h"
#include "opencl/driver_error.h"
#include "opencl/kernel_style.h"
#include "opencl/language.h"
#include "opencl/quirks.h"
#include "render/splatter.h"
#include "scene/builtins.h"

namespace ks {
namespace {

struct Demand {
  double total = 0;
  double largest = 0;
  std::string largestName;

  bool fits(const Device& device) const { return total <= device.memory && largest <= device.largestBuffer; }
};

Demand demandOf(const Configuration& configuration, const Device& device) {
  constexpr double kPostBytesPerPixel = 22;  // the average of the samples, the bloom and the bytes
  const double splatBytesPerPixel = configuration.spec().points ? Splatter::bytesPerPixel(device) : 0;
  const double layerBytesPerPixel = configuration.showsGeometry() ? 24 : 0;  // and what it is laid over
  Demand demand{.total = configuration.tile.size.pixels() *
                         (kPostBytesPerPixel + splatBytesPerPixel + layerBytesPerPixel)};
  for (const auto& [name, layout] : configuration.layouts) {
    const double bytes = static_cast<double>(elementCount(layout.shape)) * layout.type.bytes();
    demand.total += layout.pingpong ? 2 * bytes : bytes;
    if (bytes <= demand.largest) continue;
    demand.largest = bytes;
    demand.largestName = name;
  }
  return demand;
}

// The largest value of a parameter, below its present one, with which the buffers fit.
std::int64_t largestThatFits(Configuration trial, const std::string& name, const Device& device) {
  std::int64_t fits = 0;
  std::int64_t tooLarge = trial.parameters.at(name).integer();
  while (tooLarge - fits > 1) {
    const std::int64_t middle = (fits + tooLarge) / 2;
    trial.parameters[name].numbers = {static_cast<double>(middle)};
    trial.layOut();
    (demandOf(trial, device).fits(device) ? fits : tooLarge) = middle;
  }
  return fits;
}

constexpr const char* kSmallerPicture = "; choose a smaller --size";

// The parameters that size a buffer, or nothing if it follows the picture's size.
std::optional<std::vector<std::string>> sizingParameters(const SceneSpec& spec,
                                                         const std::string& bufferName) {
  const BufferSpec* buffer = spec.findBuffer(bufferName);
  if (!buffer || buffer->followsPictureSize()) return std::nullopt;
  std::vector<std::string> names;
  for (const Expression& extent : buffer->extents) {
    for (const Expression::Name& used : extent.names()) {
      const ParamSpec* param = findNamed(spec.params, used.name);
      if (param && param->type == ParamType::Int) names.push_back(used.name);
    }
  }
  return names;
}

std::string adviceOnMemory(const Configuration& configuration, const std::string& bufferName,
                           const Device& device) {
  const auto names = sizingParameters(configuration.spec(), bufferName);
  if (!names) return kSmallerPicture;
  for (const std::string& name : *names) {
    if (const std::int64_t most = largestThatFits(configuration, name, device); most > 0)
      return fmt::format("; lower '{}' to {} or less", name, most);
  }
  return "";
}

void requireImagesFit(const Configuration& configuration, const Device& device) {
  for (const auto& [name, layout] : configuration.layouts) {
    if (!layout.type.image) continue;
    const cl::Device& asked = device.handle;
    const std::vector<std::size_t> most = layout.shape.size() == 3
                                              ? std::vector{asked.getInfo<CL_DEVICE_IMAGE3D_MAX_WIDTH>(),
                                                            asked.getInfo<CL_DEVICE_IMAGE3D_MAX_HEIGHT>(),
                                                            asked.getInfo<CL_DEVICE_IMAGE3D_MAX_DEPTH>()}
                                              : std::vector{asked.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>(),
                                                            asked.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>()};
    if (std::ranges::equal(layout.shape, most,
                           [](std::size_t side, std::size_t limit) { return side <= limit; }))
      continue;
    reject({}, "the image '{}' is {}, but the limit of {} is {}", name, fmt::join(layout.shape, "x"),
           device.name, fmt::join(most, "x"));
  }
}

}  // namespace

DeviceTraits traitsOf(const Device& device) {
  return {device.isCpu(),    usesCpuKernels(device) ? std::max(1U, device.computeUnits) : 1,
          lanesOf(device),   usesCpuKernels(device),
          device.isNvidia(), device.hasFp64()};
}

std::string missingFeature(const SceneSpec& spec, const Device& device) {
  if (std::string age = quirks::whyTooOld(device); !age.empty()) return age;
  if (!spec.language.empty() && !hasLanguage(device, spec.language))
    return "it has no OpenCL C " + spec.language;
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.type.image && !device.hasImages)
      return fmt::format("it has no images, which '{}' needs", buffer.name);
    if (buffer.type.scalar == Scalar::Double && !device.hasFp64()) {
      return fmt::format("it has no double precision (cl_khr_fp64), which '{}' needs", buffer.name);
    }
  }
  return "";
}

std::string whyUnfit(const Configuration& configuration, const Device& device) {
  try {
    requireMemory(configuration, device);
  } catch (const InputError& error) {
    return error.diagnostics().front().message;
  }
  return missingFeature(configuration.spec(), device);
}

void requireMemory(const Configuration& configuration, const Device& device) {
  requireImagesFit(configuration, device);
  const Demand demand = demandOf(configuration, device);
  if (demand.fits(device)) return;
  const std::string advice = adviceOnMemory(configuration, demand.largestName, device);
  if (demand.largest > device.largestBuffer) {
    reject({}, "the buffer '{}' needs {}, but {} allows {} of memory in one buffer{}", demand.largestName,
           formatBytes(demand.largest), device.name, formatBytes(device.largestBuffer), advice);
  }
  reject({}, "the buffers need {}, but {} has {} of memory{}", formatBytes(demand.total), device.name,
         formatBytes(device.memory), advice);
}

std::string explainShortage(const Configuration& configuration, const Device& device,
                            const cl::Error& error) {
  const Demand demand = demandOf(configuration, device);
  const auto names = sizingParameters(configuration.spec(), demand.largestName);
  const std::string advice = !names           ? kSmallerPicture
                             : names->empty() ? ""
                                              : fmt::format("; lower '{}'", names->front());
  return fmt::format(
      "{} is out of memory: {}. The buffers need {} of its {}, and other programs may hold the rest{}",
      device.name, describeCall(error), formatBytes(demand.total), formatBytes(device.memory), advice);
}

}  // namespace ks
