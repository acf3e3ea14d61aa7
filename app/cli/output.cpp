#include "cli/output.h"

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
  if (!summary.fitted.empty()) json["fitted"] = summary.fitted;
  json["passes"] = Json::array();
  for (const Span& span : summary.spansPerFrame)
    json["passes"].push_back({{"name", span.name}, {"ms", span.durationMs}});
  json["rates"] = summary.ratesPerSecond;
  if (!summary.sourceMs.empty()) json["source_ms"] = summary.sourceMs;
  if (summary.transport != "none") json["frames_shown"] = summary.framesShown;
  if (!summary.windowMs.empty()) json["window_ms"] = summary.windowMs;
  return json;
}

JsonOutput::JsonOutput(bool wanted) {
  if (wanted) redirection_.emplace(stdout, kStandardError);
}

void JsonOutput::print(const Json& object) {
  if (!redirection_) return;
  redirection_.reset();
  fmt::print("{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printDiagnostics(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) fmt::print(stderr, "{}\n", diagnostic.text());
}

}  // namespace ks
