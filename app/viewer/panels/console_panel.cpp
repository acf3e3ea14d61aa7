#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {

void drawConsole(Console& console) {
  if (ImGui::Button("Clear")) console.clear();
  ImGui::SameLine();
  ui::text("What kernels print. The latest lines are kept.", palette::kDim);

  const std::deque<std::string> lines = console.lines();
  const ScopedFont font(Font::Code);
  ImGui::BeginChild("lines", {0, 0}, 0, ImGuiWindowFlags_HorizontalScrollbar);
  if (lines.empty()) ui::text(R"(if (get_global_id(0) == 0) printf("%f\n", time);)", palette::kFaint);
  for (const std::string& line : lines) ui::text(line);
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

}  // namespace ks
