#include <algorithm>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawPlaces(FileBrowser& browser, float height) {
  ImGui::BeginChild("places", {em(9), height});
  for (const auto& [name, folder] : browser.places()) {
    if (ImGui::Selectable(name.c_str(), folder == browser.folder())) browser.enter(folder);
    ui::name(name);
  }
  ImGui::EndChild();
}

// Returns whether one was opened, by a double click.
bool drawFolderEntries(FileBrowser& browser, const FrameInput& input, float height) {
  const std::vector<FileBrowser::Entry>& entries = browser.entries();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_FrameBg));
  ImGui::BeginChild(ImGui::GetID(browser.folder().string().c_str()), {0, height}, 1);
  ImGui::PopStyleColor();
  const int step = (input.has(GLFW_KEY_DOWN) ? 1 : 0) - (input.has(GLFW_KEY_UP) ? 1 : 0);
  if (step != 0 && !entries.empty()) {
    const FileBrowser::Entry* now = findNamed(entries, browser.name);
    const std::ptrdiff_t next =
        now ? std::clamp<std::ptrdiff_t>(now - entries.data() + step, 0, std::ssize(entries) - 1) : 0;
    browser.pick(entries[next].name);
    ImGui::SetScrollY(next * ImGui::GetTextLineHeightWithSpacing() - height / 2);
  }
  bool opens = false;
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(entries.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const FileBrowser::Entry& entry = entries[i];
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      if (ImGui::Selectable(fmt::format("##{}", i).c_str(), entry.name == browser.name,
                            ImGuiSelectableFlags_AllowDoubleClick)) {
        browser.pick(entry.name);
        opens = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      }
      ui::name(entry.name);
      ImGui::GetWindowDrawList()->AddText(corner, entry.isFolder ? palette::kAccent : palette::kText,
                                          (printable(entry.name) + (entry.isFolder ? "/" : "")).c_str());
    }
  }
  if (entries.empty()) ui::text("Nothing here to choose", palette::kFaint);
  ImGui::EndChild();
  return opens;
}

}  // namespace

void drawFileBrowser(Workspace& workspace) {
  FileBrowser& browser = *workspace.browser;
  ui::Choice choice = ui::Choice::None;
  ui::dialog(browser.request().title, {em(46), em(32)}, [&] {
    const FileBrowser::Purpose purpose = browser.request().purpose;
    const bool isNew = ImGui::IsWindowAppearing();
    if (ui::toggleButton("Up", false, em(3))) browser.enter(browser.folder().parent_path());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ui::wrapped(printable(browser.folder().string()), palette::kText);
    const float height = ImGui::GetContentRegionAvail().y - 2 * ImGui::GetFrameHeightWithSpacing() -
                         ImGui::GetTextLineHeightWithSpacing();
    drawPlaces(browser, height);
    ImGui::SameLine();
    const bool opens = drawFolderEntries(browser, workspace.input, height) || workspace.input.hasEnter();

    ImGui::SetNextItemWidth(purpose == FileBrowser::Purpose::Open ? -em(6) : -1);
    if (isNew || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown())) ImGui::SetKeyboardFocusHere();
    // A field that is being typed in keeps its own text, so a name from elsewhere needs a new field.
    ImGui::InputTextWithHint(fmt::format("##name{}", browser.picks()).c_str(), "A name, or a whole path",
                             &browser.name, ImGuiInputTextFlags_AutoSelectAll);
    if (bool all = browser.showsAllFiles(); purpose == FileBrowser::Purpose::Open) {
      ImGui::SameLine();
      if (ImGui::Checkbox("All files", &all)) browser.showAllFiles(all);
    }
    ui::text(ui::elided(printable(browser.problem), ImGui::GetContentRegionAvail().x), palette::kWarm);
    choice = ui::dialogButtons(browser.asksToReplace()                 ? "Replace it"
                               : purpose == FileBrowser::Purpose::Open ? "Open"
                               : purpose == FileBrowser::Purpose::Save ? "Save"
                               : browser.name.empty()                  ? "Use this folder"
                                                                       : "Enter");
    if (opens) choice = ui::Choice::Accept;
  });
  if (choice == ui::Choice::Accept) workspace.acceptBrowser();
  if (choice == ui::Choice::Cancel) workspace.browser.reset();
}

}  // namespace ks
