#include "cli/interop.h"

#include <sys/utsname.h>

#include <algorithm>
#include <cstring>

#include "base/process.h"
#include "base/text.h"
#include "cli/check_reports.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "runtime/kernel_watchdog.h"

// The child reports on standard output, one [ProbeNews, text] a line.

namespace ks {
namespace {

constexpr double kLongestCallSeconds = 20;
constexpr double kLongestSlowCallSeconds = 120;

std::vector<std::string> factsAbout(const Device& device) {
  utsname system{};
  uname(&system);
  std::vector<std::string> extensions;
  for (const std::string_view extension : split(device.extensions, ' ')) {
    if (!extension.empty()) extensions.emplace_back(extension);
  }
  return {fmt::format("program: kernelscope {}", KS_VERSION),
          fmt::format("system: {} {} {}", system.sysname, system.release, system.machine),
          fmt::format("OpenCL platform: {}, {}", device.platform, device.platformVersion),
          "OpenCL device: " + device.name,
          "OpenCL vendor: " + device.vendor,
          "OpenCL version: " + device.version,
          "OpenCL driver: " + device.driver,
          "OpenCL extensions: " + join(extensions, " ")};
}

// Gathers the verdicts on one device and one kind of context, from as many children as it takes.
class ProbeFollower {
 public:
  ProbeFollower(const Device& device, std::string api, double seconds)
      : device_(device), api_(std::move(api)), seconds_(seconds) {}

  std::vector<Verdict> run() {
    beginStep("context");
    verdicts_.back().verified = factsAbout(device_);
    for (int firstStep = 0; !followChild(firstStep);) {
      // Go on after the step that died, unless it was the context itself, or the child got nowhere.
      const int next = static_cast<int>(verdicts_.size());
      if (next == 1 || next == firstStep) break;
      firstStep = next;
    }
    return std::move(verdicts_);
  }

 private:
  // Returns whether it lived to the end.
  bool followChild(int firstStep) {
    Process child({thisExecutable().string(), "probe-sharing", std::to_string(firstStep),
                   fmt::format("--device={}", device_.index)},
                  {"KS_GL_API=" + api_});
    hear(ProbeNews::SlowCall, "clGetPlatformIDs");
    for (std::size_t heard = 0; !finished_;) {
      const std::optional<ProcessEnd> end = child.waitFor(0.02);
      const std::string output = child.output();
      for (std::size_t stop = 0; (stop = output.find('\n', heard)) != std::string::npos; heard = stop + 1) {
        const Json line = Json::parse(output.substr(heard, stop - heard), nullptr, false);
        if (line.is_array()) hear(line.at(0).get<ProbeNews>(), line.at(1).get<std::string>());
      }
      if (finished_) break;
      if (end) return failStep(Finding::Kind::Crash, describeDeath(*end, child.errors()));
      if (sinceCall_.elapsedMs() > 1000 * allowedSeconds_)
        return failStep(Finding::Kind::Timeout,
                        fmt::format("{} did not return in {:g} s", call_, allowedSeconds_));
    }
    return true;
  }

  std::string describeDeath(const ProcessEnd& end, const std::string& errors) const {
    const std::string how = end.signal != 0 ? strsignal(end.signal) : fmt::format("exit code {}", end.code);
    const std::string lastWords(split(trim(errors), '\n').back());
    return fmt::format("the process died in {} ({}){}", call_, how,
                       lastWords.empty() ? "" : ": " + lastWords);
  }

  void hear(ProbeNews news, const std::string& text) {
    switch (news) {
      case ProbeNews::Step:
        return beginStep(text);
      case ProbeNews::Call:
      case ProbeNews::SlowCall:
        call_ = text;
        sinceCall_ = {};
        allowedSeconds_ = news == ProbeNews::Call ? seconds_ : std::max(seconds_, kLongestSlowCallSeconds);
        break;
      case ProbeNews::Fact:
      case ProbeNews::Verified:
        verdicts_.back().verified.push_back(text);
        break;
      case ProbeNews::Failed:
        failStep(Finding::Kind::Driver, text);
        break;
      case ProbeNews::Skipped:
        verdicts_.back().skipReason = text;
        break;
      case ProbeNews::Finished:
        finished_ = true;
    }
    verdicts_.back().seconds = sinceStep_.elapsedMs() / 1000;
  }

