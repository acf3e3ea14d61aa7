#include <kernelscope/device.h>
#include <kernelscope/diagnostic.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "opencl/device_observer.h"
#include "opencl/driver_error.h"
#include "opencl/quirks.h"
#include "platform/bundle.h"
#include "platform/system.h"

namespace ks {
namespace {

constexpr const char* kWhichDriver =
    kIsWindows
        ? "Install the newest driver for your graphics card from its maker: Intel, AMD or NVIDIA. To run on "
          "the processor instead, install the Intel CPU Runtime for OpenCL Applications"
        : "Install a driver: on Debian and Ubuntu, pocl-opencl-icd runs on any CPU; for a GPU, NVIDIA's "
          "own driver, intel-opencl-icd or mesa-opencl-icd";

Device inspect(const cl::Platform& platform, const cl::Device& handle, std::size_t index) {
  const std::string vendor =
      answerOr([&] { return handle.getInfo<CL_DEVICE_VENDOR>(); }, std::string("unknown"));
  // Deprecated since OpenCL 2.0, so a driver may refuse it.
  const cl_bool unified =
      answerOr([&] { return handle.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>(); }, cl_bool{});
  return {.handle = handle,
          .platformHandle = platform,
          .index = index,
          .name = quirks::unpadded(handle.getInfo<CL_DEVICE_NAME>()),
          .vendor = quirks::unpadded(vendor),
          .version = quirks::unpadded(handle.getInfo<CL_DEVICE_VERSION>()),
          .driver = quirks::unpadded(handle.getInfo<CL_DRIVER_VERSION>()),
          .platform = quirks::unpadded(platform.getInfo<CL_PLATFORM_NAME>()),
          .platformVersion = quirks::unpadded(platform.getInfo<CL_PLATFORM_VERSION>()),
          .extensions = quirks::unpadded(handle.getInfo<CL_DEVICE_EXTENSIONS>()),
          .type = handle.getInfo<CL_DEVICE_TYPE>(),
          .computeUnits = handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .memory = handle.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .largestBuffer = handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .localMemory = handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
          .largestGroup = handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
          .largestGroupExtents = handle.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>(),
          .hasImages = handle.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != CL_FALSE,
          .sharesHostMemory = unified != CL_FALSE,
          .megahertz = answerOr([&] { return handle.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(); }, cl_uint{})};
}

std::vector<Device> discoverDevices() {
  if (!loadOpenCl()) throw DeviceError(fmt::format("OpenCL.dll was not found. {}", kWhichDriver));
  offerBundledDriver();
  quirks::givePoclWritableCache();
  quirks::keepPoclFromAddingBarriers();
  const quirks::EnvironmentKept environment;
  const DriverCall call("clGetPlatformIDs");
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) count = 0;
  std::vector<cl_platform_id> platforms(count);
  if (count > 0 && clGetPlatformIDs(count, platforms.data(), nullptr) != CL_SUCCESS) platforms.clear();

  std::vector<Device> devices;
  for (cl_platform_id platform : platforms) {
    const std::string name =
        answerOr([&] { return cl::Platform(platform).getInfo<CL_PLATFORM_NAME>(); }, std::string("?"));
    const DriverCall listing(fmt::format("clGetDeviceIDs of {}", quirks::unpadded(name)));
    for (cl_device_id id : quirks::deviceIdsOf(platform)) {
      try {
        devices.push_back(inspect(cl::Platform(platform), cl::Device(id), devices.size()));
      } catch (const cl::Error& error) {
        fmt::print(stderr, "kernelscope: warning: skipping a device: {}\n", describeCall(error));
      }
    }
  }
  if (devices.empty()) {
    throw DeviceError(
        fmt::format("no OpenCL {} was found. {}", platforms.empty() ? "platform" : "device", kWhichDriver));
  }
  return devices;
}

int promise(const Device& device) {
  if (!quirks::whyTooOld(device).empty()) return -1;
  return device.isGpu() ? (device.sharesHostMemory ? 2 : 3) : (device.hasFp64() ? 1 : 0);
}

}  // namespace

// OpenCL has no query for it, so this knows the data-centre chips by name.
bool Device::hasFastFp64() const {
  if (!hasFp64() || !isGpu()) return hasFp64();
  if (isNvidia()) {
    const cl_uint capability = answerOr(
        [&] {
          return 10 * handle.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() +
                 handle.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV>();
        },
        0U);
    return std::ranges::count(std::array{60U, 70U, 80U, 90U, 100U}, capability) > 0;
  }
  return std::ranges::any_of(std::array{"gfx906", "gfx908", "gfx90a", "gfx94"},
                             [&](const char* chip) { return name.starts_with(chip); });
}

bool Device::has(std::string_view extension) const {
  return std::ranges::count(split(extensions, ' '), extension) > 0;
}

const std::vector<Device>& allDevices() {
  // Never destroyed: at exit a driver may be unloaded before our statics are.
  static const auto* devices = new std::vector<Device>(discoverDevices());
  return *devices;
}

const Device& chooseDevice(const std::vector<Device>& devices, std::string_view choice) {
  const std::string wanted = lowercase(trim(choice));
  const auto index = parseInteger(wanted);
  const Device* best = nullptr;
  for (const Device& device : devices) {
    bool matches = lowercase(device.name + "\n" + device.platform + "\n" + device.version).find(wanted) !=
                   std::string::npos;
    if (wanted == "cpu" || wanted == "gpu") matches = device.typeName() == wanted;
    // Small numbers are indices; larger ones, such as 4090, are parts of names.
    if (index && *index < 100) matches = *index == static_cast<std::int64_t>(device.index);
    if (matches && (!best || promise(device) > promise(*best))) best = &device;
  }
  if (best) return *best;

  std::vector<std::string> known;
  std::vector<std::string> words{"pocl"};
  for (const Device& device : devices) {
    known.push_back(fmt::format("{}: {} ({})", device.index, device.name, device.typeName()));
    std::string name = device.name + " " + device.platform;
    std::ranges::replace(name, '-', ' ');
    for (const std::string_view word : split(name, ' ')) words.emplace_back(word);
    words.push_back(device.name);
  }
  if (std::ranges::none_of(
          devices, [](const Device& device) { return device.version.find("PoCL") != std::string::npos; }))
    words.erase(words.begin());
  const std::string nearest = suggestNearest(choice, words);
  throw DeviceError(fmt::format("no device matches '{}'{} The devices are {}", excerpt(choice),
                                nearest.empty() ? "." : nearest, join(known, "; ")));
}

}  // namespace ks
