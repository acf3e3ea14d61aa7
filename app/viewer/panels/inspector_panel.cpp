#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

constexpr int kMostColumns = 8;

std::string formatNumber(double number, const ElementType& type) {
  return type.isFloating() ? fmt::format("{:.6g}", number) : fmt::format("{:.0f}", number);
}

std::vector<std::string> formatElement(const HostArray& array, std::size_t element) {
  std::vector<std::string> lanes;
  lanes.reserve(array.type.lanes);
  for (int lane = 0; lane < array.type.lanes; ++lane)
    lanes.push_back(
        formatNumber(array.scalar(element * array.type.lanes + lane), array.type.typeOfLane(lane)));
  return lanes;
}

std::string formatIndex(std::int64_t index, const Shape& shape) {
  std::vector<std::int64_t> coordinates;
  for (const std::int64_t extent : shape) {
    coordinates.push_back(index % extent);
    index /= extent;
  }
  return fmt::format("{}", fmt::join(coordinates, ", "));
}

void drawInspectorBar(Playback& playback, Exports& exports, Inspector& inspector) {
  Inspector& state = inspector;
  std::vector<std::string> names;
  std::vector<std::string> labels;
  ElementType type;
  for (const auto& [name, layout] : playback.status.configuration->layouts) {
    names.push_back(name);
    labels.push_back(fmt::format("{} {}{}", layout.type.name(), name, formatShape(layout.shape)));
    if (name == state.query.buffer) type = layout.type;
  }
  std::size_t chosen = std::ranges::find(names, state.query.buffer) - names.begin();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(13.5F));
  if (ui::combo("##buffer", chosen, labels))
    state.query = {.buffer = names[chosen], .pixel = state.query.pixel};

  std::vector<std::string> laneNames{type.isStruct() ? "all fields" : "all lanes"};
  for (int lane = 0; type.lanes > 1 && lane < type.lanes; ++lane) laneNames.push_back(type.nameOfLane(lane));
  std::size_t lane = state.query.lane.value_or(-1) + 1;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(6.5F));
  if (ui::combo("##lane", lane, laneNames))
    state.query.lane = lane == 0 ? std::nullopt : std::optional<int>(lane - 1);
  ImGui::SameLine();
  if (ImGui::Button("Save .npy", {ui::shareOfLine(1), 0})) exports.saveBuffer(state.query.buffer);

  const float third = ui::shareOfLine(3);
  int mode = 0;
  for (const char* name : {"Table", "Histogram", "Image"}) {
    if (mode > 0) ImGui::SameLine();
    if (ui::toggleButton(name, static_cast<int>(state.mode) == mode, third))
      state.mode = static_cast<Inspector::Mode>(mode);
    ++mode;
  }
}

void drawElementTable(Inspector& state, const Inspection& seen) {
  // A large struct is shown from the field that is chosen.
  const ElementType& type = seen.layout.type;
  const int columns = type.isStruct() ? std::min(type.lanes, kMostColumns) : type.lanes;
  const int firstLane = std::min(seen.query.lane.value_or(0), type.lanes - columns);
  std::vector<std::string> headings{"index"};
  for (int column = 0; column < columns; ++column) headings.push_back(type.nameOfLane(firstLane + column));
  if (ui::beginTable("elements", headings)) {
    for (std::int64_t i = 0; i < elementCount(seen.rows.shape); ++i) {
      const std::vector<std::string> all = formatElement(seen.rows, i);
      std::vector<std::string> cells(all.begin() + firstLane, all.begin() + firstLane + columns);
      cells.insert(cells.begin(), formatIndex(seen.query.firstRow + i, seen.layout.shape));
      ImGui::PushID(static_cast<int>(i));
      if (ui::clickableRow(cells)) state.clicked = seen.query.firstRow + i;
      ImGui::PopID();
    }
    ImGui::EndTable();
  }
  const std::int64_t first = 0;
  const std::int64_t last =
      std::max<std::int64_t>(0, elementCount(seen.layout.shape) - InspectionQuery::kRows);
  std::int64_t& row = state.query.firstRow;
  if (ImGui::IsItemHovered()) row -= static_cast<std::int64_t>(4 * ImGui::GetIO().MouseWheel);
  row = std::clamp(row, first, last);
  ui::label("first row", "The wheel scrolls the table. Ctrl+click to type an index.", 0, palette::kDim);
  ImGui::SliderScalar("##row", ImGuiDataType_S64, &row, &first, &last, nullptr, ImGuiSliderFlags_AlwaysClamp);
}

