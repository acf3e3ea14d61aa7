#include "formats/body_units.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/text.h"

namespace ks {
namespace {

struct PhysicalUnit {
  std::string_view spellings;  // with '|' between them; the first is for messages
  double inSi;
};

constexpr double kGravityInSi = 6.6743e-11;
constexpr double kParsec = 3.0856775814913673e16;
constexpr double kJulianYear = 365.25 * 86400;

// Astronomers know G times a mass far better than either, so these three come from the product.
constexpr std::array<PhysicalUnit, 5> kMassUnits{{
    {"kg|kilogram|kilograms", 1},
    {"g|gram|grams", 1e-3},
    {"Msun|msol|msolar|solmass|solarmass|solarmasses|m\u2609|m\u2299", 1.32712440018e20 / kGravityInSi},
    {"Mearth|earthmass|earthmasses|m\u2295", 3.986004418e14 / kGravityInSi},
    {"Mjup|mjupiter|jupitermass|jupitermasses", 1.2668653e17 / kGravityInSi},
}};
constexpr std::array<PhysicalUnit, 8> kLengthUnits{{
    {"cm", 0.01},
    {"m|metre|metres|meter|meters", 1},
    {"km", 1e3},
    {"AU", 149'597'870'700},
    {"ly|lyr", 299'792'458 * kJulianYear},
    {"pc|parsec|parsecs", kParsec},
    {"kpc", 1e3 * kParsec},
    {"Mpc", 1e6 * kParsec},
}};
constexpr std::array<PhysicalUnit, 8> kTimeUnits{{
    {"s|sec|second", 1},
    {"min", 60},
    {"h|hr|hour", 3600},
    {"day|d", 86400},
    {"yr|y|a|year", kJulianYear},
    {"kyr", 1e3 * kJulianYear},
    {"Myr", 1e6 * kJulianYear},
    {"Gyr", 1e9 * kJulianYear},
}};

// "[km s^-1]" is "km/s", and "M_sun" is "msun".
std::string plainUnit(std::string_view unit) {
  std::string text = lowercase(unit);
  std::erase_if(text, [](char c) { return std::string_view("()[]{}^_").find(c) != std::string_view::npos; });
  text = std::string(trim(text));
  if (const std::size_t gap = text.find_first_of(" .*"); gap != std::string::npos && text.ends_with("-1")) {
    text[gap] = '/';
    text.resize(text.size() - 2);
  }
  std::erase(text, ' ');
  return text;
}

const PhysicalUnit* findUnit(std::span<const PhysicalUnit> known, std::string_view plain) {
  const auto found = std::ranges::find_if(known, [&](const PhysicalUnit& unit) {
    return std::ranges::count(split(unit.spellings, '|'), plain, lowercase) > 0;
  });
  return found == known.end() ? nullptr : &*found;
}

}  // namespace

bool isRowOfUnits(const std::vector<std::string_view>& cells, const BodyColumns& columns) {
  return columns[1] < cells.size() && findUnit(kLengthUnits, plainUnit(cells[columns[1]])) != nullptr;
}

std::vector<std::string_view> unitsInNames(std::vector<std::string_view> names) {
  for (std::string_view& name : names) name.remove_prefix(std::min(name.size(), name.find_first_of("([")));
  return names;
}

std::optional<double> gravityIn(const std::vector<std::string_view>& cells, const BodyColumns& columns,
                                const Location& where) {
  std::array<std::string_view, kBodyQuantities.size()> units;
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = columns[i] < cells.size() ? cells[columns[i]] : "";
  const auto missing = std::ranges::count(units, "", plainUnit);
  if (missing == std::ssize(units)) return std::nullopt;
  if (missing > 0) {
    reject(where, "{} has no unit, but other columns have; give all seven a unit, or none for G = 1",
           kBodyQuantities[std::ranges::find(units, "", plainUnit) - units.begin()]);
  }
  const auto sizeOf = [&](std::size_t column, std::string_view plain, std::span<const PhysicalUnit> known,
                          std::string_view kind) {
    if (const PhysicalUnit* unit = findUnit(known, plain)) return unit->inSi;
    std::vector<std::string> names;
    for (const PhysicalUnit& unit : known) names.emplace_back(split(unit.spellings, '|').front());
    reject(where, "{} is in '{}', which has no known unit of {}; those are {}", kBodyQuantities[column],
           excerpt(units[column]), kind, join(names, ", "));
  };

  const double mass = sizeOf(0, plainUnit(units[0]), kMassUnits, "mass");
  double length = 0;
  double time = 0;
  for (std::size_t i = 1; i < units.size(); ++i) {
    const bool isVelocity = i >= 4;
    const std::string plain = plainUnit(units[i]);
    const std::size_t slash = isVelocity ? std::min(plain.find('/'), plain.size()) : plain.size();
    const double ownLength = sizeOf(i, plain.substr(0, slash), kLengthUnits, "length");
    const double ownTime =
        isVelocity ? sizeOf(i, plain.substr(std::min(slash + 1, plain.size())), kTimeUnits, "time") : 0;
    if (i == 1) length = ownLength;
    if (i == 4) time = ownTime;
    if (ownLength == length && ownTime == time) continue;
    const std::size_t other = ownLength == length ? 4 : 1;
    reject(where, "{} is in '{}', but {} is in '{}'; use one unit of length and one of time throughout",
           kBodyQuantities[i], excerpt(units[i]), kBodyQuantities[other], excerpt(units[other]));
  }
  return kGravityInSi * mass * time * time / (length * length * length);
}

}  // namespace ks
