#include "viewer/session/editor/editor.h"

#include "base/text.h"
#include "scene/suggestions.h"

namespace ks {

void Editor::save() {
  notices_.attempt([&] { code.save(); });
}

void Editor::reveal(const Location& location) {
  for (std::size_t i = 0; i < code.documents.size(); ++i) {
    const Document& document = code.documents[i];
    if (!document.isAt(location.file) || location.line < 1) continue;
    const auto lines = split(document.text, '\n');
    state.document = i;
    state.reveal =
        lines[std::min<std::size_t>(location.line, lines.size()) - 1].data() - document.text.data();
  }
}

std::string Editor::offeredLines() const {
  return code.problems.empty() ? "" : declarationsOfferedIn(code.problems.front().message);
}

void Editor::addOfferedLines() {
  Document& document = code.documents.front();
  document.text.insert(0, offeredLines() + "\n");
  code.problems.clear();
  state.document = 0;
  state.reveal = 0;
  save();
}

void Editor::toggleRaceCheck(const Settings& settings) {
  if (races.isRunning() || code.isHostCode()) return races.cancel();
  notices_.attempt([&] {
    if (code.isModified()) code.save();
    races.start(makeScene(code.documents.front().saved), settings, checking_);
  });
}

}  // namespace ks
