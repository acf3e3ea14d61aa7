#include <algorithm>

#include "base/text.h"
#include "viewer/panels/code_view.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void findNext(const std::string& text, EditorState& state, std::size_t from) {
  const std::string lower = lowercase(text);
  std::size_t found = lower.find(lowercase(state.search), from);
  if (found == std::string::npos) found = lower.find(lowercase(state.search));
  state.reveal = state.match =
      found == std::string::npos || state.search.empty() ? std::nullopt : std::optional(found);
}

void drawEditorBar(Lab& lab) {
  const std::vector<Document>& documents = lab.code.documents;
  EditorState& state = lab.editor;
  std::vector<std::string> names;
  names.reserve(documents.size());
  for (const Document& document : documents)
    names.push_back(fs::path(document.saved.path).filename().string() + (document.isModified() ? " *" : ""));
  ImGui::SetNextItemWidth(em(12));
  ui::combo("##file", state.document, names);
  ui::tooltip(documents[state.document].saved.path);

  ImGui::SameLine();
  if (ui::toggleButton("Save and run", std::ranges::any_of(documents, &Document::isModified))) lab.saveCode();
  ui::tooltip("Ctrl+S. Ctrl+Z undoes, and Ctrl+Y redoes.");

  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (std::exchange(state.wantsSearchFocus, false)) ImGui::SetKeyboardFocusHere();
  const std::string before = state.search;
  const bool again = ImGui::InputTextWithHint(
      "##find", "Find (Ctrl+F, then Enter for the next)", &state.search,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackEdit,
      [](ImGuiInputTextCallbackData* data) {
        auto& edited = *static_cast<EditorState*>(data->UserData);
        edited.search.assign(data->Buf, data->BufTextLen);
        return 0;
      },
      &state);
  if (state.search != before || again)
    findNext(documents[state.document].text, state, state.match.value_or(0) + (again ? 1 : 0));
  state.wantsSearchFocus = again;
}

void goTo(Lab& lab, const Location& location) {
  const std::vector<Document>& documents = lab.code.documents;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    if (!documents[i].isAt(location.file) || location.line < 1) continue;
    const auto lines = split(documents[i].text, '\n');
    lab.editor.document = i;
    lab.editor.reveal =
        lines[std::min<std::size_t>(location.line, lines.size()) - 1].data() - documents[i].text.data();
  }
}

std::string describeMark(const Diagnostic& mark) {
  if (mark.location.line == 0) return mark.message;
  return fmt::format("{}:{}  {}", fs::path(mark.location.file).filename().string(), mark.location.line,
                     mark.message);
}

std::pair<std::string, ImU32> editorStatus(const Lab& lab, const Document& document) {
  if (lab.code.isTrying()) return {"Compiling, and trying it in a child process...", palette::kWarm};
  if (!lab.code.problems.empty()) return {"The last good program is still running.", palette::kDim};
  if (lab.code.isHeld()) return {"Not running. Ctrl+S tries it.", palette::kWarm};
  if (document.isReadOnly()) return {"A shared include, which cannot be edited.", palette::kDim};
  if (document.saved.embedded) return {"Built in. Saving an edit makes your own copy.", palette::kDim};
  return {document.isModified() ? "Edited. Ctrl+S saves and runs it." : "Running " + document.saved.path,
          palette::kDim};
}

}  // namespace

void drawEditor(Lab& lab) {
  constexpr std::size_t kMostListed = 4;
  EditorState& state = lab.editor;
  state.document = std::min(state.document, lab.code.documents.size() - 1);
  std::vector<Diagnostic> listed = lab.code.problems.empty() ? lab.status.warnings : lab.code.problems;
  if (std::exchange(state.problemsShown, lab.code.problems) != lab.code.problems &&
      !lab.code.problems.empty())
    goTo(lab, listed.front().location);
  drawEditorBar(lab);

  Document& document = lab.code.documents[state.document];
  std::vector<Diagnostic> marks = listed;
  std::erase_if(marks, [&](const Diagnostic& mark) { return !document.isAt(mark.location.file); });
  listed.resize(std::min(listed.size(), kMostListed));

  const auto [status, statusColor] = editorStatus(lab, document);
  const auto heightOf = [](const std::string& text) {
    return ImGui::CalcTextSize(text.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y +
           ImGui::GetStyle().ItemSpacing.y;
  };
  float footer = heightOf(status);
  for (const Diagnostic& mark : listed) footer += heightOf(describeMark(mark));
  drawCodeView(document, state, marks, std::min(footer, ImGui::GetContentRegionAvail().y / 2));

  for (const Diagnostic& mark : listed) {
    ui::wrapped(describeMark(mark), mark.severity == Severity::Error ? palette::kBad : palette::kWarm);
    if (ImGui::IsItemClicked()) goTo(lab, mark.location);
  }
  ui::wrapped(status, statusColor);
}

}  // namespace ks
