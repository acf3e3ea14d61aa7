#include "opencl/device_report.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "base/text.h"
#include "opencl/device_peaks.h"
#include "opencl/quirks.h"

namespace ks {
namespace {

struct Reading {
  std::string text = kNotApplicable;
  std::optional<double> number;
};

using Probe = std::function<Reading(const Device&)>;
using FlagNames = std::vector<std::pair<cl_bitfield, const char*>>;

void addReading(DeviceProperty& property, const Reading& reading) {
  property.values.push_back(reading.text);
  if (!reading.number && property.numbers.empty()) return;
  property.numbers.resize(property.values.size());
  property.numbers.back() = reading.number;
}

Reading yesOrNo(bool holds) {
  return {holds ? "yes" : "no"};
}

// The C call, so that a query which a driver refuses costs one cell and not the report.
template <typename T>
std::optional<T> askDevice(const Device& device, cl_device_info what) {
  T value{};
  if (clGetDeviceInfo(device.handle(), what, sizeof value, &value, nullptr) != CL_SUCCESS) return {};
  return value;
}

Probe knownText(std::string Device::*field) {
  return [=](const Device& device) { return Reading{device.*field}; };
}

Probe askedText(cl_device_info what) {
  return [=](const Device& device) {
    const auto letters = askDevice<std::array<char, 8192>>(device, what);
    if (!letters) return Reading{};
    const std::string_view text = trim(letters->data());
    return Reading{text.empty() ? "none" : std::string(text)};
  };
}

template <typename T = cl_uint>
Probe askedCount(cl_device_info what, const char* unit = "", double toBaseUnits = 1) {
  return [=](const Device& device) {
    const auto value = askDevice<T>(device, what);
    return value ? Reading{fmt::format("{}{}", *value, unit), *value * toBaseUnits} : Reading{};
  };
}

template <typename T = cl_ulong>
Probe askedBytes(cl_device_info what) {
  return [=](const Device& device) {
    const auto value = askDevice<T>(device, what);
    return value ? Reading{formatBytes(*value), *value} : Reading{};
  };
}

Probe askedBool(cl_device_info what) {
  return [=](const Device& device) {
    const auto value = askDevice<cl_bool>(device, what);
    return value ? yesOrNo(*value != CL_FALSE) : Reading{};
  };
}

Probe askedChoice(cl_device_info what, const std::vector<const char*>& names) {
  return [=](const Device& device) {
    const auto value = askDevice<cl_uint>(device, what);
    return value && *value < names.size() ? Reading{names[*value]} : Reading{};
  };
}

Probe askedFlags(cl_device_info what, const FlagNames& names) {
  return [=](const Device& device) {
    const auto bits = askDevice<cl_bitfield>(device, what);
    if (!bits) return Reading{};
    std::vector<std::string> set;
    for (const auto& [bit, name] : names) {
      if ((*bits & bit) != 0) set.emplace_back(name);
    }
    return Reading{set.empty() ? "none" : join(set, ", ")};
  };
}

template <typename T = std::size_t>
Probe askedTuple(const std::vector<cl_device_info>& parts, const char* separator) {
  return [=](const Device& device) {
    std::vector<std::string> texts;
    for (const cl_device_info what : parts) {
      const auto value = askDevice<T>(device, what);
      if (!value) return Reading{};
      texts.push_back(std::to_string(*value));
    }
    return Reading{join(texts, separator)};
  };
}

Probe listsExtension(const std::string& extension) {
  return [=](const Device& device) { return yesOrNo(device.has(extension)); };
}

// Asking about an extension that the device lacks is an error, and stops Oclgrind.
Probe onlyWith(const std::string& extension, const Probe& probe) {
  return [=](const Device& device) { return device.has(extension) ? probe(device) : Reading{}; };
}

class PropertyTable {
 public:
  explicit PropertyTable(const std::vector<Device>& devices) : devices_(devices) {}

  void section(const char* name) { section_ = name; }

  // A row that applies to no device is left out.
  void row(const std::string& name, const Probe& probe) {
    DeviceProperty property{section_, name};
    for (const Device& device : devices_) addReading(property, probe(device));
    if (std::ranges::count(property.values, kNotApplicable) < std::ssize(devices_))
      rows_.push_back(std::move(property));
  }

  std::vector<DeviceProperty> take() { return std::move(rows_); }

