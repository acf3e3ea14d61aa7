// What both location formats say, in our terms, and what their readers share.
#pragma once

#include <kernelscope/preset.h>
#include <kernelscope/view.h>

namespace ks {

struct ZoomLocation {
  View view{.kind = ViewKind::Plane, .deep = true};
  std::int64_t iterations = 0;
  double bailout = 0;
  bool burningShip = false;
  std::optional<Size> size;
  std::optional<int> samples;
  std::vector<Diagnostic> warnings;

  // In both formats the picture is 4 / zoom high.
  BigReal zoom() const { return BigReal(4) / view.height; }
};

// The text of one key. Each conversion refuses what does not fit, naming the key.
struct LocationEntry {
  std::string key;
  std::string text;
  Location location;

  BigReal coordinate() const;
  BigReal heightFromZoom() const;
  double number() const;
  double angle() const;
  std::int64_t whole(std::int64_t low, std::int64_t high) const;
  std::int64_t iterations() const;
  // Brought within what the scene takes, with a warning.
  double bailout(std::vector<Diagnostic>& warnings) const;
};

ZoomLocation parseKfr(std::string_view bytes, const std::string& file);
std::string formatKfr(const ZoomLocation& location);

ZoomLocation parseF3(std::string_view bytes, const std::string& file);
std::string formatF3(const ZoomLocation& location);

}  // namespace ks
