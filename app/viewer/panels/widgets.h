// Small pieces that several panels use. Text is never taken as a format string.
#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gl/gl_objects.h"
#include "viewer/session/ui_state.h"
#include "viewer/theme.h"

namespace ks::ui {

inline constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;

void text(const std::string& words, ImU32 color = palette::kText);
void wrapped(const std::string& words, ImU32 color = palette::kDim);
// As much of the text as fits on so many lines, and "…" if that is not all. A number is never cut short.
std::string elided(std::string words, float width, int lines = 1);
void title(const std::string& words);
// A rule, with a dim heading under it.
void section(const std::string& heading);

// Gives the last item a name, by which a test finds it. Buttons have their labels.
void name(const std::string& widget);
// Its top left and bottom right corners, if it was in view in the last frame.
std::optional<std::pair<ImVec2, ImVec2>> findWidget(const std::string& widget);
// Call after each frame. With KS_WIDGETS set, that file gets a line for each: x, y, width, height and name.
void publishWidgets();

// In the units of Dear ImGui.
struct Box {
  ImVec2 corner;
  ImVec2 size;

  ImVec2 end() const { return {corner.x + size.x, corner.y + size.y}; }
  // In framebuffer pixels.
  Viewport pixels() const;
};
// An opaque window with square corners, at an edge of ours.
void docked(const char* title, const Box& box, const std::function<void()>& draw);
// In the middle, with all else dimmed and out of reach.
void dialog(const std::string& title, ImVec2 size, const std::function<void()>& draw);
// "Cancel" and another, at the bottom right of a dialog.
enum class Choice { None, Cancel, Accept };
Choice dialogButtons(const std::string& accept, bool isPossible = true);

bool menuItem(const std::string& label, const char* keys = nullptr, bool isEnabled = true);
// A diamond, as for a key on the timeline.
void diamond(ImVec2 middle, float radius, ImU32 color, bool isFilled);

// For the last item, even a disabled one.
void tooltip(const std::string& words);

// Lit while `isOn`. Returns whether it was clicked.
bool toggleButton(const std::string& label, bool isOn, float width = 0);
// A row of buttons of equal width.
class ButtonRow {
 public:
  explicit ButtonRow(int count);

  // Returns whether it was clicked.
  bool operator()(const std::string& label, const std::string& help, bool isOn = false);

 private:
  float width_;
  bool isFirst_ = true;
};
// The width of each of `count` buttons that fill the rest of the line.
float shareOfLine(int count);

// Puts the next item, of that width, at the right end of the last one's line.
void alignRight(float width);

// Puts a name in the left column, and makes the next widget fill the rest less `spare`.
void label(const std::string& words, const std::string& help, float spare = 0, ImU32 color = palette::kText);
bool combo(const char* id, std::size_t& chosen, const std::vector<std::string>& options);

// Columns share the width by their `weights`; those without one have 1.
bool beginTable(const char* id, const std::vector<std::string>& headings, std::vector<float> weights = {});
void row(const std::vector<std::string>& cells, ImU32 firstColor = palette::kText);

// Returns whether it was clicked.
bool clickableRow(const std::vector<std::string>& cells);

std::string milliseconds(double ms);

// As large as fits, in its own proportions.
void fittedImage(const GlTexture& picture, ImVec2 room);

inline ImTextureID textureId(const GlTexture& texture) {
  return (ImTextureID) static_cast<std::uintptr_t>(
      texture.id());  // a pointer or an integer, by ImGui's version
}

}  // namespace ks::ui