 private:
  const std::vector<Device>& devices_;
  std::string section_;
  std::vector<DeviceProperty> rows_;
};

void listIdentity(PropertyTable& table) {
  table.section("Identity");
  table.row("Name", knownText(&Device::name));
  table.row("Type", [](const Device& device) { return Reading{std::string(device.typeName())}; });
  table.row("Vendor", knownText(&Device::vendor));
  table.row("Vendor ID", [](const Device& device) {
    return Reading{fmt::format("0x{:04x}", askDevice<cl_uint>(device, CL_DEVICE_VENDOR_ID).value_or(0))};
  });
  table.row("Platform", knownText(&Device::platform));
  table.row("Platform version", knownText(&Device::platformVersion));
  table.row("Device version", knownText(&Device::version));
  table.row("Driver version", knownText(&Device::driver));
  table.row("OpenCL C version", askedText(CL_DEVICE_OPENCL_C_VERSION));
  table.row("Cannot be used", [](const Device& device) {
    const std::string age = quirks::whyTooOld(device);
    return age.empty() ? Reading{} : Reading{age};
  });
  table.row("Profile", askedText(CL_DEVICE_PROFILE));
  table.row("Available", askedBool(CL_DEVICE_AVAILABLE));
  table.row("Compiler", askedBool(CL_DEVICE_COMPILER_AVAILABLE));
  table.row("Linker", askedBool(CL_DEVICE_LINKER_AVAILABLE));
}

void listExecution(PropertyTable& table) {
  const std::string nvidia = "cl_nv_device_attribute_query";
  table.section("Execution");
  table.row("Compute units", askedCount(CL_DEVICE_MAX_COMPUTE_UNITS));
  table.row("Clock", askedCount(CL_DEVICE_MAX_CLOCK_FREQUENCY, " MHz", 1e6));
  table.row("Largest work-group", askedCount<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE));
  table.row("Work-group extents", [](const Device& device) {
    return Reading{fmt::format("{}", fmt::join(device.largestGroupExtents, " x "))};
  });
  table.row("Compute capability",
            onlyWith(nvidia, askedTuple<cl_uint>({CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV,
                                                  CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV},
                                                 ".")));
  table.row("Warp size", onlyWith(nvidia, askedCount(CL_DEVICE_WARP_SIZE_NV)));
  table.row("Registers for a work-group", onlyWith(nvidia, askedCount(CL_DEVICE_REGISTERS_PER_BLOCK_NV)));
  table.row("Time limit on kernels", onlyWith(nvidia, askedBool(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV)));
  table.row("Queues",
            askedFlags(CL_DEVICE_QUEUE_PROPERTIES, {{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, "out of order"},
                                                    {CL_QUEUE_PROFILING_ENABLE, "profiling"}}));
  table.row("Timer resolution", askedCount<std::size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION, " ns", 1e-9));
  table.row("Runs", askedFlags(CL_DEVICE_EXECUTION_CAPABILITIES,
                               {{CL_EXEC_KERNEL, "kernels"}, {CL_EXEC_NATIVE_KERNEL, "native kernels"}}));
  table.row("Built-in kernels", askedText(CL_DEVICE_BUILT_IN_KERNELS));
  table.row("Sub-devices", askedCount(CL_DEVICE_PARTITION_MAX_SUB_DEVICES));
  table.row("Kernel arguments", askedBytes<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE));
  table.row("printf buffer", askedBytes<std::size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE));
  table.row("Prefers the user to sync with GL", askedBool(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC));
}

