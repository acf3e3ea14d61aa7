#include "viewer/panels/code_view.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/panels/code_keys.h"
#include "viewer/panels/widgets.h"
#include "viewer/session/editor/syntax.h"

namespace ks {
namespace {

constexpr ImU32 kCodeBackground = IM_COL32(6, 8, 13, 170);
// In the order of Style.
constexpr std::array<ImU32, 9> kStyleColors{palette::kText,
                                            palette::kViolet,
                                            IM_COL32(102, 217, 226, 255),
                                            palette::kAccent,
                                            palette::kWarm,
                                            palette::kGood,
                                            IM_COL32(128, 138, 158, 255),
                                            IM_COL32(240, 140, 190, 255),
                                            IM_COL32(170, 214, 130, 255)};

float widthOf(std::string_view text) {
  return ImGui::GetFont()
      ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size())
      .x;
}

void drawStretches(const std::vector<Stretch>& stretches, ImVec2 at) {
  for (const auto& [piece, style] : stretches) {
    ImGui::GetWindowDrawList()->AddText(at, kStyleColors.at(static_cast<std::size_t>(style)), piece.data(),
                                        piece.data() + piece.size());
    at.x += widthOf(piece);
  }
}

// The rows in view. Each character has a cell of the same size.
class CodePainter {
 public:
  explicit CodePainter(const TextModel& model)
      : model_(model),
        layout_(model.layout()),
        cell_{widthOf("0"), std::round(em(1.06F))},
        corner_{ImGui::GetWindowPos().x + gutterWidth(model) - ImGui::GetScrollX(),
                ImGui::GetWindowPos().y + em(0.4F) - ImGui::GetScrollY()},
        list_(ImGui::GetWindowDrawList()) {}

