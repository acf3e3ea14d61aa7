// NumPy's .npy files. NumPy lists the slowest extent first and makes lanes a last extent, so
// `float4 pos[n]` has shape (n, 4) and `uchar cells[w, h]` has shape (h, w). Structs are structured arrays.
#pragma once

#include <kernelscope/host_array.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace ks {

bool looksLikeNpy(std::string_view bytes);

// An array of single lanes or of structs, with its extents fastest first like any Shape. Takes either byte
// order and either memory order. `file` is for messages.
HostArray parseNpy(std::string_view bytes, const std::string& file);

// What parseNpy found, as elements of `type`, converting numbers that fit. Fields are matched by name; an
// array without any gives a struct its numbers in order.
HostArray asElementsOf(HostArray found, const ElementType& type, const std::string& file);

// Reads a file for a buffer of this type and shape, converting numbers that fit.
HostArray readNpyAs(const std::filesystem::path& path, const ElementType& type, const Shape& shape);

// What a file has before the bytes of the array.
std::string npyHeader(const HostArray& array);
void writeNpy(const std::filesystem::path& path, const HostArray& array);

}  // namespace ks
