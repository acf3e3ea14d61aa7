#include "viewer/panels/code_view.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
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

// From the text's corner to a place in it.
ImVec2 offsetOf(std::string_view text, std::size_t place) {
  const std::string_view before = text.substr(0, place);
  return {widthOf(before.substr(before.rfind('\n') + 1)),
          std::ranges::count(before, '\n') * ImGui::GetFontSize()};
}

void drawStretches(const std::vector<Stretch>& stretches, ImVec2 at) {
  for (const auto& [piece, style] : stretches) {
    ImGui::GetWindowDrawList()->AddText(at, kStyleColors.at(static_cast<std::size_t>(style)), piece.data(),
                                        piece.data() + piece.size());
    at.x += widthOf(piece);
  }
}

void drawMatches(std::string_view line, const std::string& search, ImVec2 at, const char* current) {
  const std::string lower = lowercase(line);
  const std::string wanted = lowercase(search);
  for (std::size_t found = 0; !wanted.empty() && (found = lower.find(wanted, found)) != std::string::npos;
       found += wanted.size()) {
    const float left = at.x + widthOf(line.substr(0, found));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {left, at.y}, {left + widthOf(search), at.y + em(1)},
        palette::faded(palette::kWarm, line.data() + found == current ? 130 : 50), em(0.15F));
  }
}

void drawMark(const Diagnostic& mark, std::string_view line, ImVec2 at) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImU32 color = mark.severity == Severity::Error ? palette::kBad : palette::kWarm;
  const float left = ImGui::GetWindowPos().x;
  list->AddRectFilled({left, at.y}, {left + ImGui::GetWindowWidth(), at.y + em(1)},
                      palette::faded(color, 46));
  const std::size_t start = std::min<std::size_t>(std::max(mark.location.column, 1) - 1, line.size());
  const std::size_t end = std::find_if_not(line.begin() + start, line.end(), isNameCharacter) - line.begin();
  const float from = at.x + widthOf(line.substr(0, start));
  list->AddLine({from, at.y + em(1)},
                {std::max(from + em(0.5F), at.x + widthOf(line.substr(0, end))), at.y + em(1)}, color,
                em(0.1F));
  list->AddText({at.x + widthOf(line) + em(1.5F), at.y}, color,
                mark.message.substr(0, mark.message.find('\n')).c_str());
}

void drawNote(const LineNote& note, std::string_view line, ImVec2 at, bool showsText) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float left = ImGui::GetWindowPos().x;
  if (note.isChosen)
    list->AddRectFilled({left, at.y}, {left + ImGui::GetWindowWidth(), at.y + em(1)},
                        palette::faded(palette::kAccent, 44));
  const float end = at.x - em(0.25F);
  list->AddRectFilled({end - note.weight * (widthOf("0000") + em(0.5F)), at.y}, {end, at.y + em(1)},
                      palette::faded(note.color, 110));
  list->AddRectFilled({end - em(0.2F), at.y}, {end, at.y + em(1)}, note.color);
  if (showsText)
    list->AddText({at.x + widthOf(line) + em(1.5F), at.y}, palette::faded(note.color, 200),
                  note.text.c_str());
}

void drawLines(const std::string& text, const EditorState& state, const std::vector<Diagnostic>& marks,
               const LineNotes& notes, ImVec2 corner) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float top = ImGui::GetWindowPos().y - em(1);
  bool inComment = false;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    const ImVec2 at{corner.x, corner.y + number++ * em(1)};
    if (at.y > top + em(1) + ImGui::GetWindowHeight()) break;
    const std::vector<Stretch> stretches = colorLine(line, inComment);
    if (at.y < top) continue;

    const auto mark =
        std::ranges::find_if(marks, [&](const Diagnostic& found) { return found.location.line == number; });
    const auto note = notes.find(number);
    if (note != notes.end()) drawNote(note->second, line, at, mark == marks.end());
    if (mark != marks.end()) drawMark(*mark, line, at);
    drawMatches(line, state.search, at,
                state.match && *state.match < text.size() ? &text[*state.match] : nullptr);
    const std::string label = std::to_string(number);
    list->AddText({at.x - em(0.8F) - widthOf(label), at.y},
                  mark != marks.end()   ? palette::kBad
                  : note != notes.end() ? palette::kText
                                        : palette::kFaint,
                  label.c_str());
    drawStretches(stretches, at);
  }
}