  static float gutterWidth(const TextModel& model) {
    return widthOf(model.text().size() > 99'999 ? "00000" : "0000") + em(0.8F);
  }
  ImVec2 cell() const { return cell_; }
  ImVec2 cornerOf(std::size_t place) const {
    return {corner_.x + layout_.columnOf(place) * cell_.x, topOf(layout_.rowOf(place))};
  }
  std::size_t placeAt(ImVec2 point) const {
    return layout_.placeAt(static_cast<std::ptrdiff_t>(std::floor((point.y - corner_.y) / cell_.y)),
                           (point.x - corner_.x) / cell_.x);
  }

  void paint(const EditorState& state, const std::vector<Diagnostic>& marks, const LineNotes& notes) const {
    const float top = ImGui::GetWindowPos().y;
    const auto brackets = state.hasFocus ? model_.matchingBrackets() : std::nullopt;
    for (std::size_t i = layout_.rowOf(placeAt({0, top}));
         i < layout_.rows().size() && topOf(i) < top + ImGui::GetWindowHeight(); ++i) {
      const TextRow& row = layout_.rows()[i];
      const auto mark = std::ranges::find_if(
          marks, [&](const Diagnostic& found) { return found.location.line == row.line; });
      const auto note = notes.find(row.line);
      if (note != notes.end()) paintNote(i, note->second, mark == marks.end());
      if (mark != marks.end()) paintMark(i, *mark);
      if (state.showsSearch) paintMatches(i, lowercase(state.search));
      fill(i, model_.selection().first, model_.selection().second, palette::faded(palette::kAccent, 84));
      for (const std::size_t at :
           brackets ? std::vector{brackets->first, brackets->second} : std::vector<std::size_t>())
        fill(i, at, at + 1, palette::faded(palette::kText, 64));
      const std::string label = row.start == row.lineStart ? std::to_string(row.line) : "";
      list_->AddText({corner_.x - em(0.8F) - widthOf(label), topOf(i)},
                     mark != marks.end()   ? palette::kBad
                     : note != notes.end() ? palette::kText
                                           : palette::kFaint,
                     label.c_str());
      paintText(i);
    }
    const ImVec2 caret = cornerOf(model_.cursor());
    if (state.hasFocus)
      list_->AddRectFilled(caret, {caret.x + em(0.12F), caret.y + cell_.y}, palette::kAccent);
  }

 private:
  float topOf(std::size_t row) const { return corner_.y + static_cast<float>(row) * cell_.y; }
  float leftOf(std::size_t row, std::size_t place) const {
    return corner_.x + layout_.columnIn(layout_.rows()[row], place) * cell_.x;
  }
  bool endsLine(std::size_t row) const {
    return row + 1 == layout_.rows().size() || layout_.rows()[row + 1].line != layout_.rows()[row].line;
  }

  // As much of that stretch of the text as is in the row.
  void fill(std::size_t i, std::size_t from, std::size_t to, ImU32 color) const {
    const TextRow& row = layout_.rows()[i];
    if (from >= to || to <= row.start || from > row.end || (from == row.end && !endsLine(i))) return;
    const float lineEnd = to > row.end && endsLine(i) ? cell_.x / 2 : 0;
    list_->AddRectFilled({leftOf(i, std::max(from, row.start)), topOf(i)},
                         {leftOf(i, std::min(to, row.end)) + lineEnd, topOf(i + 1)}, color);
  }

  void tint(std::size_t i, ImU32 color) const {
    const float left = ImGui::GetWindowPos().x;
    list_->AddRectFilled({left, topOf(i)}, {left + ImGui::GetWindowWidth(), topOf(i + 1)},
                         palette::faded(color, 45));
  }

  void remark(std::size_t i, ImU32 color, const std::string& words) const {
    if (endsLine(i))
      list_->AddText({leftOf(i, layout_.rows()[i].end) + em(1.5F), topOf(i)}, color, words.c_str());
  }

  void paintMatches(std::size_t i, const std::string& wanted) const {
    const TextRow& row = layout_.rows()[i];
    const std::string lower =
        lowercase(std::string_view(model_.text()).substr(row.start, row.end - row.start));
    for (std::size_t at = 0; !wanted.empty() && (at = lower.find(wanted, at)) != std::string::npos;
         at += wanted.size())
      fill(i, row.start + at, row.start + at + wanted.size(), palette::faded(palette::kWarm, 56));
  }

  void paintMark(std::size_t i, const Diagnostic& mark) const {
    const TextRow& row = layout_.rows()[i];
    const ImU32 color = mark.severity == Severity::Error ? palette::kBad : palette::kWarm;
    tint(i, color);
    remark(i, color, mark.message.substr(0, mark.message.find('\n')));
    const std::size_t start = row.lineStart + std::max(mark.location.column, 1) - 1;
    if (start < row.start || start > row.end) return;
    std::size_t end = start;
    while (end < row.end && isNameCharacter(model_.text()[end])) ++end;
    list_->AddLine({leftOf(i, start), topOf(i + 1)},
                   {std::max(leftOf(i, start) + cell_.x, leftOf(i, end)), topOf(i + 1)}, color, em(0.1F));
  }

  void paintNote(std::size_t i, const LineNote& note, bool showsText) const {
    if (note.isChosen) tint(i, palette::kAccent);
    const float end = corner_.x - em(0.25F);
    list_->AddRectFilled({end - note.weight * (widthOf("0000") + em(0.5F)), topOf(i)}, {end, topOf(i + 1)},
                         palette::faded(note.color, 110));
    list_->AddRectFilled({end - em(0.2F), topOf(i)}, {end, topOf(i + 1)}, note.color);
    if (showsText) remark(i, palette::faded(note.color, 200), note.text);
  }

  void paintText(std::size_t i) const {
    const TextRow& row = layout_.rows()[i];
    const std::string_view text = model_.text();
    const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
    bool inComment = row.startsInComment;
    int column = row.indent;
    for (const auto& [piece, style] :
         colorLine(text.substr(row.lineStart, text.find('\n', row.start) - row.lineStart), inComment)) {
      const std::size_t start = piece.data() - text.data();
      const std::size_t end = std::min(start + piece.size(), row.end);
      // From tab to tab, since the font knows no tab stops.
      for (std::size_t at = std::max(start, row.start); at < end && corner_.x + column * cell_.x < right;) {
        const std::size_t stop = at + std::min(text.substr(at, end - at).find('\t'), end - at - 1) + 1;
        list_->AddText({corner_.x + column * cell_.x, topOf(i)},
                       kStyleColors.at(static_cast<std::size_t>(style)), &text[at], &text[stop - 1] + 1);
        for (; at < stop; ++at) column = nextColumn(column, text[at]);
      }
    }
  }

  const TextModel& model_;
  const TextLayout& layout_;
  ImVec2 cell_;
  ImVec2 corner_;
  ImDrawList* list_;
};

// Scrolls no further than it takes to show a place, with `room` above and below.
void scrollTo(const CodePainter& painter, std::size_t place, float room) {
  const ImVec2 at{painter.cornerOf(place).x - ImGui::GetWindowPos().x,
                  painter.cornerOf(place).y - ImGui::GetWindowPos().y};
  const ImVec2 view{ImGui::GetWindowWidth() - em(2), ImGui::GetWindowHeight() - em(2.2F)};
  room = std::min(room, view.y / 2);
  ImGui::SetScrollX(
      std::max(0.0F, ImGui::GetScrollX() + std::min(std::max(0.0F, at.x - view.x), at.x - em(5))));
  ImGui::SetScrollY(std::max(
      0.0F, ImGui::GetScrollY() + std::min(std::max(0.0F, at.y + room - view.y), at.y - room - em(0.4F))));
}

// For the item that covers the text. Returns whether it was clicked.
bool selectWithPointer(TextModel& model, EditorState& state, const CodePainter& painter) {
  if (!ImGui::IsMousePosValid()) return false;
  const std::size_t place = painter.placeAt(ImGui::GetMousePos());
  const bool isClicked = ImGui::IsItemClicked();
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    state.hasFocus = isClicked || (state.hasFocus &&
                                   ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem));
    state.completions.clear();
  }
  if (isClicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    model.selectWordAt(place);
  else if (isClicked)
    model.select(ImGui::GetIO().KeyShift ? model.anchor() : place, place);
  else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
    model.select(model.anchor(), place);
  return isClicked;
}

// In front of all else, and out of the pointer's reach.
void drawCompletions(const EditorState& state, ImVec2 word, float rowHeight) {
  const std::string& help = state.completions[state.completion].help;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float padding = em(0.4F);
  float width = em(22);
  for (const Completion& one : state.completions)
    width = std::min(em(36), std::max(width, widthOf(one.form) + 2 * padding));
  const std::string footer = help + (help.empty() ? "" : " ") + "(Tab)";
  const float height = state.completions.size() * rowHeight +
                       ImGui::CalcTextSize(footer.c_str(), nullptr, false, width - 2 * padding).y +
                       3 * padding;
  const ImVec2 corner{std::min(word.x - padding, display.x - width),
                      word.y + rowHeight + height > display.y ? word.y - height : word.y + rowHeight};
  ImDrawList* list = ImGui::GetForegroundDrawList();
  list->PushClipRect(corner, {corner.x + width, corner.y + height});
  list->AddRectFilled(corner, {corner.x + width, corner.y + height}, ImGui::GetColorU32(ImGuiCol_PopupBg),
                      padding);
  list->AddRect(corner, {corner.x + width, corner.y + height}, palette::kFaint, padding);
  float y = corner.y + padding;
  for (const Completion& one : state.completions) {
    if (&one == &state.completions[state.completion])
      list->AddRectFilled({corner.x, y}, {corner.x + width, y + rowHeight},
                          palette::faded(palette::kAccent, 70));
    list->AddText(ImGui::GetFont(), em(1), {corner.x + padding, y}, palette::kText, one.form.c_str());
    y += rowHeight;
  }
  list->AddText(ImGui::GetFont(), em(1), {corner.x + padding, y + padding}, palette::kDim, footer.c_str(),
                nullptr, width - 2 * padding);
  list->PopClipRect();
}

}  // namespace

