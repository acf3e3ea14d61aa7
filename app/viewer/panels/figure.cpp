// A figure in a lesson's text: rows of boxes, or a picture.
#include <algorithm>
#include <cmath>

#include "formats/picture.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/prose.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

// It shrinks, text and all, until it fits the panel.
void drawFigureGrid(const std::vector<FigureRow>& rows) {
  const ScopedFont font(Font::SmallCode);
  float labels = 0;
  float pitch = em(1.7F);
  std::size_t columns = 1;
  for (const FigureRow& row : rows) {
    if (!row.label.empty()) labels = std::max(labels, ImGui::CalcTextSize(row.label.c_str()).x + em(0.6F));
    for (const FigureRow::Cell& cell : row.cells)
      pitch = std::max(pitch, ImGui::CalcTextSize(cell.text.c_str()).x + em(0.7F));
    columns = std::max(columns, row.cells.size());
  }
  const float scale = std::min(1.0F, ImGui::GetContentRegionAvail().x / (labels + pitch * columns));
  const float height = std::round(em(1.7F) * scale);
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy({(labels + pitch * columns) * scale, height * rows.size()});
  const auto write = [&](float left, const std::string& text, ImU32 color) {
    const float size = ImGui::GetFontSize() * scale;
    list->AddText(ImGui::GetFont(), size, {std::round(left), std::round(corner.y + (height - 2 - size) / 2)},
                  color, text.c_str());
  };
  for (const FigureRow& row : rows) {
    write(corner.x, row.label, palette::kDim);
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const auto& [text, style] = row.cells[i];
      constexpr std::array kFills{palette::kFaint, palette::kFaint, palette::kAccent, palette::kWarm};
      const float left = std::round(corner.x + (labels + pitch * i) * scale);
      const float right = std::round(corner.x + (labels + pitch * (i + 1)) * scale) - 2;
      list->AddRectFilled({left, corner.y}, {right, corner.y + height - 2},
                          palette::faded(kFills.at(static_cast<std::size_t>(style)),
                                         style == FigureRow::Style::Empty ? 24 : 100),
                          3);
      if (style != FigureRow::Style::Empty)
        write((left + right - ImGui::CalcTextSize(text.c_str()).x * scale) / 2, text, palette::kText);
    }
    corner.y += height;
  }
}

std::unique_ptr<GlTexture> loadFigure(const fs::path& path) try {
  return textureOf(readPicture(path));
} catch (const std::runtime_error& error) {
  fmt::print(stderr, "{}\n", error.what());
  return nullptr;
}

}  // namespace

void drawFigure(const TextBlock& figure, const fs::path& folder, Figures& figures) {
  if (!figure.grid.empty()) drawFigureGrid(rowsOf(figure));
  if (!figure.picture.empty()) {
    const auto [known, isNew] = figures.try_emplace(pathFrom(folder, figure.picture).string());
    if (isNew) known->second = loadFigure(known->first);
    if (known->second)
      ui::fittedImage(*known->second, {ImGui::GetContentRegionAvail().x, em(22)});
    else
      ui::wrapped(figure.picture + " cannot be read as a picture.", palette::kWarm);
  }
  ui::prose("Figure: " + figure.text, palette::kDim);
}

}  // namespace ks
