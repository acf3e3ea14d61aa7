// Kalles Fraktaler's locations: one "Key: value" a line. Its imaginary axis points down unless the file says
// not.
#include <map>

#include "base/text.h"
#include "deep_zoom/zoom_location.h"

namespace ks {
namespace {

class KfrReader {
 public:
  KfrReader(std::string_view bytes, const std::string& file) : file_(file) {
    const std::string text = normalizeText(bytes);
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
      ++number;
      const std::size_t colon = line.find(':');
      if (colon == std::string_view::npos) continue;
      const std::string key(trim(line.substr(0, colon)));
      entries_[lowercase(key)] = {key, std::string(trim(line.substr(colon + 1))), {file, number}};
    }
  }

  ZoomLocation read() {
    refuseWhatWeCannotDraw();
    View& view = place_.view;
    view.centerX = entries_.at("re").coordinate();
    view.centerY = entries_.at("im").coordinate();
    view.height = entries_.at("zoom").heightFromZoom();
    // It turns the picture before flipping its rows, which to us is a turn the other way.
    if (const LocationEntry* angle = find("RotateAngle")) view.rotate = 0 - angle->angle();
    view.flip = number("ImagPointsUp", 0) == 0;
    place_.iterations = find("Iterations") ? find("Iterations")->iterations() : 200;
    place_.burningShip = number("FractalType", 0) == 1;
    place_.bailout = bailout();

    warnUnless("Rotate", 0, "Kalles Fraktaler 2.15 ignores it too");
    warnUnless("Ratio", 360, "Kalles Fraktaler 2.15 ignores it too");
    for (const char* key : {"BailoutNormPreset", "real", "imag"})
      warnUnless(key, 1, "the bailout here is always a circle");
    return place_;
  }

 private:
  // All at once, so that a file with a formula and no location hears of both.
  void refuseWhatWeCannotDraw() const {
    std::vector<Diagnostic> errors;
    for (const char* key : {"Re", "Im", "Zoom"}) {
      if (!entries_.contains(lowercase(key)))
        errors.push_back({{file_}, fmt::format("the location has no '{}'", key)});
    }
    const auto require = [&](const char* key, double usual, std::string_view what) {
      if (number(key, usual) == usual) return;
      errors.push_back(
          {find(key)->location, fmt::format("'{}: {}' asks for {}, which Kernelscope cannot draw", key,
                                            excerpt(find(key)->text), what)});
    };
    const double type = number("FractalType", 0);
    if (type != 1)
      require("FractalType", 0,
              type == 2   ? "the Buffalo formula"
              : type == 3 ? "the Celtic formula"
                          : "another formula");
    require("Power", 2, "a power other than 2");
    require("UseHybridFormula", 0, "a hybrid formula");
    require("SeedR", 0, "an orbit that does not start at 0");
    require("SeedI", 0, "an orbit that does not start at 0");
    require("StretchAmount", 0, "a skewed view");
    require("ExponentialMap", 0, "an exponential map");
    if (!errors.empty()) throw InputError(errors);
  }

  double bailout() {
    const LocationEntry* preset = find("BailoutRadiusPreset");
    if (!preset && !find("SmoothingMethod")) preset = find("SmoothMethod");
    const std::int64_t choice = preset ? preset->whole(0, 3) : 0;
    if (const LocationEntry* custom = find("BailoutRadiusCustom"); custom && choice == 3)
      return custom->bailout(place_.warnings);
    return choice == 0 ? 10000 : 2;
  }

  void warnUnless(const char* key, double usual, std::string_view why) {
    if (number(key, usual) != usual)
      place_.warnings.push_back(
          {find(key)->location, fmt::format("ignoring '{}': {}", key, why), Severity::Warning});
  }

  const LocationEntry* find(const char* key) const {
    const auto found = entries_.find(lowercase(key));
    return found == entries_.end() || found->second.text.empty() ? nullptr : &found->second;
  }

  double number(const char* key, double otherwise) const {
    return find(key) ? find(key)->number() : otherwise;
  }

  std::string file_;
  std::map<std::string, LocationEntry> entries_;
  ZoomLocation place_;
};

}  // namespace

ZoomLocation parseKfr(std::string_view bytes, const std::string& file) {
  return KfrReader(bytes, file).read();
}

std::string formatKfr(const ZoomLocation& location) {
  const View& view = location.view;
  return fmt::format(
      "Re: {}\r\nIm: {}\r\nZoom: {}\r\nIterations: {}\r\nFractalType: {:d}\r\nPower: 2\r\nRotateAngle: {}\r\n"
      "ImagPointsUp: {:d}\r\nSmoothingMethod: 0\r\nBailoutRadiusPreset: 3\r\nBailoutRadiusCustom: {}\r\n",
      view.centerX.text(), view.centerY.text(), location.zoom().text(), location.iterations,
      location.burningShip, 0 - view.rotate, !view.flip, location.bailout);
}

}  // namespace ks
