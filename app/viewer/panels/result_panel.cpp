#include <algorithm>
#include <cmath>

#include "viewer/panels/code_view.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/prose.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

std::pair<const char*, ImU32> resultHeadline(const Classroom& classroom) {
  if (classroom.isChecking() || !classroom.verdict()) return {"Checking...", palette::kDim};
  switch (classroom.verdict()->status()) {
    case Verdict::Status::Passed:
      return {"Passed", palette::kGood};
    case Verdict::Status::Failed:
      return {"Not yet", palette::kWarm};
    default:
      return {"Not checked", palette::kWarm};
  }
}

void drawResultHeading(CourseMode& course) {
  Classroom& classroom = *course.classroom;
  const auto [headline, color] = resultHeadline(classroom);
  {
    const ScopedFont font(Font::Title);
    ui::text(headline, color);
  }
  const bool hasPassed = color == palette::kGood;
  const Lesson* next = classroom.neighbour(1);
  if (!next && !classroom.workbook.progressOf(classroom.workbook.nextLesson()).passed)
    next = &classroom.workbook.nextLesson();
  const float width = em(5.6F);
  ui::alignRight(2 * width + ImGui::GetStyle().ItemSpacing.x);
  if (ui::toggleButton("Controls", classroom.showsControls, width))
    classroom.showsControls = !classroom.showsControls;
  ui::tooltip("The scene's parameters, and the device");
  ImGui::SameLine();
  if (hasPassed && next) {
    if (ui::toggleButton("Next lesson", true, width)) course.openLesson(*next);
    ui::tooltip(next->text.title);
    return;
  }
  if (ImGui::Button("Check", {width, 0})) course.saveAndCheck();
  ui::tooltip("Each save checks it too, here (Ctrl+S) or in any other editor");
  if (hasPassed) ui::wrapped("You have passed every lesson.", palette::kGood);
}

void uploadDifferences(const DifferenceImages& images, TextureCache& cache) {
  for (const Bitmap* bitmap : {&images.expected, &images.actual, &images.difference}) {
    cache.textures.push_back(textureOf(*bitmap));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);  // one wrong element must show
  }
}

void drawIllustration(const Illustration& illustration, int revision, TextureCache& cache) {
  if (cache.isStaleFor(revision)) cache.textures.push_back(textureOf(illustration.picture));
  ui::fittedImage(*cache.textures[0], {ImGui::GetContentRegionAvail().x, em(7)});
  ui::wrapped(illustration.caption);
}

void drawDifferences(const DifferenceImages& images, int revision, TextureCache& cache) {
  if (cache.isStaleFor(revision)) uploadDifferences(images, cache);
  constexpr std::array kCaptions{"expected", "yours", "difference"};
  const float width = ui::shareOfLine(3);
  const float left = ImGui::GetCursorPosX();
  bool isPointedAt = false;
  for (std::size_t i = 0; i < kCaptions.size(); ++i) {
    if (i > 0) ImGui::SameLine(left + i * (width + ImGui::GetStyle().ItemSpacing.x));
    ImGui::BeginGroup();
    ui::fittedImage(*cache.textures[i], {width, width * 0.62F});
    ui::text(kCaptions[i], palette::kDim);
    ImGui::EndGroup();
    isPointedAt |= ImGui::IsItemHovered();
  }
  if (!isPointedAt) return;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x - em(0.6F), ImGui::GetItemRectMax().y + em(0.5F)}, ImGuiCond_Always,
                          {1, 0});
  ImGui::BeginTooltip();
  for (const auto& picture : cache.textures) {
    ui::fittedImage(*picture, {display.x * 0.28F, display.y * 0.5F});
    ImGui::SameLine();
  }
  ImGui::EndTooltip();
}

void drawAnswerFinding(UiState& uiState, Editor& editor, const Finding& finding, bool isHostCode) {
  const auto& [location, message, severity] = finding.diagnostic;
  const bool isInCode = location.line > 0 && (isHostCode || finding.kind != Finding::Kind::WrongValue);
  const std::string place = editor.code.documents.front().isAt(location.file)
                                ? "Line"
                                : fs::path(location.file).filename().string() + ", line";
  // The settings of the run that failed come last, and matter least.
  const std::size_t settings = std::min(message.rfind(" [with "), message.size());
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::BeginGroup();
  if (isInCode)
    ui::text(fmt::format("{} {}", place, location.line),
             severity == Severity::Error ? palette::kBad : palette::kWarm);
  ui::wrapped(ui::brokenAtSpaces(message.substr(0, settings), width), palette::kText);
  if (settings < message.size()) ui::wrapped(ui::brokenAtSpaces(message.substr(settings + 1), width));
  ImGui::EndGroup();
  if (!isInCode || !ImGui::IsItemClicked()) return;
  uiState.tool = Tool::Editor;
  editor.reveal(location);
}

void drawAnswerVerdict(UiState& uiState, Editor& editor, CourseMode& course, TextureCache& differences,
                       const Verdict& verdict) {
  const Classroom& classroom = *course.classroom;
  const Finding* pictured = classroom.picturedFinding();
  if (classroom.lesson().isEmulated()) ui::wrapped("Sharing is emulated.", palette::kAccent);
  if (pictured && pictured->images) drawDifferences(*pictured->images, classroom.revision(), differences);
  for (const Finding& finding : verdict.findings) {
    drawAnswerFinding(uiState, editor, finding, classroom.lesson().scene == nullptr);
    if (&finding == pictured && finding.illustration)
      drawIllustration(*finding.illustration, classroom.revision(), differences);
  }
  if (!verdict.printed.empty()) {
    ui::text("It printed:", palette::kDim);
    drawListing("printed", verdict.printed.substr(0, verdict.printed.size() - 1));
  }
  if (verdict.status() == Verdict::Status::Skipped) ui::wrapped(verdict.skipReason, palette::kText);
  if (verdict.status() != Verdict::Status::Passed) return;
  if (!verdict.unchecked.empty())
    ui::wrapped("Its values are right, but the method was not checked: " + verdict.unchecked, palette::kWarm);
  if (verdict.speedRatio) {
    ui::wrapped(fmt::format("{:.2f} times as fast as the plain kernel, on this device.", *verdict.speedRatio),
                palette::kAccent);
  }
  for (const std::string& fact : verdict.verified) ui::wrapped(fact);
}

}  // namespace

void drawResult(Workspace& workspace) {
  Playback& playback = workspace.playback;
  CourseMode& course = workspace.course;
  drawResultHeading(course);
  const bool showsControls = course.classroom->showsControls;
  const std::optional<Verdict>& verdict = course.classroom->verdict();
  // Each view of each lesson keeps its own scroll.
  ImGui::BeginChild(fmt::format("{} {}", course.classroom->lesson().number, showsControls).c_str());
  if (verdict && !showsControls) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, course.classroom->isChecking() ? 0.4F : 1);
    drawAnswerVerdict(workspace.ui, workspace.editor, course, workspace.differences, *verdict);
    ImGui::PopStyleVar();
  }
  if (course.classroom->lesson().scene && (showsControls || (verdict && verdict->findings.empty()))) {
    drawParameters(workspace);
    drawTimeButtons(playback);
    drawPlots(playback);
  }
  if (showsControls) {
    ImGui::Separator();
    drawDeviceChoice(playback);
  }
  ImGui::EndChild();
}

}  // namespace ks
