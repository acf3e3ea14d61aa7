#include "check/scope/roofline.h"

#include "base/text.h"
#include "opencl/device_peaks.h"
#include "platform/system.h"
#include "worker/server.h"

namespace ks {

struct MeasureRoofline {
  using Reply = std::array<double, 2>;
  std::size_t device = 0;
};

double intensityOf(const PassCosts& pass) {
  return static_cast<double>(pass.whole.counts.flops) / std::max<std::uint64_t>(1, pass.whole.bytes());
}

std::string formatRate(double perSecond, std::string_view unit) {
  const int power = perSecond >= 1e12 ? 4 : perSecond >= 1e9 ? 3 : 2;
  return fmt::format("{:.3g} {}{}/s", std::min(999.0, perSecond / std::pow(1000, power)), " kMGT"[power],
                     unit);
}

std::string describePlace(const PassCosts& pass, const Roofline& roofline) {
  const double intensity = intensityOf(pass);

  return fmt::format("{:.3g} FLOP a byte: {} bounds it, to {}", intensity, roofline.boundAt(intensity),
                     formatRate(roofline.attainable(intensity), "FLOP"));
}

Roofline rooflineOf(const std::string& choice, const CheckOptions& options) {
  constexpr double kLongestSilence = 60;
  const Device& device = chooseDevice(allDevices(), choice);
  const fs::path file = userFolder(UserFolder::Cache) / "rooflines" /
                        ProgramCache::key(device, "roofline 1", std::to_string(device.computeUnits));
  const std::string kept = readFileStart(file);
  const std::vector<std::string_view> words = split(kept, ' ');
  Roofline roofline{device.name, parseNumber(words.front()).value_or(0),
                    parseNumber(words.back()).value_or(0)};
  if (words.size() == 2 && roofline.flopsPerSecond > 0 && roofline.bytesPerSecond > 0) return roofline;

  const auto [flops, bytes] = Worker({.program = options.program})
                                  .call(MeasureRoofline{device.index}, {.silenceSeconds = kLongestSilence});
  try {
    writeFile(ensureFolder(file.parent_path()) / file.filename(), fmt::format("{} {}", flops, bytes),
              Flush::ToSystem);
  } catch (const InputError&) {
    // It is measured again next time.
  }
  return {device.name, flops, bytes};
}

void serveRooflines(WorkerServer& server) {
  server.on<MeasureRoofline>([](const MeasureRoofline& request) {
    ComputeContext compute(allDevices().at(request.device));
    return std::array{measureFlops(compute, Scalar::Float), measureBandwidth(compute, false).onDevice};
  });
}

}  // namespace ks
