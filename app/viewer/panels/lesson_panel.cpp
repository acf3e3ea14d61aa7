#include <algorithm>
#include <cmath>

#include "viewer/panels/code_view.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/prose.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawStepButton(CourseMode& course, const char* id, ImGuiDir direction, const Lesson* lesson) {
  ImGui::BeginDisabled(!lesson);
  if (ImGui::ArrowButton(id, direction) && lesson) course.openLesson(*lesson);
  ImGui::EndDisabled();
  if (lesson) ui::tooltip(lesson->text.title);
  ImGui::SameLine();
}

void drawLessonBar(UiState& uiState, CourseMode& course) {
  Classroom& classroom = *course.classroom;
  drawStepButton(course, "previous", ImGuiDir_Left, classroom.neighbour(-1));
  drawStepButton(course, "next", ImGuiDir_Right, classroom.neighbour(1));
  if (ui::toggleButton(fmt::format("Lesson {} of {}###list", classroom.lesson().number,
                                   classroom.workbook.course().lessons().size()),
                       classroom.showsList))
    classroom.showsList = !classroom.showsList;
  ui::tooltip("All the lessons");
  ui::alignRight(em(4.2F));
  if (ImGui::Button("Gallery", {em(4.2F), 0})) uiState.showsGallery = true;
  ui::tooltip("Leave for another scene (G). F1 comes back.");
}

// A segment for each lesson.
void drawCourseProgress(CourseMode& course) {
  const Classroom& classroom = *course.classroom;
  const std::vector<Lesson>& lessons = classroom.workbook.course().lessons();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
  const bool clicked = ImGui::InvisibleButton("progress", {width, em(0.8F)});
  const float pitch = (width + 2) / lessons.size();
  for (const Lesson& lesson : lessons) {
    const bool isOpen = &lesson == &classroom.lesson();
    const ImU32 color = classroom.workbook.progressOf(lesson).passed ? palette::kGood
                        : isOpen                                     ? palette::kAccent
                                                                     : palette::faded(palette::kFaint, 110);
    const float half = std::round(em(isOpen ? 0.25F : 0.12F));
    const float middle = std::round(corner.y + em(0.4F));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {std::round(corner.x + (lesson.number - 1) * pitch), middle - half},
        {std::round(corner.x + lesson.number * pitch) - 2, middle + half}, color, 2);
  }
  if (!ImGui::IsItemHovered()) return;
  const Lesson& pointed = lessons[static_cast<std::size_t>(
      std::clamp((ImGui::GetMousePos().x - corner.x) / pitch, 0.0F, lessons.size() - 1.0F))];
  ui::tooltip(fmt::format("{}. {}", pointed.number, pointed.text.title));
  if (clicked) course.openLesson(pointed);
}

