#include <kernelscope/view.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/text.h"
#include "scene/parameters.h"

namespace ks {
namespace {

constexpr double kFurthestTarget = 1e9;
constexpr double kNarrowestFov = 0.2;  // a float can still tell the rays of two pixels apart

Value readViewValue(std::string_view key, ParamType type, std::optional<Range> range, std::string_view text,
                    const Location& where) {
  return ParamSpec{.name = fmt::format("view.{}", key), .type = type, .range = range}.parse(text, where);
}

std::optional<BigReal> readCoordinate(std::string_view text, const Location& where) {
  return placedAt(where, [&] { return BigReal::parse(text); });
}

}  // namespace

void View::set(std::string_view key, std::string_view text, const Location& where) {
  if (kind == ViewKind::None)
    reject(where, "the scene declares no view, so 'view.{}' means nothing", excerpt(key));
  if (const Settings known = settings(); !known.contains(key)) {
    std::vector<std::string> keys;
    for (const auto& entry : known) keys.push_back(entry.first);
    reject(where, "this view has no '{}'{}", excerpt(key), suggestOrList(key, keys));
  }
  const auto number = [&](double low, double high) {
    return readViewValue(key, ParamType::Float, Range{low, high}, text, where).number();
  };
  if (key == "center") {
    const auto parts = split(text, ',');
    const auto x = readCoordinate(parts.front(), where);
    const auto y = readCoordinate(parts.back(), where);
    if (parts.size() != 2 || !x || !y)
      reject(where, "'view.center' must be two numbers, as in -0.6,0, not '{}'", excerpt(text));
    centerX = *x;
    centerY = *y;
  } else if (key == "height") {
    const auto parsed = readCoordinate(text, where);
    if (!parsed || !parsed->isPositive())
      reject(where, "'view.height' must be a number above 0, as in 2.5, not '{}'", excerpt(text));
    height = *parsed;
  } else if (key == "flip") {
    flip = readViewValue(key, ParamType::Bool, std::nullopt, text, where).isOn();
  } else if (key == "rotate") {
    rotate = number(-1e6, 1e6);
  } else if (key == "distance") {
    distance = number(1e-6, 1e9);
  } else if (key == "target") {
    const Value place =
        readViewValue(key, ParamType::Float3, Range{-kFurthestTarget, kFurthestTarget}, text, where);
    target = glm::vec3(place.numbers.at(0), place.numbers.at(1), place.numbers.at(2));
  } else if (key == "yaw") {
    yaw = number(-1e6, 1e6);
  } else if (key == "pitch") {
    pitch = number(-89, 89);
  } else {
    fov = number(kNarrowestFov, 150);
  }
}

Settings View::settings() const {
  const auto text = [](double number) { return fmt::format("{}", static_cast<float>(number)); };
  if (kind == ViewKind::None) return {};
  if (kind == ViewKind::Orbit) {
    return {{"distance", text(distance)},
            {"yaw", text(yaw)},
            {"pitch", text(pitch)},
            {"fov", text(fov)},
            {"target", join({text(target.x), text(target.y), text(target.z)}, ",")}};
  }
  return {{"center", centerX.text() + "," + centerY.text()},
          {"height", height.text()},
          {"rotate", text(rotate)},
          {"flip", flip ? "true" : "false"}};
}

glm::dvec4 View::axes() const {
  const double cosine = std::cos(glm::radians(rotate));
  const double sine = std::sin(glm::radians(rotate));
  const double mirror = flip ? -1 : 1;
  return {cosine, sine * mirror, -sine, cosine * mirror};
}

glm::dvec2 View::offsetInPixels(glm::dvec2 pixel, Size canvas) const {
  const glm::dvec4 along = axes();
  return glm::dvec2(along.x, along.y) * (pixel.x - canvas.width / 2.0) +
         glm::dvec2(along.z, along.w) * (canvas.height / 2.0 - pixel.y);
}

glm::dvec2 View::toScene(glm::dvec2 pixel, Size canvas) const {
  if (kind != ViewKind::Plane) return pixel;
  return glm::dvec2(centerX.toDouble(), centerY.toDouble()) +
         offsetInPixels(pixel, canvas) * pixelSize(canvas).toDouble();
}

glm::mat4 View::toClip(Size canvas) const {
  const double aspect = static_cast<double>(canvas.width) / canvas.height;
  if (kind == ViewKind::Orbit) {
    return glm::infinitePerspective(glm::radians(fov), aspect, distance / 100) *
           glm::lookAt(eye(), target, glm::dvec3(0, 1, 0));
  }
  if (kind == ViewKind::None) return glm::ortho<float>(0, canvas.width, canvas.height, 0);
  const glm::dvec4 along = axes() * (2 / height.toDouble());
  glm::dmat4 turned(1);
  turned[0] = {along.x / aspect, along.z, 0, 0};
  turned[1] = {along.y / aspect, along.w, 0, 0};
  turned[2] = glm::dvec4(0);
  return glm::translate(turned, {-centerX.toDouble(), -centerY.toDouble(), 0});
}

glm::dmat3 View::orbitAxes() const {
  const double turn = glm::radians(yaw);
  const double tilt = glm::radians(pitch);
  const glm::dvec3 back(std::sin(turn) * std::cos(tilt), std::sin(tilt), std::cos(turn) * std::cos(tilt));
  const glm::dvec3 right(std::cos(turn), 0, -std::sin(turn));
  return {right, glm::cross(back, right), back};
}

void View::drag(glm::dvec2 pixels, Size canvas) {
  if (kind == ViewKind::Plane) shift(offsetInPixels({0, 0}, canvas) - offsetInPixels(pixels, canvas), canvas);
  if (kind != ViewKind::Orbit) return;
  const double lens = distance <= closest ? std::min(fov / widestFov, 1.0) : 1;
  const double degreesPerPixel = lens * 200 / canvas.height;
  // Rounded to float, as a preset stores them. Whole turns are kept, so that keys go round as the drag did.
  yaw = static_cast<float>(std::fmod(yaw - pixels.x * degreesPerPixel, 100 * 360));
  pitch = static_cast<float>(std::clamp(pitch + pixels.y * degreesPerPixel, -89.0, 89.0));
}

void View::pan(glm::dvec2 pixels, Size canvas) {
  if (kind != ViewKind::Orbit) return drag(pixels, canvas);
  // What is as far away as the target stays under the pointer.
  fly(glm::dvec3(-pixels.x, pixels.y, 0) * (2 * std::tan(glm::radians(fov / 2)) / canvas.height));
}

void View::look(glm::dvec2 pixels, Size canvas) {
  const glm::dvec3 before = eye();
  drag(pixels * 0.5, canvas);
  if (kind == ViewKind::Orbit) moveTarget(before - eye());
}

void View::fly(glm::dvec3 step) {
  if (kind == ViewKind::Orbit) moveTarget(orbitAxes() * step * distance);
}

// Rounded to float, as a preset stores it.
void View::moveTarget(glm::dvec3 offset) {
  target = glm::vec3(glm::clamp(target + offset, -kFurthestTarget, kFurthestTarget));
}

void View::zoom(double factor, glm::dvec2 pixel, Size canvas) {
  if (kind == ViewKind::Orbit) zoomOrbit(factor);
  if (kind != ViewKind::Plane) return;
  const BigReal zoomed = height / BigReal(factor);
  const long smallestExponent = deep ? -330'000 : -30;  // what coordinates, or else floats, can hold
  if (factor > 1 ? zoomed.exponent() < smallestExponent : zoomed.exponent() > 30) return;
  height = zoomed;
  shift(offsetInPixels(pixel, canvas) * (factor - 1), canvas);
}

void View::zoomOrbit(double factor) {
  if (closest > 0) {
    // The part of a zoom in that is left when the eye stops, or of a zoom out that comes before it moves.
    const double byLens = factor > 1            ? std::max(factor * std::min(closest / distance, 1.0), 1.0)
                          : distance <= closest ? std::max(factor, std::min(fov / widestFov, 1.0))
                                                : 1;
    fov = static_cast<float>(std::max(fov / byLens, kNarrowestFov));
    factor /= byLens;
  }
  distance = static_cast<float>(std::clamp(distance / factor, 1e-4, 1e6));
}

void View::shift(glm::dvec2 offset, Size canvas) {
  const BigReal step = pixelSize(canvas);
  const long bits = std::max({centerX.bits(), centerY.bits(), 64 - step.exponent()});
  centerX = centerX.withBits(bits) + step * BigReal(offset.x);
  centerY = centerY.withBits(bits) + step * BigReal(offset.y);
}

}  // namespace ks
