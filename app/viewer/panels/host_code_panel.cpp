#include "base/text.h"
#include "course/host_code.h"
#include "viewer/panels/code_view.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

double meanMsOf(const Profile& profile, Activity activity) {
  double ms = 0;
  for (const Span& span : profile.meanSpans) ms += span.activity == activity ? span.durationMs : 0;
  return ms;
}

bool hasTimedAnswer(const Playback& playback) {
  return playback.status.configuration && playback.status.configuration->controls.scene != blankScene() &&
         !playback.history.profile().meanSpans.empty();
}

std::string costOfStep(const Playback& playback, const HostStep& step) {
  if (!hasTimedAnswer(playback)) return "not running";
  if (playback.status.transport != Transport::Shared && step.activity != Activity::Pass)
    return "not used here";
  return step.activity ? ui::milliseconds(meanMsOf(playback.history.profile(), *step.activity)) : "once";
}

std::string costOfCopy(const Playback& playback) {
  const Profile& profile = playback.history.profile();
  return fmt::format("{}, {}", ui::milliseconds(meanMsOf(profile, Activity::Copy)),
                     formatBytes(profile.hostBytes));
}

}  // namespace

void drawSharingTimes(const Playback& playback) {
  if (!ui::beginTable("sharing", {"step", "in each frame, live"}, {1.1F})) return;
  for (const HostStep& step : sharingSteps()) ui::row({step.name, costOfStep(playback, step)});
  const bool copies = hasTimedAnswer(playback) && playback.status.transport == Transport::Copy;
  if (copies) ui::row({"Copy through the host", costOfCopy(playback)}, palette::kBad);
  ImGui::EndTable();
  if (copies)
    ui::wrapped(fmt::format("Frames are copied here, because {}. Sharing saves the last row.",
                            playback.status.reason));
}

void drawHostCode(Playback& playback) {
  ImGui::BeginChild("host code");
  for (const HostStep& step : sharingSteps()) {
    ui::text(step.name, palette::kAccent);
    ImGui::SameLine(em(4.5F));
    ui::text(fmt::format("{}, in {}", step.call, step.file), palette::kDim);
    const std::string cost = costOfStep(playback, step);
    ui::alignRight(ImGui::CalcTextSize(cost.c_str()).x + em(0.3F));
    ui::text(cost, palette::kWarm);
    drawListing(step.name, step.source);
    ImGui::Spacing();
  }
  ImGui::EndChild();
}

}  // namespace ks
