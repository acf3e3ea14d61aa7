#include "viewer/panels/prose.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/text.h"

namespace ks::ui {
namespace {

constexpr ImU32 kInlineCodeColor = IM_COL32(150, 214, 255, 255);

struct ProsePiece {
  std::string_view text;
  bool isCode = false;
  bool followsSpace = false;  // so a line may break before it
  float width = 0;
};

std::vector<ProsePiece> measuredPieces(std::string_view text) {
  std::vector<ProsePiece> pieces;
  const std::vector<std::string_view> parts = split(text, '`');
  bool followsSpace = false;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool isCode = i % 2 == 1 && i + 1 < parts.size();
    const ScopedFont font(isCode ? Font::SmallCode : Font::Text);
    for (const std::string_view word : split(parts[i], ' ')) {
      followsSpace |= word.data() != parts[i].data();
      if (word.empty()) continue;
      pieces.push_back({word, isCode, std::exchange(followsSpace, false),
                        ImGui::CalcTextSize(word.data(), word.data() + word.size()).x});
    }
  }
  return pieces;
}

}  // namespace

void prose(std::string_view text, ImU32 color) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float lineHeight = std::round(em(1.3F));
  const float space = std::round(em(0.25F));
  const std::vector<ProsePiece> pieces = measuredPieces(text);
  ImVec2 at{0, 0};
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    if (piece->followsSpace && at.x > 0) {
      float wordWidth = piece->width;
      for (auto rest = piece + 1; rest != pieces.end() && !rest->followsSpace; ++rest)
        wordWidth += rest->width;
      at = at.x + space + wordWidth > width ? ImVec2(0, at.y + lineHeight) : ImVec2(at.x + space, at.y);
    }
    const ScopedFont font(piece->isCode ? Font::SmallCode : Font::Text);
    ImGui::GetWindowDrawList()->AddText({corner.x + at.x, corner.y + at.y},
                                        piece->isCode ? kInlineCodeColor : color, piece->text.data(),
                                        piece->text.data() + piece->text.size());
    at.x += piece->width;
  }
  ImGui::Dummy({width, at.y + lineHeight});
}

std::string brokenAtSpaces(std::string text, float width) {
  std::size_t lineStart = 0;
  for (std::size_t gap = 0; (gap = text.find_first_of(" \n", gap)) != std::string::npos; ++gap) {
    const std::size_t wordEnd = std::min(text.find_first_of(" \n", gap + 1), text.size());
    if (ImGui::CalcTextSize(text.data() + lineStart, text.data() + wordEnd).x > width) text[gap] = '\n';
    if (text[gap] == '\n') lineStart = gap + 1;
  }
  return text;
}

}  // namespace ks::ui
