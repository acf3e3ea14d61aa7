// The units in the header of a file of bodies. Nothing is converted: they only decide what G is.
#pragma once

#include <kernelscope/diagnostic.h>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace ks {

inline constexpr std::array<std::string_view, 7> kBodyQuantities{"mass", "x", "y", "z", "vx", "vy", "vz"};

// Where each of those is in a row.
using BodyColumns = std::array<std::size_t, kBodyQuantities.size()>;

bool isRowOfUnits(const std::vector<std::string_view>& cells, const BodyColumns& columns);
// "(km)" for "x (km)", and "" for "x".
std::vector<std::string_view> unitsInNames(std::vector<std::string_view> names);

// G in a row's units, or nothing if it has none. Refuses those that are unknown, missing or at odds.
std::optional<double> gravityIn(const std::vector<std::string_view>& cells, const BodyColumns& columns,
                                const Location& where);

}  // namespace ks
