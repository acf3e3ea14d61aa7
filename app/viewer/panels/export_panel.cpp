#include <algorithm>
#include <array>

#include "base/text.h"
#include "formats/video_writer.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

using ExportKind = ExportOrder::Kind;

void drawWholeNumber(const char* label, const char* help, int& number, int most) {
  ui::label(label, help);
  ImGui::InputInt(fmt::format("##{}", label).c_str(), &number, 0, 0, ImGuiInputTextFlags_AutoSelectAll);
  ui::name(label);
  number = std::clamp(number, 1, most);
}

void drawExportSize(Size& size, bool isFilm) {
  constexpr int kLongestSide = 65500;  // of a JPEG
  constexpr std::array<std::pair<const char*, Size>, 5> kSizes{{{"720p", {1280, 720}},
                                                                {"1080p", {1920, 1080}},
                                                                {"4K", {3840, 2160}},
                                                                {"Square", {2160, 2160}},
                                                                {"Poster", {9933, 7016}}}};
  std::array sides{size.width, size.height};
  ui::label("Size", "In pixels. A picture of more than 9 million is drawn in bands, if the scene can be");
  ImGui::InputInt2("##size", sides.data(), ImGuiInputTextFlags_AutoSelectAll);
  ui::name("Size");
  size = {std::clamp(sides[0], 1, kLongestSide), std::clamp(sides[1], 1, kLongestSide)};
  ui::label("", "");
  const std::span offered = std::span(kSizes).first(isFilm ? 4 : 5);
  ui::ButtonRow row(static_cast<int>(offered.size()));
  for (const auto& [name, usual] : offered) {
    if (row(name, name == std::string_view("Poster") ? "A1, at 300 dots an inch" : "", size == usual))
      size = usual;
  }
}

std::string describeExport(const Workspace& workspace) {
  const ExportOrder& order = workspace.exports.order;
  const Playback& playback = workspace.playback;
  if (order.kind == ExportKind::Packed)
    return "One file with the scene's code, includes, data, settings and keys. Whoever opens it is asked "
           "before any code runs.";
  if (order.kind == ExportKind::ZoomFilm) return "From the whole set down to this view.";
  if (order.kind == ExportKind::Film) {
    return workspace.animator.hasKeys() ? "From the start of the scene, following the timeline."
           : playback.status.usage.moves
               ? "From the start of the scene. For a camera move, add keys on the timeline (T)."
               : "Nothing moves in this scene. Add keys on the timeline (T).";
  }
  if (!playback.status.usage.moves || order.size == playback.canvas()) return "";
  return fmt::format(
      "At this size the simulation runs again, to frame {}, with the settings as they are now and without "
      "your pointer.",
      playback.status.progress.framesRun);
}

void drawExportKinds(Workspace& workspace) {
  const bool isDeep = workspace.playback.controls().view.deep;
  ui::ButtonRow row(isDeep ? 4 : 3);
  for (const auto& [name, kind] : {std::pair{"A picture", ExportKind::Picture},
                                   {"A film", ExportKind::Film},
                                   {"A zoom", ExportKind::ZoomFilm},
                                   {"To send", ExportKind::Packed}}) {
    if ((isDeep || kind != ExportKind::ZoomFilm) && row(name, "", workspace.exports.order.kind == kind))
      workspace.exports.prepareOrder(kind);
  }
  ImGui::Spacing();
}

void drawExportPlace(Workspace& workspace) {
  ExportOrder& order = workspace.exports.order;
  ui::label("Name", "", em(5) + ImGui::GetStyle().ItemSpacing.x);
  ImGui::InputText("##name", &order.name, ImGuiInputTextFlags_AutoSelectAll);
  ui::name("Name");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(5));
  ui::combo("##format", order.format, order.endings());
  ui::name("Format");
  ui::label("Folder", "", em(5) + ImGui::GetStyle().ItemSpacing.x);
  ImGui::InputText("##folder", &order.folder, ImGuiInputTextFlags_AutoSelectAll);
  ui::name("Folder");
  ImGui::SameLine();
  if (ui::toggleButton("Browse", false, em(5))) {
    workspace.browser.emplace(
        FileBrowser::Request{FileBrowser::Purpose::Folder,
                             "The folder to export to",
                             order.folder,
                             {},
                             [&order](const fs::path& folder) { order.folder = folder.string(); }});
  }
}

}  // namespace

void openExportDialog(Workspace& workspace, std::optional<ExportKind> kind) {
  workspace.exports.prepareOrder(
      kind.value_or(workspace.animator.hasKeys() ? ExportKind::Film : ExportKind::Picture));
  workspace.ui.dialog = Dialog::Export;
}

void drawExportDialog(Workspace& workspace) {
  ui::dialog("Export", {em(32), em(23.5F)}, [&] {
    ExportOrder& order = workspace.exports.order;
    const bool isFilm = order.kind == ExportKind::Film || order.kind == ExportKind::ZoomFilm;
    drawExportKinds(workspace);
    if (order.kind != ExportKind::Packed) {
      drawExportSize(order.size, isFilm);
      if (workspace.playback.spec().samples > 0)
        drawWholeNumber("Samples", "For each pixel; more give smoother edges and less noise", order.samples,
                        kMostSamples);
    }
    if (isFilm) {
      ui::label("Seconds", "");
      ImGui::InputDouble("##seconds", &order.seconds, 0, 0, "%g", ImGuiInputTextFlags_AutoSelectAll);
      ui::name("Seconds");
      order.seconds = std::clamp(order.seconds, 0.01, 86400.0);
      drawWholeNumber("Frame rate", "Frames a second", order.framesPerSecond,
                      hasSuffix(order.path(), ".gif") ? static_cast<int>(kFastestGif) : 240);
    }
    drawExportPlace(workspace);
    ImGui::Spacing();
    ui::wrapped(describeExport(workspace));
    const bool replaces = isFile(order.path());
    if (replaces) ui::wrapped(order.path().filename().string() + " is there already.", palette::kWarm);
    if (workspace.exports.job) ui::wrapped("Another export is still under way.", palette::kWarm);
    const ui::Choice choice = ui::dialogButtons(replaces ? "Replace it" : "Export",
                                                !workspace.exports.job && !trim(order.name).empty());
    if (choice == ui::Choice::Accept) workspace.exports.startOrder();
    if (choice != ui::Choice::None) workspace.ui.dialog = Dialog::None;
  });
}

void drawExportProgress(Workspace& workspace) {
  const ExportJob& job = *workspace.exports.job;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x - em(0.75F), em(0.75F)}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({em(22), 0});
  ImGui::Begin("export", nullptr, ui::kFixedWindow);
  ui::wrapped("Exporting " + job.path().filename().string(), palette::kText);
  const double done = job.progress().value_or(0);
  const auto left = static_cast<int>(done > 0 ? job.secondsSpent() * (1 - done) / done : 0);
  ImGui::ProgressBar(static_cast<float>(done), {-em(5.4F), 0},
                     (done > 0 ? fmt::format("{}:{:02} left", left / 60, left % 60) : "Drawing...").c_str());
  ImGui::SameLine();
  const bool cancels = ImGui::Button("Cancel", {em(5), 0});
  ui::name("Cancel the export");
  ImGui::End();
  if (cancels) workspace.exports.job.reset();
}

}  // namespace ks
