#include "deep_zoom/location_file.h"

#include "deep_zoom/fractal.h"
#include "deep_zoom/zoom_location.h"

namespace ks {

bool isLocationFile(const fs::path& path) {
  return hasSuffix(path, ".kfr") || hasSuffix(path, ".f3.toml");
}

Preset readLocation(const fs::path& path) {
  const std::string bytes = readFile(path, kSceneFileLimit);
  const ZoomLocation location =
      hasSuffix(path, ".kfr") ? parseKfr(bytes, path.string()) : parseF3(bytes, path.string());
  return {.file = path.string(),
          .scene = "mandelbrot",
          .parameters = {{"iterations", std::to_string(location.iterations)},
                         {"bailout", fmt::format("{}", location.bailout)},
                         {"formula", location.burningShip ? "burning_ship" : "mandelbrot"}},
          .view = location.view.settings(),
          .size = location.size,
          .samples = location.samples,
          .warnings = location.warnings};
}

void writeLocation(const fs::path& path, const View& view, const Parameters& parameters, Size size) {
  const Location file{path.string()};
  if (!isLocationFile(path)) reject(file, "a location's name must end in .kfr or .f3.toml");
  if (view.kind != ViewKind::Plane || !parameters.contains("iterations") || !parameters.contains("bailout"))
    reject(file,
           "only a scene such as 'mandelbrot', with 'iterations' and 'bailout', has a location to save");
  const Fractal fractal = Fractal::of(parameters);
  if (fractal.juliaPoint)
    reject(file, "this format cannot hold a Julia set; save a picture or a preset instead");

  const ZoomLocation location{.view = view,
                              .iterations = parameters.at("iterations").integer(),
                              .bailout = parameters.at("bailout").number(),
                              .burningShip = fractal.burningShip,
                              .size = size};
  writeFile(path, hasSuffix(path, ".kfr") ? formatKfr(location) : formatF3(location));
}

}  // namespace ks
