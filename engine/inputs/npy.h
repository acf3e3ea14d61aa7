// NumPy's .npy files. NumPy lists the slowest extent first and makes lanes a last extent, so
// `float4 pos[n]` has shape (n, 4) and `uchar cells[w, h]` has shape (h, w).
#pragma once

#include <string>
#include <string_view>

#include "base/files.h"
#include "scene/host_array.h"

namespace ks {

bool looksLikeNpy(std::string_view bytes);

// An array of single lanes, with its extents fastest first like any Shape. Takes either byte order and
// either memory order. `file` is for messages.
HostArray parseNpy(std::string_view bytes, const std::string& file);

// Reads a file for a buffer of this type and shape, converting numbers that fit.
HostArray readNpyAs(const fs::path& path, ElementType type, const Shape& shape);

void writeNpy(const fs::path& path, const HostArray& array);

}  // namespace ks
