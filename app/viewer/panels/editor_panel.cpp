#include <algorithm>

#include "base/text.h"
#include "viewer/panels/code_view.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/prose.h"
#include "viewer/panels/scope_panes.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void findFrom(TextModel& model, EditorState& state, std::size_t place) {
  if (model.find(state.search, place)) state.reveal = model.anchor();
}

void drawSearch(Workspace& workspace, Document& document) {
  EditorState& state = workspace.editor.state;
  TextModel& model = modelOf(document);
  const float width = (ImGui::GetContentRegionAvail().x - em(12.5F)) / 2;
  if (std::exchange(state.wantsSearchFocus, false)) {
    if (const std::string word = model.selected();
        state.hasFocus && !word.empty() && word.find('\n') == std::string::npos)
      state.search = word;
    state.hasFocus = false;
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputTextWithHint("##find", "Find; Enter for the next", &state.search,
                               ImGuiInputTextFlags_AutoSelectAll))
    findFrom(model, state, model.selection().first);
  ui::name("search");
  const bool wasLeft = ImGui::IsItemDeactivated();
  if (wasLeft && workspace.input.hasEnter()) {
    findFrom(model, state, model.selection().second);
    state.wantsSearchFocus = true;
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  ImGui::BeginDisabled(document.isReadOnly());
  ImGui::InputTextWithHint("##replacement", "Replace with", &state.replacement);
  ui::name("replacement");
  ImGui::SameLine();
  if (ui::toggleButton("Replace", false, em(4.6F))) {
    if (!state.search.empty() && lowercase(model.selected()) == lowercase(state.search))
      model.insert(state.replacement);
    findFrom(model, state, model.selection().second);
  }
  ImGui::SameLine();
  if (ui::toggleButton("Replace all", false, em(5.4F)))
    workspace.notices.add({fmt::format("Replaced {}", model.replaceAll(state.search, state.replacement))});
  ui::tooltip("Each that has the same letter case");
  ImGui::EndDisabled();
  if (document.text != model.text()) document.text = model.text();
  ImGui::SameLine();
  const bool closes = ImGui::Button("×##search", {ImGui::GetContentRegionAvail().x, 0});
  if (closes) state.showsSearch = false;
  // The code then takes that Esc, and closes the search with it.
  if (closes || (wasLeft && workspace.input.has(GLFW_KEY_ESCAPE))) state.hasFocus = true;
}

void drawKernelTools(Playback& playback, Editor& editor) {
  ImGui::SameLine();
  if (ui::toggleButton(editor.races.isRunning() ? "Stop checking###races" : "Check for races###races",
                       editor.races.isRunning(), em(7.4F)))
    editor.toggleRaceCheck(playback.controls().settings);
  ui::tooltip(
      "Runs the scene small under Oclgrind, and marks each race, access out of bounds and divergent barrier "
      "(Ctrl+R)");

  ImGui::SameLine();
  if (ui::toggleButton("Costs", editor.scope.mode() == Scope::Mode::Costs))
    editor.scope.toggle(Scope::Mode::Costs);
  ui::tooltip("Colours the margin by what each line would cost a GPU (F8)");
  ImGui::SameLine();
  if (ui::toggleButton("Step through", editor.scope.mode() == Scope::Mode::Steps))
    editor.scope.toggle(Scope::Mode::Steps);
  ui::tooltip("Follows the work-item that writes a pixel, line by line (F9)");
}

void drawEditorBar(Playback& playback, Editor& editor, CourseMode& course, UserSettings& settings) {
  const std::vector<Document>& documents = editor.code.documents;
  EditorState& state = editor.state;
  std::vector<std::string> names;
  names.reserve(documents.size());
  for (const Document& document : documents)
    names.push_back(fs::path(document.saved.path).filename().string() + (document.isModified() ? " *" : ""));
  ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - em(31.5F), em(5), em(12)));
  ui::combo("##file", state.document, names);
  ui::tooltip(documents[state.document].saved.path);

  ImGui::SameLine();
  if (ui::toggleButton(course.classroom ? "Save and check" : "Save and run", editor.code.isModified()))
    course.saveAndCheck();
  ui::tooltip(
      "Ctrl+S.\nTab indents, and Shift+Tab unindents.\nCtrl+/ makes a comment.\nCtrl+Space offers "
      "words.\nCtrl+Z undoes, and Ctrl+Y redoes.");
  if (!editor.code.isHostCode()) drawKernelTools(playback, editor);

  ImGui::SameLine();
  if (ui::toggleButton("Find", state.showsSearch))
    state.wantsSearchFocus = state.showsSearch = !state.showsSearch;
  ui::tooltip("And replace (Ctrl+F)");
  ImGui::SameLine();
  if (ui::toggleButton("Wrap", settings.wrapsCode)) settings.wrapsCode = !settings.wrapsCode;
  ui::tooltip("Long lines go on in the next row");
}