TextModel& modelOf(Document& document) {
  if (!document.model) document.model = std::make_shared<TextModel>(document.text);
  if (document.model->text() != document.text) document.model->setText(document.text);
  return *document.model;
}

int drawCodeView(Workspace& workspace, Document& document, const std::vector<Diagnostic>& marks,
                 const LineNotes& notes, float spareHeight) {
  EditorState& state = workspace.editor.state;
  TextModel& model = modelOf(document);
  const ScopedFont font(workspace.course.classroom ? Font::SmallCode : Font::Code);
  const bool wraps = workspace.ui.settings.wrapsCode;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kCodeBackground);
  ImGui::BeginChild(
      fs::path(document.saved.path).filename().string().c_str(), {0, -spareHeight}, 0,
      ImGuiWindowFlags_AlwaysVerticalScrollbar | (wraps ? 0 : ImGuiWindowFlags_HorizontalScrollbar));
  ImGui::PopStyleColor();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float gutter = CodePainter::gutterWidth(model);
  model.wrapAt(wraps ? std::max(20, static_cast<int>((room.x - gutter) / widthOf("0")) - 1) : 0);

  const std::size_t cursorBefore = model.cursor();
  if (state.hasFocus) {
    handleCodeKeys(model, state, workspace.input, workspace.playback.spec(), document.isReadOnly(),
                   static_cast<int>(room.y / em(1.1F)));
    if (document.text != model.text()) document.text = model.text();
  }
  if (!state.hasFocus) state.completions.clear();

  const CodePainter painter(model);
  const TextLayout& layout = model.layout();
  ImGui::InvisibleButton(
      "code", {std::max({1.0F, room.x, wraps ? 0 : gutter + (layout.widest() + 4) * painter.cell().x}),
               std::max(room.y, (layout.rows().size() + 4) * painter.cell().y)});
  const bool wasClicked = selectWithPointer(model, state, painter);
  painter.paint(state, marks, notes);
  if (!state.completions.empty())
    drawCompletions(state, painter.cornerOf(startOfWord(model.text(), model.cursor())), painter.cell().y);

  const bool hasMoved = model.cursor() != cursorBefore;
  if (hasMoved) scrollTo(painter, model.cursor(), 0);
  // A window that is new does not know how far it can scroll.
  if (const auto place =
          ImGui::IsWindowAppearing() ? std::nullopt : std::exchange(state.reveal, std::nullopt))
    scrollTo(painter, std::min(*place, model.text().size()), em(8));
  ImGui::EndChild();
  ui::name("code");
  return hasMoved || wasClicked ? layout.rows()[layout.rowOf(model.cursor())].line : 0;
}

void drawListing(const std::string& id, std::string_view code) {
  const ScopedFont font(Font::SmallCode);
  const float padding = std::floor(em(0.5F));
  const ImVec2 extent = ImGui::CalcTextSize(code.data(), code.data() + code.size());
  const ImVec2 size{extent.x + 2 * padding, extent.y + 2 * padding};
  const bool scrolls = size.x > ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kCodeBackground);
  ImGui::BeginChild(id.c_str(), {0, size.y + (scrolls ? ImGui::GetStyle().ScrollbarSize : 0)}, 0,
                    ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  ImVec2 at{ImGui::GetCursorScreenPos().x + padding, ImGui::GetCursorScreenPos().y + padding};
  ImGui::Dummy(size);
  bool inComment = false;
  for (const std::string_view line : split(code, '\n')) {
    drawStretches(colorLine(line, inComment), at);
    at.y += em(1);
  }
  ImGui::EndChild();
}

}  // namespace ks
