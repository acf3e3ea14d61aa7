#include "viewer/tour.h"

#include <algorithm>

#include "viewer/theme.h"

namespace ks {

std::vector<Preset> tourStops() {
  std::map<std::string, int> seen{{kFirstScene, -1}};
  std::multimap<int, Preset> byRound;
  for (Preset& preset : shippedPresets()) {
    preset.frames.reset();
    if (preset.inTour) byRound.emplace(seen[preset.scene]++, preset);
  }
  std::vector<Preset> stops;
  for (const auto& entry : byRound) stops.push_back(entry.second);
  return stops;
}

void Tour::update(Workspace& workspace) {
  // A stop's time starts when it plays, not while it compiles.
  const bool isPlaying =
      workspace.playback.status.configuration &&
      workspace.playback.status.configuration->controls.scene == workspace.playback.controls().scene &&
      workspace.playback.status.progress.framesRun > 0;
  if (!isPlaying || workspace.playback.request.paused) onShow_ = {};
  // A still scene needs a still camera, to gather its samples.
  if (isPlaying && !workspace.animator.hasKeys() && workspace.playback.status.usage.moves) {
    workspace.animator.open(turnAround(workspace.playback.controls().view, secondsEach_), true);
    workspace.animator.loops = false;
  }
  if (onShow_.elapsedMs() < 1000 * secondsEach_) return;
  onShow_ = {};
  workspace.open(stops_[++stop_ % stops_.size()]);
}

void Tour::drawCaption() const {
  const Preset& preset = stops_[stop_ % stops_.size()];
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float margin = em(2.5F);
  const auto shadowed = [&](float above, ImU32 color, const std::string& text) {
    ImDrawList* list = ImGui::GetForegroundDrawList();
    list->AddText({margin + 1, display.y - above + 1}, IM_COL32(0, 0, 0, 200), text.c_str());
    list->AddText({margin, display.y - above}, color, text.c_str());
  };
  shadowed(margin + em(1), palette::kText, "kernelscope " + fs::path(preset.file).stem().string());
  const float titleAbove = margin + em(2.8F);
  const ScopedFont title(Font::Title);
  shadowed(titleAbove, IM_COL32_WHITE, preset.title);
}

}  // namespace ks