std::string describeMark(const Diagnostic& mark) {
  if (mark.location.line == 0) return mark.message;
  return fmt::format("{}:{}  {}", fs::path(mark.location.file).filename().string(), mark.location.line,
                     mark.message);
}

using EditorStatus = std::pair<std::string, ImU32>;

std::optional<EditorStatus> raceStatus(const RaceCheck& races) {
  if (races.isRunning()) return EditorStatus{"Running it small under Oclgrind...", palette::kWarm};
  const std::optional<Verdict>& verdict = races.verdict();
  if (!verdict) return std::nullopt;
  if (verdict->status() == Verdict::Status::Skipped)
    return EditorStatus{"Not checked for races: " + verdict->skipReason, palette::kWarm};
  if (verdict->status() == Verdict::Status::Passed)
    return EditorStatus{"Oclgrind found no race, no access out of bounds and no divergent barrier.",
                        palette::kGood};
  const std::size_t count = verdict->findings.size();
  return EditorStatus{fmt::format("The check for races found {} problem{}. Click one to go to its line.",
                                  count, count == 1 ? "" : "s"),
                      palette::kDim};
}

EditorStatus editorStatus(const Playback& playback, const Editor& editor, const CourseMode& course,
                          const Document& document) {
  if (const auto status = raceStatus(editor.races)) return *status;
  if (document.isReadOnly() && course.classroom)
    return {"A shared include, which cannot be edited.", palette::kDim};
  if (course.classroom)
    return {document.isModified() ? "Edited. Ctrl+S saves and checks it." : document.saved.path,
            palette::kDim};
  if (playback.isLoading()) return {"Compiling...", palette::kWarm};
  if (playback.isHalted()) return {"Stopped. Mend it and save, or press Space to go on.", palette::kWarm};
  if (!editor.code.problems.empty()) return {"The last good program is still running.", palette::kDim};
  if (editor.code.isHeld()) return {"Not running. Ctrl+S tries it.", palette::kWarm};
  if (document.isReadOnly()) return {"A shared include, which cannot be edited.", palette::kDim};
  if (document.saved.embedded) return {"Built in. Saving an edit makes your own copy.", palette::kDim};
  return {document.isModified() ? "Edited. Ctrl+S saves and runs it." : "Running " + document.saved.path,
          palette::kDim};
}

std::vector<Diagnostic> findingsOf(const std::optional<Verdict>& verdict, bool isHostCode = false) {
  std::vector<Diagnostic> found;
  if (!verdict) return found;
  for (const Finding& finding : verdict->findings) {
    // A wrong value is placed at the head of its kernel, and the fault is seldom in that line.
    if (isHostCode || finding.kind != Finding::Kind::WrongValue) found.push_back(finding.diagnostic);
  }
  return found;
}

// Adds those of `more` that say something new.
void addMarks(std::vector<Diagnostic>& marks, const std::vector<Diagnostic>& more) {
  for (const Diagnostic& mark : more) {
    const auto isSame = [&](const Diagnostic& known) { return describeMark(known) == describeMark(mark); };
    if (std::ranges::none_of(marks, isSame)) marks.push_back(mark);
  }
}

void revealNewProblems(Editor& editor, CourseMode& course, const std::vector<Diagnostic>& problems) {
  const std::vector<Diagnostic> before = std::exchange(editor.state.problemsShown, problems);
  for (const Diagnostic& problem : problems) {
    // What a student can mend is in their own file.
    const bool isElsewhere = course.classroom && !editor.code.documents.front().isAt(problem.location.file);
    if (problem.location.line > 0 && !isElsewhere && std::ranges::count(before, problem) == 0)
      return editor.reveal(problem.location);
  }
}

