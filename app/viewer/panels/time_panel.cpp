#include <algorithm>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {

void drawTimeButtons(Playback& playback) {
  if (!playback.status.usage.moves) return;
  ui::ButtonRow time(3);
  if (time(playback.request.paused ? "Play###pause" : "Pause###pause", "Space", playback.request.paused))
    playback.togglePause();
  if (time("Step", "One frame forward (.)")) playback.step();
  if (time("Restart", "Run the setup again (R)")) playback.restart();
}

void drawPlots(const Playback& playback) {
  const auto& plots = playback.history.plots();
  for (std::size_t i = 0; i < std::min(plots.size(), playback.spec().plots.size()); ++i) {
    if (plots[i].empty()) continue;
    const auto [low, high] = std::ranges::minmax(plots[i]);
    ui::text(fmt::format("{}: {:.3g}", playback.spec().plots[i].label, plots[i].back()), palette::kDim);
    ImGui::PushID(static_cast<int>(i));
    const float slack = std::max((high - low) * 0.1F, 1e-30F);
    ImGui::PlotLines("", plots[i].data(), static_cast<int>(plots[i].size()), 0, nullptr, low - slack,
                     high + slack, {ImGui::GetContentRegionAvail().x, em(3)});
    ImGui::PopID();
  }
}

}  // namespace ks
