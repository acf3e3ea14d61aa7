#include "check/timing_baseline.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "platform/files.h"

namespace ks {
namespace {

constexpr int kTimingsVersion = 1;

std::string nameOfRun(const RunSummary& run, const Settings& settings) {
  std::string name = fmt::format("{} {}x{}", run.scene, run.size.width, run.size.height);
  if (run.transport != "none") name += fmt::format(" transport={} renderer={}", run.transport, run.renderer);
  for (const auto& [setting, text] : settings) name += fmt::format(" {}={}", setting, text);
  return printable(name);
}

}  // namespace

TimingBaseline::TimingBaseline(const fs::path& folder) : file_(fileIn(folder)) {
  if (!isFile(file_)) return;
  try {
    const auto json = nlohmann::json::parse(readTextFile(file_, kSceneFileLimit));
    if (json.at("version").get<int>() > kTimingsVersion)
      reject({file_.string()},
             "a newer Kernelscope recorded these timings; upgrade, or record them in another folder");
    json.at("ms_per_frame").get_to(msPerFrame_);
  } catch (const nlohmann::json::exception& error) {
    reject({file_.string()},
           "these timings are damaged ({}); mend the file, or delete it and record them again",
           printable(error.what()));
  }
}

void TimingBaseline::record(const RunSummary& run, const Settings& settings) {
  msPerFrame_[printable(run.device)][nameOfRun(run, settings)] = run.msPerFrame;
}

void TimingBaseline::save() const {
  writeFile(
      file_,
      nlohmann::ordered_json{{"version", kTimingsVersion}, {"ms_per_frame", msPerFrame_}}.dump(2) + "\n");
}

Verdict TimingBaseline::judge(const RunSummary& run, const Settings& settings, double tolerance) const {
  const std::string name = nameOfRun(run, settings);
  Verdict verdict{name, run.device};
  verdict.seconds = run.frames * run.msPerFrame / 1000;
  const auto device = msPerFrame_.find(printable(run.device));
  if (device == msPerFrame_.end() || !device->second.contains(name)) {
    verdict.findings.push_back(
        {Finding::Kind::Baseline,
         {{file_.string()},
          fmt::format("there is no time for '{}' on {}; make one with --record", name, run.device)}});
    return verdict;
  }
  const double before = device->second.at(name);
  verdict.speedRatio = before / run.msPerFrame;
  if (run.msPerFrame > before * (1 + tolerance)) {
    verdict.findings.push_back(
        {Finding::Kind::Speed,
         {{file_.string()},
          fmt::format("'{}' takes {:.3f} ms a frame, which is {:.0f}% more than the {:.3f} of its baseline; "
                      "--tolerance allows {:.0f}%",
                      name, run.msPerFrame, 100 * (run.msPerFrame / before - 1), before, 100 * tolerance)}});
  }
  return verdict;
}

}  // namespace ks
