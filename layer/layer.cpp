// What the ICD loader calls, and what the four sets of hooks have in common.
#include "layer/layer.h"

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>
#include <mutex>

#include "layer/modes.h"

namespace ks::layer {
namespace {

std::mutex countsMutex;
Counts theCounts;

void reportCounts() {
  if (!modes()->has("report")) return;
  const Counts counts = countsSoFar();
  std::string line = kReportStart;
  for (const auto& [name, counter] : kCountNames) line += fmt::format(" {}={}", name, counts.*counter);
  fmt::print(stderr, "{}\n", line);
}

}  // namespace

void count(long Counts::*counter, long amount) {
  const std::lock_guard lock(countsMutex);
  theCounts.*counter += amount;
}

Counts countsSoFar() {
  const std::lock_guard lock(countsMutex);
  return theCounts;
}

cl_int answer(const void* bytes, std::size_t size, std::size_t room, void* out, std::size_t* used) {
  if (out && room < size) return CL_INVALID_VALUE;
  if (out && size > 0) std::memcpy(out, bytes, size);
  if (used) *used = size;
  return CL_SUCCESS;
}

std::string deviceText(const cl_icd_dispatch& table, cl_device_id device, cl_device_info what) {
  std::size_t size = 1;
  table.clGetDeviceInfo(device, what, 0, nullptr, &size);
  std::string text(size, '\0');
  table.clGetDeviceInfo(device, what, size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

}  // namespace ks::layer

extern "C" {

cl_int clGetLayerInfo(cl_layer_info what, size_t room, void* out, size_t* used) {
  constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  if (what == CL_LAYER_API_VERSION) return ks::layer::answer(&kVersion, sizeof kVersion, room, out, used);
  return what == CL_LAYER_NAME ? ks::layer::answer("Kernelscope's test layer", room, out, used)
                               : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* driver, cl_uint* ourEntries,
                   const cl_icd_dispatch** ours) {
  using namespace ks::layer;
  constexpr cl_uint kEntries = sizeof(cl_icd_dispatch) / sizeof(void*);
  if (entries < kEntries) return CL_INVALID_VALUE;
  const char* asked = std::getenv("KS_LAYER");
  setModes(asked ? asked : "");
  std::atexit(reportCounts);

  static cl_icd_dispatch table = *driver;
  installCensus(table);
  installLimits(table);
  installSharing(table);
  installFaults(table);
  *ourEntries = kEntries;
  *ours = &table;
  return CL_SUCCESS;
}

void ksLayerSetModes(const char* modes) {
  ks::layer::setModes(modes);
  const std::lock_guard lock(ks::layer::countsMutex);
  ks::layer::theCounts = {};
}

void ksLayerGetCounts(ks::layer::Counts* counts) {
  *counts = ks::layer::countsSoFar();
}
}
