#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawInBox(const char* name, const ui::Box& box, const std::function<void()>& draw) {
  ImGui::SetNextWindowPos(box.corner);
  ImGui::SetNextWindowSize(box.size);
  ImGui::Begin(name, nullptr, ui::kFixedWindow | ImGuiWindowFlags_NoFocusOnAppearing);
  draw();
  ImGui::End();
}

// Empty while the answer, as it is saved, is what plays.
const char* viewportCaption(const Workspace& workspace) {
  if (const Classroom& classroom = *workspace.course.classroom; !classroom.lesson().scene) {
    if (classroom.verdict() && classroom.verdict()->picture) return "";
    return classroom.isChecking() ? "Compiling..." : "Your program's picture appears here";
  }
  if (workspace.playback.isHalted()) return "Stopped. Mend the code and save it";
  const bool isBlank = workspace.playback.controls().scene == blankScene();
  if (workspace.playback.isLoading() || workspace.course.classroom->isChecking())
    return isBlank ? "Compiling..." : "";
  if (!workspace.editor.code.problems.empty())
    return isBlank ? "Your picture appears here once the code runs" : "The last version that ran";
  if (isBlank) return "Save the code to run it";
  return "";
}

// Host code plays no scene, but its check leaves a picture.
void drawHostPicture(const Classroom& classroom, TextureCache& cache, const ui::Box& box) {
  if (classroom.lesson().scene || !classroom.verdict() || !classroom.verdict()->picture) return;
  const Bitmap& picture = *classroom.verdict()->picture;
  if (cache.isStaleFor(classroom.revision())) cache.textures.push_back(textureOf(picture));
  const float scale = std::min(box.size.x / picture.size.width, box.size.y / picture.size.height);
  const ImVec2 size{picture.size.width * scale, picture.size.height * scale};
  const ui::Box fitted{{box.corner.x + (box.size.x - size.x) / 2, box.corner.y + (box.size.y - size.y) / 2},
                       size};
  ImGui::GetBackgroundDrawList()->AddImage(ui::textureId(*cache.textures[0]), fitted.corner, fitted.end());
}

void drawViewport(Workspace& workspace, const ui::Box& box) {
  workspace.ui.viewport = box.pixels();
  drawHostPicture(*workspace.course.classroom, workspace.hostPicture, box);
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddRect(box.corner, box.end(), ImGui::GetColorU32(ImGuiCol_Border));
  const char* caption = viewportCaption(workspace);
  if (*caption == '\0') return;
  const ImVec2 size = ImGui::CalcTextSize(caption);
  const float top =
      workspace.playback.controls().scene == blankScene() ? (box.size.y - size.y) / 2 : box.size.y - em(2);
  const ImVec2 at{std::floor(box.corner.x + (box.size.x - size.x) / 2), std::floor(box.corner.y + top)};
  list->AddRectFilled({at.x - em(0.6F), at.y - em(0.3F)},
                      {at.x + size.x + em(0.6F), at.y + size.y + em(0.3F)},
                      ImGui::GetColorU32(ImGuiCol_WindowBg), em(0.4F));
  list->AddText(at, palette::kDim, caption);
}

}  // namespace

// The lesson is on the left. On the right, the scene and the result stand above the code.
void drawClassroom(Workspace& workspace) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float gap = std::floor(em(0.6F));
  const float lessonWidth = std::floor(std::min(display.x * 0.35F, em(36)));
  const float left = lessonWidth + 2 * gap;
  const float width = display.x - left - gap;
  const float upper = std::floor(display.y * 0.36F);
  const float viewportWidth = std::floor(std::min(upper * 16 / 9, width / 2));
  if (workspace.ui.tool == Tool::None) workspace.ui.tool = Tool::Editor;

  drawInBox("lesson", {{gap, gap}, {lessonWidth, display.y - 2 * gap}},
            [&] { drawLesson(workspace.playback, workspace.ui, workspace.course, workspace.figures); });
  drawInBox("result", {{left + viewportWidth + gap, gap}, {width - viewportWidth - gap, upper}},
            [&] { drawResult(workspace); });
  drawInBox("workbench", {{left, upper + 2 * gap}, {width, display.y - upper - 3 * gap}},
            [&] { drawTools(workspace); });
  drawViewport(workspace, {{left, gap}, {viewportWidth, upper}});
}

}  // namespace ks
