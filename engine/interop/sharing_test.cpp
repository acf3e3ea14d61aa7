#include "interop/sharing_test.h"

#include "base/text.h"
#include "platform/system.h"
#include "worker/server.h"
#include "worker/worker.h"

namespace ks {

struct ProbeSharing {
  using Reply = bool;

  std::size_t device = 0;
  int firstStep = 0;
};

using ProbeEvent = std::pair<ProbeNews, std::string>;

namespace {

constexpr double kLongestSlowCallSeconds = 120;

std::vector<std::string> factsAbout(const Device& device) {
  std::vector<std::string> extensions;
  for (const std::string_view extension : split(device.extensions, ' ')) {
    if (!extension.empty()) extensions.emplace_back(extension);
  }
  return {fmt::format("program: kernelscope {}", KS_VERSION),
          "system: " + describeSystem(),
          fmt::format("OpenCL platform: {}, {}", device.platform, device.platformVersion),
          "OpenCL device: " + device.name,
          "OpenCL vendor: " + device.vendor,
          "OpenCL version: " + device.version,
          "OpenCL driver: " + device.driver,
          "OpenCL extensions: " + join(extensions, " ")};
}

// Gathers the verdicts on one device and one kind of context, from as many workers as it takes.
class ProbeFollower {
 public:
  ProbeFollower(const Device& device, std::string api, double seconds)
      : device_(device), api_(std::move(api)), seconds_(seconds) {}

  std::vector<Verdict> run() {
    beginStep("context");
    verdicts_.back().verified = factsAbout(device_);
    for (int firstStep = 0; !followWorker(firstStep);) {
      // Go on after the step that died, unless it was the context itself, or the worker got nowhere.
      const int next = static_cast<int>(verdicts_.size());
      if (next == 1 || next == firstStep) break;
      firstStep = next;
    }
    return std::move(verdicts_);
  }

 private:
  // Returns whether it lived to the end.
  bool followWorker(int firstStep) {
    Worker worker({.environment = {"KS_GL_API=" + api_}});
    options_.onEvent = [&](const Message& event) {
      if (event.is<ProbeEvent>())
        std::apply(std::bind_front(&ProbeFollower::hear, this), worker.read<ProbeEvent>(event));
    };
    hear(ProbeNews::SlowCall, "clGetPlatformIDs");
    try {
      return worker.call(ProbeSharing{device_.index, firstStep}, options_);
    } catch (const WorkerFailure& failure) {
      if (failure.details.cause == WorkerFailure::Cause::Hang)
        return failStep(Finding::Kind::Timeout,
                        fmt::format("{} did not return in {}", call_, failure.details.how));
      return failStep(Finding::Kind::Crash,
                      fmt::format("the process died in {} ({})", call_, failure.details.how));
    } catch (const std::runtime_error& error) {
      return failStep(Finding::Kind::Driver, error.what());
    }
  }

  void hear(ProbeNews news, const std::string& text) {
    switch (news) {
      case ProbeNews::Step:
        return beginStep(text);
      case ProbeNews::Call:
      case ProbeNews::SlowCall:
        call_ = text;
        options_.silenceSeconds =
            news == ProbeNews::Call ? seconds_ : std::max(seconds_, kLongestSlowCallSeconds);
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
  CallOptions options_;
  Stopwatch sinceStep_;
};

}  // namespace

std::vector<Verdict> testSharing(const Device& device, double seconds) {
  const std::string only = environmentVariable("KS_GL_API");
  std::vector<Verdict> verdicts;
  for (const std::string api : {"GLX", "EGL"}) {
    if (!only.empty() && (lowercase(only) == "egl") != (api == "EGL")) continue;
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

void serveSharingTests(WorkerServer& server, SharingProbe probe) {
  server.on<ProbeSharing>([&server, probe = std::move(probe)](const ProbeSharing& request) {
    probe(allDevices().at(request.device), request.firstStep, [&](ProbeNews news, const std::string& text) {
      server.send(ProbeEvent{news, text});
    });
    return true;
  });
}

}  // namespace ks