  void beginStep(const std::string& name) {
    verdicts_.push_back({.scene = fmt::format("{}: {}", api_, name), .device = device_.name});
    sinceStep_ = {};
  }

  bool failStep(Finding::Kind kind, const std::string& message) {
    verdicts_.back().findings.push_back({kind, {{}, message}});
    return false;
  }

  const Device& device_;
  std::string api_;
  double seconds_;
  std::vector<Verdict> verdicts_;
  std::string call_;
  double allowedSeconds_ = 0;
  Stopwatch sinceCall_;
  Stopwatch sinceStep_;
  bool finished_ = false;
};

std::vector<Verdict> probeDevice(const Device& device, double seconds) {
  const char* only = std::getenv("KS_GL_API");
  std::vector<Verdict> verdicts;
  for (const std::string api : {"GLX", "EGL"}) {
    if (only && *only && (lowercase(only) == "egl") != (api == "EGL")) continue;
    for (Verdict& verdict : ProbeFollower(device, api, seconds).run()) verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

std::string interopReport(const Suite& suite) {
  std::string report = fmt::format("Sharing between OpenCL and OpenGL on {}\n", suite.name);
  std::vector<std::string> told;  // both kinds of context name the same driver
  for (const Verdict& verdict : suite.verdicts) {
    const bool isContext = verdict.scene.ends_with(": context");
    report += fmt::format("{}{:8} {}\n", isContext ? "\n" : "", statusName(verdict.status()), verdict.scene);
    const auto addLine = [&](const std::string& line) { report += fmt::format("{:8}   {}\n", "", line); };
    for (const std::string& line : verdict.verified) {
      if (isContext && std::ranges::count(told, line) == 0) addLine(told.emplace_back(line));
    }
    if (!verdict.skipReason.empty()) addLine(verdict.skipReason);
    for (const Finding& finding : verdict.findings) addLine(finding.diagnostic.message);
  }
  return report;
}

}  // namespace

std::vector<Suite> checkInterop(const Options& options, const std::vector<std::size_t>& devices) {
  const bool namesScenes = !options.inputs.empty() || !options.settings.empty() || options.sanitize ||
                           !(options.size + options.seed + options.frames + options.record + options.against +
                             options.tolerance + options.outliers)
                                .empty();
  if (namesScenes)
    reject({},
           "--interop tests the driver and runs no scene, so it takes only --device, --timeout, --json, "
           "--junit and --html");
  const double seconds = timeoutOption(options, kLongestCallSeconds);
  if (!options.windows.probeSharing)
    throw DeviceError("this build has no OpenGL to share with (KS_VIEWER=OFF)");
  std::vector<Suite> suites = suitesForDevices(devices);
  for (std::size_t i = 0; i < devices.size(); ++i) {
    suites[i].verdicts = probeDevice(allDevices().at(devices[i]), seconds);
    if (!options.json) fmt::print("{}\n", printable(interopReport(suites[i])));
    std::fflush(stdout);
  }
  return suites;
}

int probeSharingCommand(const Options& options) {
  becomeExpendable();
  const int firstStep = static_cast<int>(wholeOption("the step", options.inputs.at(0), 0, 1000));
  if (!options.windows.probeSharing) throw DeviceError("this build has no window (KS_VIEWER=OFF)");
  const ProbeListener tell = [](ProbeNews news, const std::string& text) {
    // On a line of its own, whatever a driver has printed.
    fmt::print("\n{}\n", Json::array({news, text}).dump(-1, ' ', false, Json::error_handler_t::replace));
    std::fflush(stdout);
  };
  options.windows.probeSharing(chooseDevice(allDevices(), options.device), firstStep, tell);
  tell(ProbeNews::Finished, "");
  return kSuccess;
}

}  // namespace ks
