#include "viewer/panels/code_keys.h"

#include <imgui.h>

#include "base/text.h"

namespace ks {
namespace {

using Move = TextModel::Move;

std::optional<Move> moveOfKey(int key, bool isFar) {
  switch (key) {
    case GLFW_KEY_LEFT:
      return isFar ? Move::WordLeft : Move::Left;
    case GLFW_KEY_RIGHT:
      return isFar ? Move::WordRight : Move::Right;
    case GLFW_KEY_UP:
    case GLFW_KEY_PAGE_UP:
      return Move::Up;
    case GLFW_KEY_DOWN:
    case GLFW_KEY_PAGE_DOWN:
      return Move::Down;
    case GLFW_KEY_HOME:
      return isFar ? Move::Top : Move::Home;
    case GLFW_KEY_END:
      return isFar ? Move::Bottom : Move::End;
    default:
      return std::nullopt;
  }
}

// Enter takes a word only once the arrows have chosen it, or it could not end a line. Returns whether the key
// was used.
bool steerCompletions(TextModel& model, EditorState& state, int key) {
  const std::size_t count = state.completions.size();
  if (count == 0) return false;
  if (key == GLFW_KEY_TAB || (key == GLFW_KEY_ENTER && state.choseCompletion)) {
    takeCompletion(model, state);
  } else if (key == GLFW_KEY_UP || key == GLFW_KEY_DOWN) {
    state.completion = (state.completion + (key == GLFW_KEY_UP ? count - 1 : 1)) % count;
    state.choseCompletion = true;
  } else if (key == GLFW_KEY_ESCAPE) {
    state.completions.clear();
  } else {
    return false;
  }
  return true;
}

// With nothing selected, the line.
void copySelection(TextModel& model, bool cuts) {
  const std::size_t place = model.cursor();
  const bool takesLine = model.anchor() == place;
  if (takesLine) model.selectLines();
  ImGui::SetClipboardText(model.selected().c_str());
  if (cuts)
    model.insert("");
  else if (takesLine)
    model.select(place, place);
}

void editWithKey(TextModel& model, int key, bool hasCtrl, bool hasShift) {
  if (key == GLFW_KEY_ENTER) model.newLine();
  if (key == GLFW_KEY_BACKSPACE) model.erase(hasCtrl ? Move::WordLeft : Move::Left);
  if (key == GLFW_KEY_DELETE) model.erase(hasCtrl ? Move::WordRight : Move::Right);
  if (key == GLFW_KEY_TAB) hasShift ? model.unindent() : model.indent();
  if (!hasCtrl) return;
  if (key == GLFW_KEY_Z && !hasShift) model.undo();
  if (key == GLFW_KEY_Y || (key == GLFW_KEY_Z && hasShift)) model.redo();
  // Many keyboards have their slash over the 7.
  if (key == GLFW_KEY_SLASH || key == GLFW_KEY_KP_DIVIDE || (key == GLFW_KEY_7 && hasShift))
    model.toggleComment();
  if (key == GLFW_KEY_X) copySelection(model, true);
  if (const char* pasted = key == GLFW_KEY_V ? ImGui::GetClipboardText() : nullptr)
    model.insert(withPlainSpaces(normalizeText(pasted)));
}

}  // namespace

void takeCompletion(TextModel& model, EditorState& state) {
  model.select(startOfWord(model.text(), model.cursor()), model.cursor());
  model.insert(std::exchange(state.completions, {}).at(state.completion).word);
}

void handleCodeKeys(TextModel& model, EditorState& state, const FrameInput& input, const SceneSpec& spec,
                    bool isReadOnly, int pageRows) {
  constexpr std::size_t kShortestCompleted = 2;
  bool asksForWords = false;
  for (const KeyPress& press : input.keys) {
    const int key = press.key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : keyByItsLabel(press.key);
    // Windows reports AltGr as Ctrl with Alt.
    const bool hasCtrl = (press.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) == GLFW_MOD_CONTROL;
    const bool hasShift = (press.modifiers & GLFW_MOD_SHIFT) != 0;
    if ((key < GLFW_KEY_ESCAPE && !hasCtrl) || key >= GLFW_KEY_LEFT_SHIFT ||
        steerCompletions(model, state, key))
      continue;
    state.completions.clear();
    asksForWords = hasCtrl && key == GLFW_KEY_SPACE;
    if (key == GLFW_KEY_ESCAPE) state.hasFocus = std::exchange(state.showsSearch, false);
    if (const auto where = moveOfKey(key, hasCtrl))
      model.move(*where, hasShift, key == GLFW_KEY_PAGE_UP || key == GLFW_KEY_PAGE_DOWN ? pageRows : 1);
    if (hasCtrl && key == GLFW_KEY_A) model.select(0, model.text().size());
    if (hasCtrl && !hasShift && key == GLFW_KEY_C) copySelection(model, false);
    if (!isReadOnly) editWithKey(model, key, hasCtrl, hasShift);
  }
  if (isReadOnly || (input.characters.empty() && !asksForWords)) return;
  if (!asksForWords) {
    for (const char32_t character : input.characters) model.type(utf8Of(character));
  }
  const std::size_t begun = model.cursor() - startOfWord(model.text(), model.cursor());
  const bool offers =
      asksForWords || (begun >= kShortestCompleted && !isNameCharacter(model.text()[model.cursor()]));
  state.completions = offers ? completionsAt(model.text(), model.cursor(), spec) : std::vector<Completion>();
  state.completion = 0;
  state.choseCompletion = asksForWords;
}

}  // namespace ks
