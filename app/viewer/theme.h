// The look of the panels: colours, fonts and spacing. Lengths elsewhere are in em(), so that all of it
// scales.
#pragma once

#include <imgui.h>

namespace ks {

namespace palette {
inline constexpr ImU32 kText = IM_COL32(228, 232, 240, 255);
inline constexpr ImU32 kDim = IM_COL32(146, 155, 174, 255);
inline constexpr ImU32 kFaint = IM_COL32(92, 100, 118, 255);
inline constexpr ImU32 kAccent = IM_COL32(96, 176, 255, 255);
inline constexpr ImU32 kGood = IM_COL32(110, 214, 160, 255);
inline constexpr ImU32 kWarm = IM_COL32(255, 190, 102, 255);
inline constexpr ImU32 kBad = IM_COL32(255, 120, 120, 255);
inline constexpr ImU32 kViolet = IM_COL32(198, 156, 255, 255);

constexpr ImU32 faded(ImU32 color, int alpha) {
  return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT;
}
}  // namespace palette

// Call between frames. `pixelsPerUnit` is above 1 where the window system scales the window for us.
void applyTheme(float scale, float pixelsPerUnit);

inline float em(float count) {
  return count * ImGui::GetFontSize();
}

enum class Font { Text, Title, Code, SmallCode };

class ScopedFont {
 public:
  explicit ScopedFont(Font font);
  ~ScopedFont() { ImGui::PopFont(); }
  ScopedFont(const ScopedFont&) = delete;
  ScopedFont& operator=(const ScopedFont&) = delete;
};

}  // namespace ks
