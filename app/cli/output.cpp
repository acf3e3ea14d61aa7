#include "cli/output.h"

#include <fcntl.h>
#include <unistd.h>

namespace ks {

Json toJson(const RunSummary& summary) {
  Json json{{"scene", summary.scene},
            {"device", summary.device},
            {"transport", summary.transport},
            {"frames", summary.frames},
            {"ms_per_frame", summary.msPerFrame},
            {"width", summary.size.width},
            {"height", summary.size.height},
            {"first_frame_ms", summary.firstFrameMs},
            {"host_bytes_per_frame", summary.hostBytesPerFrame}};
  if (!summary.reason.empty()) json["transport_reason"] = summary.reason;
  if (!summary.renderer.empty()) json["renderer"] = summary.renderer;
  json["passes"] = Json::array();
  for (const Span& span : summary.spansPerFrame)
    json["passes"].push_back({{"name", span.name}, {"ms", span.durationMs}});
  json["rates"] = summary.ratesPerSecond;
  if (summary.transport != "none") json["frames_shown"] = summary.framesShown;
  if (!summary.windowMs.empty()) json["window_ms"] = summary.windowMs;
  return json;
}

JsonOutput::JsonOutput(bool wanted) {
  if (!wanted) return;
  saved_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

JsonOutput::~JsonOutput() {
  restore();
}

void JsonOutput::restore() {
  if (saved_ < 0) return;
  std::fflush(stdout);
  dup2(saved_, STDOUT_FILENO);
  close(std::exchange(saved_, -1));
}

void JsonOutput::print(const Json& object) {
  if (saved_ < 0) return;
  restore();
  fmt::print("{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printDiagnostics(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) fmt::print(stderr, "{}\n", diagnostic.text());
}

Progress::~Progress() {
  if (shownAtMs_ > 0) std::fputs("\r\033[K", stderr);
}

void Progress::step() {
  ++done_;
  const double ms = elapsed_.elapsedMs();
  if (ms - shownAtMs_ < 250 || done_ == total_ || !isatty(STDERR_FILENO)) return;
  shownAtMs_ = ms;
  const auto secondsLeft = static_cast<std::int64_t>(ms / 1000 / done_ * (total_ - done_));
  fmt::print(stderr, "\r\033[K{} {} of {}, {}:{:02} left", unit_, done_, total_, secondsLeft / 60,
             secondsLeft % 60);
}

}  // namespace ks