void drawLessonList(CourseMode& course) {
  const Classroom& classroom = *course.classroom;
  const Workbook& workbook = classroom.workbook;
  ui::title(fmt::format("{} of {} passed", workbook.passedCount(), workbook.course().lessons().size()));
  ImGui::BeginChild("lessons");
  for (const Lesson& lesson : workbook.course().lessons()) {
    if (!lesson.text.chapter.empty()) {
      ImGui::Spacing();
      ui::text(lesson.text.chapter, palette::kAccent);
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = std::round(em(1.4F));
    if (ImGui::Selectable(fmt::format("##{}", lesson.number).c_str(), &lesson == &classroom.lesson(), 0,
                          {0, height}))
      course.openLesson(lesson);
    if (ImGui::IsWindowAppearing() && &lesson == &classroom.lesson()) ImGui::SetScrollHereY();
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImVec2 dot{corner.x + em(0.8F), corner.y + height / 2};
    if (workbook.progressOf(lesson).passed)
      list->AddCircleFilled(dot, em(0.33F), palette::kGood);
    else
      list->AddCircle(dot, em(0.3F), palette::kFaint);
    const std::string number = std::to_string(lesson.number);
    const float top = std::round(corner.y + em(0.2F));
    list->AddText({corner.x + em(2.8F) - ImGui::CalcTextSize(number.c_str()).x, top}, palette::kDim,
                  number.c_str());
    list->AddText({corner.x + em(3.5F), top}, palette::kText, lesson.text.title.c_str());
  }
  ImGui::Spacing();
  ui::wrapped("Your answers are in " + workbook.folder().string());
  ImGui::EndChild();
}

void drawPassage(Playback& playback, UiState& uiState, const Lesson& lesson, Figures& figures,
                 const Passage& passage) {
  for (const TextBlock& block : passage) {
    ImGui::PushID(&block);
    if (&block != passage.data() && block.kind != TextBlock::Kind::ListItem) ImGui::Spacing();
    switch (block.kind) {
      case TextBlock::Kind::ListItem: {
        const float left = ImGui::GetCursorPosX();
        ui::text(block.number > 0 ? fmt::format("{}.", block.number) : "•", palette::kAccent);
        ImGui::SameLine(0, em(0.5F));
        if (block.number > 0)
          ImGui::SetCursorPosX(std::max(left + em(1.4F), ImGui::GetCursorPosX() - em(0.3F)));
      }
        [[fallthrough]];
      case TextBlock::Kind::Prose:
        ui::prose(block.text);
        break;
      case TextBlock::Kind::Code:
        drawListing("code", block.text);
        break;
      case TextBlock::Kind::Figure:
        drawFigure(block, lesson.folder(), figures);
        break;
      case TextBlock::Kind::HostCode:
        drawSharingTimes(playback);
        if (ui::toggleButton("Show the host code", uiState.tool == Tool::HostCode))
          uiState.toggle(Tool::HostCode);
        break;
    }
    ImGui::PopID();
  }
}

void drawOpenHints(Playback& playback, UiState& uiState, CourseMode& course, Figures& figures) {
  Classroom& classroom = *course.classroom;
  const std::vector<Passage>& hints = classroom.lesson().text.hints;
  for (int i = 0; i < classroom.workbook.progressOf(classroom.lesson()).hints; ++i) {
    ImGui::Dummy({0, em(0.3F)});
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Indent(em(0.75F));
    ui::text(fmt::format("Hint {}", i + 1), palette::kWarm);
    drawPassage(playback, uiState, classroom.lesson(), figures, hints[i]);
    ImGui::Unindent(em(0.75F));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + em(0.15F), ImGui::GetItemRectMax().y},
                                              palette::faded(palette::kWarm, 170));
  }
  if (std::exchange(classroom.revealsLastHint, false)) ImGui::SetScrollHereY(1);
}

void drawHelpButtons(UiState& uiState, CourseMode& course) {
  Classroom& classroom = *course.classroom;
  const Lesson& lesson = classroom.lesson();
  const int opened = classroom.workbook.progressOf(lesson).hints;
  const bool hasMore = opened < std::ssize(lesson.text.hints);
  const float width = ui::shareOfLine(lesson.solution ? 2 : 1);
  const std::string label = hasMore ? fmt::format("Open hint {} of {}", opened + 1, lesson.text.hints.size())
                            : opened > 0 ? "No more hints"
                                         : "No hints";
  ImGui::BeginDisabled(!hasMore);
  if (ImGui::Button((label + "###hint").c_str(), {width, 0})) {
    classroom.workbook.openHint(lesson);
    classroom.revealsLastHint = true;
  }
  ImGui::EndDisabled();
  if (!lesson.solution) return;
  ImGui::SameLine();
  if (ui::toggleButton("Show the solution", uiState.tool == Tool::Solution, width)) {
    classroom.offersSolution = true;
    uiState.toggle(Tool::Solution);
  }
  ui::tooltip("It opens in a tab of its own, and your answer stays as it is");
}

}  // namespace

void drawLesson(Playback& playback, UiState& uiState, CourseMode& course, Figures& figures) {
  drawLessonBar(uiState, course);
  drawCourseProgress(course);
  if (course.classroom->showsList) return drawLessonList(course);
  const Lesson& lesson = course.classroom->lesson();
  {
    const ScopedFont font(Font::Title);
    ui::wrapped(lesson.text.title, palette::kText);
  }
  ImGui::Spacing();
  ImGui::BeginChild(lesson.fileName.c_str(),
                    {0, -ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y});
  drawPassage(playback, uiState, lesson, figures, lesson.text.body);
  drawOpenHints(playback, uiState, course, figures);
  ImGui::EndChild();
  ImGui::Spacing();
  drawHelpButtons(uiState, course);
}

void drawSolution(CourseMode& course) {
  const std::string& solution = course.classroom->lesson().solution.value().text;
  if (ImGui::Button("Copy it")) ImGui::SetClipboardText(solution.c_str());
  ImGui::BeginChild("solution");
  drawListing("listing", solution);
  ImGui::EndChild();
}

}  // namespace ks