// Only as tall as a message while that is all there is.
float heightOfScope(const Scope& scope) {
  if (scope.mode() == Scope::Mode::Off) return 0;
  const std::map<int, LineCosts> lines =
      scope.costs ? scope.costs->linesOf(scope.chosenLine.file) : std::map<int, LineCosts>();
  const bool hasPattern =
      lines.contains(scope.chosenLine.line) && !lines.at(scope.chosenLine.line).counts.accesses.empty();
  const bool isFull = hasPattern || (scope.steps && !scope.steps->places.empty());
  return std::min(em(isFull                                  ? 15.5F
                     : scope.problem.empty() && !scope.costs ? 3.2F
                                                             : 5.5F),
                  0.5F * ImGui::GetContentRegionAvail().y);
}

void drawScope(Scope& scope, float height) {
  if (height == 0) return;
  ImGui::BeginChild("scope", {0, height - ImGui::GetStyle().ItemSpacing.y});
  if (!scope.problem.empty()) ui::wrapped(scope.problem, palette::kBad);
  (scope.mode() == Scope::Mode::Costs ? drawCostPane : drawStepPane)(scope);
  ImGui::EndChild();
}

}  // namespace

void drawEditor(Workspace& workspace) {
  Playback& playback = workspace.playback;
  Editor& editor = workspace.editor;
  CourseMode& course = workspace.course;
  EditorState& state = editor.state;
  state.document = std::min(state.document, editor.code.documents.size() - 1);
  // An answer's findings are marked here, but listed with its result.
  std::vector<Diagnostic> marks =
      findingsOf(course.classroom ? course.classroom->verdict() : std::nullopt, editor.code.isHostCode());
  const std::size_t listedElsewhere = marks.size();
  if (!course.classroom || (!course.classroom->isChecking() && marks.empty()))
    addMarks(marks, editor.code.problems);
  addMarks(marks, findingsOf(editor.races.verdict()));
  revealNewProblems(editor, course, marks);
  if (marks.empty() && !course.classroom) marks = playback.status.warnings;
  const std::vector<Diagnostic> listed(marks.begin() + listedElsewhere, marks.end());
  drawEditorBar(playback, editor, course, workspace.ui.settings);
  if (state.showsSearch) drawSearch(workspace, editor.code.documents[state.document]);
  if (!editor.offeredLines().empty() && ui::toggleButton("Add the //@ lines that it needs, and run it", true))
    editor.addOfferedLines();
  Scope& scope = editor.scope;
  if (const auto place = std::exchange(scope.toReveal, std::nullopt)) editor.reveal(*place);

  Document& document = editor.code.documents[state.document];
  std::erase_if(marks, [&](const Diagnostic& mark) { return !document.isAt(mark.location.file); });

  auto [status, statusColor] = editorStatus(playback, editor, course, document);
  if (const std::string help = state.hasFocus ? helpAt(document.text, modelOf(document).cursor()) : "";
      !help.empty())
    std::tie(status, statusColor) =
        EditorStatus{ui::elided(help, ImGui::GetContentRegionAvail().x), palette::kDim};
  const auto heightOf = [](const std::string& text) {
    return ImGui::CalcTextSize(text.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y +
           ImGui::GetStyle().ItemSpacing.y;
  };
  const float listWidth = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
  float listHeight = 0;
  std::vector<std::string> texts;
  for (const Diagnostic& mark : listed)
    listHeight += heightOf(texts.emplace_back(ui::brokenAtSpaces(describeMark(mark), listWidth)));
  listHeight = std::min(listHeight, ImGui::GetContentRegionAvail().y / 3);
  const LineNotes notes = scope.costs ? costNotes(scope, document) : stepNotes(scope, document);
  const float scopeHeight = heightOfScope(scope);
  const int chosen =
      drawCodeView(workspace, document, marks, notes, scopeHeight + listHeight + heightOf(status));
  if (notes.contains(chosen)) scope.chosenLine = {document.saved.path, chosen};
  drawScope(scope, scopeHeight);

  if (!listed.empty()) {
    ImGui::BeginChild("problems", {0, listHeight - ImGui::GetStyle().ItemSpacing.y});
    for (const Diagnostic& mark : listed) {
      ui::wrapped(texts[&mark - listed.data()],
                  mark.severity == Severity::Error ? palette::kBad : palette::kWarm);
      if (ImGui::IsItemClicked()) editor.reveal(mark.location);
    }
    ImGui::EndChild();
  }
  ui::wrapped(status, statusColor);
}

}  // namespace ks