void drawHistogram(const Inspection& seen) {
  const Statistics& statistics = seen.statistics;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, em(12)};
  ImGui::Dummy(size);
  const double tallest = std::log1p(std::max(1U, std::ranges::max(statistics.histogram)));
  const float barWidth = size.x / Statistics::kBins;
  const auto edge = [&](int bin) {
    return statistics.minimum + (statistics.maximum - statistics.minimum) * bin / Statistics::kBins;
  };
  for (int bin = 0; bin < Statistics::kBins; ++bin) {
    const auto height = static_cast<float>(size.y * std::log1p(statistics.histogram[bin]) / tallest);
    const float left = corner.x + bin * barWidth;
    const bool hovered = ImGui::IsMouseHoveringRect({left, corner.y}, {left + barWidth, corner.y + size.y});
    ImGui::GetWindowDrawList()->AddRectFilled({left, corner.y + size.y - std::max(height, 1.0F)},
                                              {left + barWidth - 1, corner.y + size.y},
                                              hovered ? palette::kWarm : palette::kAccent);
    if (hovered)
      ui::tooltip(
          fmt::format("{} from {:.5g} to {:.5g}", statistics.histogram[bin], edge(bin), edge(bin + 1)));
  }
  ui::text("From the minimum to the maximum; heights are logarithmic.", palette::kFaint);
}

// One lane is drawn in greys, and several as red, green and blue. NaN is magenta.
std::unique_ptr<GlTexture> paintOverview(const Inspection& seen) {
  const HostArray& grid = seen.overview.elements;
  const int lanes = grid.type.lanes;
  const double span = std::max(seen.statistics.maximum - seen.statistics.minimum, 1e-300);
  std::vector<ImU32> pixels(elementCount(grid.shape));
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    std::array<int, 3> rgb{};
    bool isNan = false;
    for (int channel = 0; channel < 3; ++channel) {
      const int lane = lanes == 1 ? 0 : seen.query.lane.value_or(channel);
      const double value = lane < lanes ? grid.scalar(i * lanes + lane) : seen.statistics.minimum;
      isNan |= std::isnan(value);
      rgb[channel] =
          isNan ? 0 : static_cast<int>(255 * std::clamp((value - seen.statistics.minimum) / span, 0.0, 1.0));
    }
    pixels[i] = isNan ? IM_COL32(255, 0, 255, 255) : IM_COL32(rgb[0], rgb[1], rgb[2], 255);
  }
  auto texture =
      std::make_unique<GlTexture>(Size{static_cast<int>(grid.shape[0]), static_cast<int>(grid.shape[1])});
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  texture->upload(pixels.data());
  return texture;
}

void drawOverview(TextureCache& cache, Inspector& state, const Inspection& seen) {
  const Overview& overview = seen.overview;
  if (overview.elements.bytes.empty()) return;
  if (cache.isStaleFor(state.revision)) cache.textures.push_back(paintOverview(seen));
  const GlTexture& image = *cache.textures.front();
  const Size grid = image.size();
  const float scale = std::min(ImGui::GetContentRegionAvail().x / grid.width, em(22) / grid.height);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Image(ui::textureId(image), {grid.width * scale, grid.height * scale});
  if (!ImGui::IsItemHovered()) return;
  const int x = std::clamp(static_cast<int>((ImGui::GetMousePos().x - corner.x) / scale), 0, grid.width - 1);
  const int y = std::clamp(static_cast<int>((ImGui::GetMousePos().y - corner.y) / scale), 0, grid.height - 1);
  const std::int64_t index = (y * overview.width + x) * overview.skip;
  if (index >= elementCount(seen.layout.shape)) return;
  if (ImGui::IsItemClicked()) state.clicked = index;
  ui::tooltip(fmt::format("[{}] = {}", formatIndex(index, seen.layout.shape),
                          join(formatElement(overview.elements, y * grid.width + x), ", ")));
}

void drawValuesAtPixel(const Inspection& seen) {
  if (seen.atPixel.empty()) return ui::section("Point at the scene to see its values there.");
  ui::section(fmt::format("Under the pointer, at {}, {}", seen.query.pixel->x, seen.query.pixel->y));
  for (const auto& [name, element] : seen.atPixel) {
    ui::label(name, "", 0, palette::kAccent);
    ui::wrapped(join(formatElement(element, 0), ",  "), palette::kText);
  }
}

}  // namespace

void drawInspector(Playback& playback, Exports& exports, Inspector& inspector, TextureCache& overview) {
  if (!playback.status.configuration) return;
  drawInspectorBar(playback, exports, inspector);
  Inspector& state = inspector;
  if (!state.shown) return ui::text("Looking...", palette::kDim);
  const Inspection& seen = *state.shown;
  const Statistics& statistics = seen.statistics;
  if (ui::beginTable("statistics", {"NaNs", "infinities", "minimum", "maximum"})) {
    ui::row({std::to_string(statistics.nans), std::to_string(statistics.infinities),
             formatNumber(statistics.minimum, seen.layout.type),
             formatNumber(statistics.maximum, seen.layout.type)},
            statistics.nans > 0 ? palette::kBad : palette::kGood);
    ImGui::EndTable();
  }
  ImGui::Spacing();
  if (state.mode == Inspector::Mode::Table) drawElementTable(state, seen);
  if (state.mode == Inspector::Mode::Histogram) drawHistogram(seen);
  if (state.mode == Inspector::Mode::Image) drawOverview(overview, state, seen);
  if (state.mode != Inspector::Mode::Histogram)
    ui::text("Click an element to step through the work-item that writes it.", palette::kFaint);
  drawValuesAtPixel(seen);
}

}  // namespace ks
