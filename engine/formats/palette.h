// Reads Fractint (.map) and GIMP (.gpl) palettes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

using Swatch = std::array<std::uint8_t, 3>;

// At least one colour. `file` is for messages.
std::vector<Swatch> parsePalette(std::string_view bytes, const std::string& file);

}  // namespace ks