void listMemory(PropertyTable& table) {
  table.section("Memory");
  table.row("Global memory", askedBytes(CL_DEVICE_GLOBAL_MEM_SIZE));
  table.row("Largest buffer", askedBytes(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  table.row("Unified with the host", askedBool(CL_DEVICE_HOST_UNIFIED_MEMORY));
  table.row("Error correction", askedBool(CL_DEVICE_ERROR_CORRECTION_SUPPORT));
  table.row("Cache", askedBytes(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));
  table.row("Cache type", askedChoice(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, {"none", "read-only", "read-write"}));
  table.row("Cache line", askedBytes<cl_uint>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE));
  table.row("Local memory", askedBytes(CL_DEVICE_LOCAL_MEM_SIZE));
  table.row("Local memory type", askedChoice(CL_DEVICE_LOCAL_MEM_TYPE, {"none", "dedicated", "global"}));
  table.row("Constant memory", askedBytes(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
  table.row("Constant arguments", askedCount(CL_DEVICE_MAX_CONSTANT_ARGS));
  table.row("Address bits", askedCount(CL_DEVICE_ADDRESS_BITS));
  table.row("Buffer alignment", askedCount(CL_DEVICE_MEM_BASE_ADDR_ALIGN, " bits", 1.0 / 8));
  table.row("Little-endian", askedBool(CL_DEVICE_ENDIAN_LITTLE));
}

void listArithmetic(PropertyTable& table) {
  const FlagNames features{{CL_FP_DENORM, "denormals"},
                           {CL_FP_INF_NAN, "inf and NaN"},
                           {CL_FP_ROUND_TO_NEAREST, "round to nearest"},
                           {CL_FP_ROUND_TO_ZERO, "round to zero"},
                           {CL_FP_ROUND_TO_INF, "round to inf"},
                           {CL_FP_FMA, "FMA"},
                           {CL_FP_SOFT_FLOAT, "in software"},
                           {CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, "exact divide and sqrt"}};
  table.section("Arithmetic");
  table.row("fp16", listsExtension("cl_khr_fp16"));
  table.row("fp64", listsExtension("cl_khr_fp64"));
  table.row("64-bit atomics", listsExtension("cl_khr_int64_base_atomics"));
  table.row("fp16 features", onlyWith("cl_khr_fp16", askedFlags(CL_DEVICE_HALF_FP_CONFIG, features)));
  table.row("fp32 features", askedFlags(CL_DEVICE_SINGLE_FP_CONFIG, features));
  table.row("fp64 features", onlyWith("cl_khr_fp64", askedFlags(CL_DEVICE_DOUBLE_FP_CONFIG, features)));

  table.section("Vector width, preferred / native");
  const auto width = [&](const char* type, cl_device_info preferred, cl_device_info native) {
    table.row(type, askedTuple<cl_uint>({preferred, native}, " / "));
  };
  width("char", CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR);
  width("short", CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT);
  width("int", CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT);
  width("long", CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG);
  width("half", CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF);
  width("float", CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
  width("double", CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE);
}

void listImages(PropertyTable& table) {
  const auto limit = [&](const char* name, const Probe& probe) {
    table.row(name, [&](const Device& device) { return device.hasImages ? probe(device) : Reading{}; });
  };
  table.section("Images");
  table.row("Images", askedBool(CL_DEVICE_IMAGE_SUPPORT));
  limit("Largest 2D image", askedTuple({CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT}, " x "));
  limit("Largest 3D image",
        askedTuple({CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH},
                   " x "));
  limit("Pixels in a buffer image", askedCount<std::size_t>(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE));
  limit("Images in an array", askedCount<std::size_t>(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE));
  limit("Images a kernel reads", askedCount(CL_DEVICE_MAX_READ_IMAGE_ARGS));
  limit("Images a kernel writes", askedCount(CL_DEVICE_MAX_WRITE_IMAGE_ARGS));
  limit("Samplers", askedCount(CL_DEVICE_MAX_SAMPLERS));
}

void listExtensions(PropertyTable& table, const std::vector<Device>& devices) {
  std::set<std::string> extensions;
  for (const Device& device : devices) {
    for (const std::string_view name : split(device.extensions, ' ')) extensions.emplace(name);
  }
  extensions.erase("");
  table.section("Extensions");
  for (const std::string& extension : extensions) table.row(extension, listsExtension(extension));
}

Reading rateReading(double perSecond, const char* unit) {
  const auto [scale, prefix] = perSecond >= 1e12  ? std::pair{1e12, "T"}
                               : perSecond >= 1e9 ? std::pair{1e9, "G"}
                                                  : std::pair{1e6, "M"};
  return {fmt::format("{:.4g} {}{}/s", perSecond / scale, prefix, unit), perSecond};
}

constexpr std::array kMeasuredRows{"Device memory bandwidth", "Host to device", "Device to host", "fp32 rate",
                                   "fp64 rate"};

std::vector<Reading> measuredReadings(const Device& device) {
  try {
    ComputeContext compute(device);
    const Bandwidth bandwidth = measureBandwidth(compute);
    return {rateReading(bandwidth.onDevice, "B"), rateReading(bandwidth.toDevice, "B"),
            rateReading(bandwidth.toHost, "B"), rateReading(measureFlops(compute, Scalar::Float), "FLOP"),
            device.hasFp64() ? rateReading(measureFlops(compute, Scalar::Double), "FLOP") : Reading{}};
  } catch (const std::exception& error) {
    return {kMeasuredRows.size(), Reading{"failed: " + describe(error)}};
  }
}

}  // namespace

bool DeviceProperty::differs() const {
  return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

std::vector<DeviceProperty> compareDevices(const std::vector<Device>& devices) {
  PropertyTable table(devices);
  listIdentity(table);
  listExecution(table);
  listMemory(table);
  listArithmetic(table);
  listImages(table);
  listExtensions(table, devices);
  return table.take();
}

std::vector<DeviceProperty> measureDevices(const std::vector<Device>& devices) {
  std::vector<DeviceProperty> rows;
  rows.reserve(kMeasuredRows.size());
  for (const char* name : kMeasuredRows) rows.push_back({"Measured", name});
  for (const Device& device : devices) {
    const std::vector<Reading> readings = measuredReadings(device);
    for (std::size_t i = 0; i < rows.size(); ++i) addReading(rows[i], readings[i]);
  }
  return rows;
}

}  // namespace ks