// Scrolls no further than it takes to show `at`, with `room` above and below.
void scrollTo(ImVec2 at, float gutter, float room) {
  const ImVec2 view{ImGui::GetWindowWidth() - em(2), ImGui::GetWindowHeight() - em(2)};
  room = std::min(room, view.y / 2);
  ImGui::SetScrollX(
      std::max(0.0F, std::min(std::max(ImGui::GetScrollX(), at.x + gutter - view.x), at.x - em(2))));
  ImGui::SetScrollY(
      std::max(0.0F, std::min(std::max(ImGui::GetScrollY(), at.y + room - view.y), at.y - room)));
}

int followCursor(ImGuiInputTextCallbackData* data) {
  static_cast<EditorState*>(data->UserData)->cursor = data->CursorPos;
  return 0;
}

}  // namespace

int drawCodeView(Document& document, EditorState& state, const std::vector<Diagnostic>& marks,
                 const LineNotes& notes, float spareHeight, Font codeFont) {
  const ScopedFont font(codeFont);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kCodeBackground);
  ImGui::BeginChild(document.saved.path.substr(document.saved.path.rfind('/') + 1).c_str(), {0, -spareHeight},
                    0, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();

  // The input is as large as its text, so only our window scrolls and we always know where each line is.
  const float gutter = widthOf("0000") + em(0.8F);
  const ImVec2 extent = ImGui::CalcTextSize(document.text.c_str());
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImGui::SetCursorPos({gutter, em(0.4F)});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const std::size_t cursorBefore = state.cursor;

  ImGui::PushID(document.revision);  // an active input would otherwise keep its own, older text
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  ImGui::PushStyleColor(ImGuiCol_Text, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, 0.01F);
  ImGui::InputTextMultiline(
      "##code", &document.text,
      {std::max(extent.x + em(12), room.x - gutter), std::max(extent.y + em(6), room.y - em(0.4F))},
      ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways |
          ImGuiInputTextFlags_NoHorizontalScroll | (document.isReadOnly() ? ImGuiInputTextFlags_ReadOnly : 0),
      followCursor, &state);
  const bool isActive = ImGui::IsItemActive();
  ImGui::PopStyleColor(2);
  ImGui::PopStyleVar(2);
  ImGui::PopID();

  drawLines(document.text, state, marks, notes, corner);
  int chosen = 0;
  if (isActive && state.cursor != cursorBefore)
    chosen = 1 + static_cast<int>(
                     std::count(document.text.begin(),
                                document.text.begin() + std::min(state.cursor, document.text.size()), '\n'));
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      ImGui::GetMousePos().x < corner.x)
    chosen = 1 + static_cast<int>((ImGui::GetMousePos().y - corner.y) / em(1));
  if (isActive) {
    const ImVec2 cursor = offsetOf(document.text, state.cursor);
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x + cursor.x, corner.y + cursor.y},
                                              {corner.x + cursor.x + em(0.12F), corner.y + cursor.y + em(1)},
                                              palette::kAccent);
    if (state.cursor != cursorBefore) scrollTo(cursor, gutter, 0);
  }
  // A window that is new does not know how far it can scroll.
  if (const auto place =
          ImGui::IsWindowAppearing() ? std::nullopt : std::exchange(state.reveal, std::nullopt))
    scrollTo(offsetOf(document.text, *place), gutter, em(8));
  ImGui::EndChild();
  return chosen;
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
