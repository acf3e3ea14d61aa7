#include <algorithm>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

ImU32 colorOfSpan(const Span& span, const Profile& profile) {
  constexpr std::array<ImU32, 5> kPassColors{palette::kAccent, IM_COL32(102, 217, 226, 255), palette::kViolet,
                                             IM_COL32(130, 150, 255, 255), IM_COL32(170, 200, 235, 255)};
  if (span.activity == Activity::Copy) return palette::kBad;
  if (span.activity == Activity::Draw) return palette::kGood;
  if (span.activity != Activity::Pass) return palette::kWarm;
  const Span* total = findNamed(profile.meanSpans, span.name);
  return kPassColors[total ? (total - profile.meanSpans.data()) % kPassColors.size() : 0];
}

void drawTimeline(const Profile& profile) {
  const FrameReport& frame = profile.latest;
  double lengthMs = std::max(frame.wallMs, 1e-3);
  for (const Span& span : frame.spans)
    lengthMs = std::max(lengthMs, span.startMs + span.durationMs - frame.startMs);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const bool onDevice : {true, false}) {
    ui::label(onDevice ? "OpenCL" : "host and GL", "", 0, palette::kDim);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    ImGui::Dummy(size);
    list->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const auto xAt = [&](double ms) {
      return corner.x + size.x * static_cast<float>(std::max(0.0, ms - frame.startMs) / lengthMs);
    };
    float drawnTo = 0;
    for (const Span& span : frame.spans) {
      const float left = xAt(span.startMs);
      const float right = std::max(left + 1, xAt(span.startMs + span.durationMs));
      if (span.onDevice != onDevice || (right < drawnTo + 0.5F && left > drawnTo - 2)) continue;
      drawnTo = right;
      list->AddRectFilled({left, corner.y}, {right, corner.y + size.y}, colorOfSpan(span, profile));
      if (ImGui::CalcTextSize(span.name.c_str()).x + em(0.5F) < right - left) {
        list->AddText({left + em(0.25F), corner.y + ImGui::GetStyle().FramePadding.y},
                      IM_COL32(10, 14, 22, 255), span.name.c_str());
      }
      if (ImGui::IsMouseHoveringRect({left, corner.y}, {right, corner.y + size.y}))
        ui::tooltip(span.name + ": " + ui::milliseconds(span.durationMs));
    }
  }
  const std::string end = ui::milliseconds(lengthMs);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(6));
  ui::text("0", palette::kFaint);
  ImGui::SameLine(right - ImGui::CalcTextSize(end.c_str()).x);
  ui::text(end, palette::kFaint);
}

void drawSpanTable(const Profile& profile) {
  if (!ui::beginTable("spans", {"step", "time", "of the frame", "through the host"},
                      {1.4F, 0.8F, 0.9F, 1.1F}))
    return;
  for (const Span& span : profile.meanSpans) {
    ui::row({span.name, ui::milliseconds(span.durationMs),
             fmt::format("{:.0f}%", 100 * span.durationMs / profile.meanMs),
             span.hostBytes > 0 ? formatBytes(span.hostBytes) : ""},
            colorOfSpan(span, profile));
  }
  ImGui::EndTable();
}

void drawSourceTable(const History& history) {
  if (history.sourceMs().empty()) return;
  if (!ui::beginTable("sources", {"between frames", "last took"}, {1.4F, 2.8F})) return;
  for (const auto& [name, ms] : history.sourceMs()) ui::row({name, ui::milliseconds(ms)});
  ImGui::EndTable();
}

void drawTransportCosts(Playback& playback) {
  ui::section("The cost of the copy");
  for (const auto& [transport, choice] :
       {std::pair{Transport::Shared, TransportChoice::Shared}, {Transport::Copy, TransportChoice::Copy}}) {
    const bool inUse = playback.status.transport == transport;
    if (ui::toggleButton(transportName(transport), inUse, em(5.6F)) && !inUse)
      playback.controls().transport = choice;
    ImGui::SameLine();
    const auto measured = playback.history.byTransport().find(transport);
    if (measured == playback.history.byTransport().end()) {
      const bool isRefused =
          playback.controls().transport == TransportChoice::Auto && transport == Transport::Shared;
      ui::text(isRefused ? "not available on this device" : "click to compare", palette::kFaint);
    } else {
      ui::text(fmt::format("{} a frame, {} through the host", ui::milliseconds(measured->second.meanMs),
                           formatBytes(measured->second.hostBytes)));
    }
  }
}

void drawKernelTable(const Profile& profile) {
  ui::section("Kernels");
  if (!ui::beginTable("kernels", {"kernel", "work-group", "local", "private", "a second"},
                      {1.7F, 1.1F, 0.75F, 0.75F, 1.8F}))
    return;
  std::set<std::string> listed;
  for (const KernelReport& kernel : profile.latest.kernels) {
    const Span* span = findNamed(profile.meanSpans, kernel.name);
    if (!span || kernel.name.starts_with("std.") || !listed.insert(kernel.name).second) continue;
    const double millions = span->durationMs > 0 ? kernel.work / span->durationMs / 1000 : 0;
    const std::string rate = millions < 1000 ? fmt::format("{:.0f}M {}", millions, kernel.unit)
                                             : fmt::format("{:.0f}G {}", millions / 1000, kernel.unit);
    ui::row({kernel.name,
             kernel.group.empty() ? "automatic" : fmt::format("{}", fmt::join(kernel.group, " × ")),
             formatBytes(kernel.localBytes), formatBytes(kernel.privateBytes), millions > 0 ? rate : ""});
  }
  ImGui::EndTable();
}

}  // namespace

void drawProfiler(Playback& playback, Exports& exports) {
  const Profile& profile = playback.history.profile();
  if (profile.meanSpans.empty()) return ui::text("No frame has run yet.", palette::kDim);
  drawTimeline(profile);
  drawSpanTable(profile);
  drawSourceTable(playback.history);
  drawTransportCosts(playback);
  drawKernelTable(profile);
  ImGui::Spacing();
  if (ImGui::Button("Save a trace")) exports.saveTrace();
  ui::tooltip("The last few hundred frames, as a file that Perfetto opens");
}

}  // namespace ks
