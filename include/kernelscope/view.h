// The camera: a window on a plane, or an orbit round a target.
// Pixel coordinates run right and down from the picture's corner, so a pixel's centre is at (x + 0.5, y +
// 0.5).
#pragma once

#include <kernelscope/big_real.h>
#include <kernelscope/bitmap.h>
#include <kernelscope/diagnostic.h>
#include <kernelscope/scene.h>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <string_view>

namespace ks {

enum class ViewKind { None, Plane, Orbit };

struct View {
  ViewKind kind = ViewKind::None;
  bool deep = false;

  BigReal centerX = 0;
  BigReal centerY = 0;
  BigReal height = 2;
  double rotate = 0;  // degrees, anticlockwise
  bool flip = false;  // mirrors y, after the rotation

  double distance = 4;
  double yaw = 30;  // degrees, like the next two
  double pitch = 20;
  double fov = 45;
  // Zooming takes the eye no nearer than `closest`. From there it narrows `fov`, from `widestFov` down.
  double closest = 0;
  double widestFov = 45;
  glm::dvec3 target{0};

  // Sets "center", "height", "rotate", "flip", "distance", "yaw", "pitch", "fov" or "target".
  void set(std::string_view key, std::string_view text, const Location& where = {});
  // Every key of this kind of view, as set() takes it.
  Settings settings() const;

  BigReal pixelSize(Size canvas) const { return height / BigReal(canvas.height); }
  // The plane's unit vectors along the picture's right (x, y) and up (z, w).
  glm::dvec4 axes() const;
  // From the centre to a position in the picture, along the plane's axes, in pixels.
  glm::dvec2 offsetInPixels(glm::dvec2 pixel, Size canvas) const;
  // A position in the picture as kernels see the pointer: in the plane, or else in pixels.
  glm::dvec2 toScene(glm::dvec2 pixel, Size canvas) const;
  // From scene coordinates to clip space, as OpenGL defines it.
  glm::mat4 toClip(Size canvas) const;

  // Of an orbit: the picture's right and up and the direction out of it, and where it is seen from.
  glm::dmat3 orbitAxes() const;
  glm::dvec3 eye() const { return target + distance * orbitAxes()[2]; }

  // Moves the scene with a pointer that moved by `pixels`.
  void drag(glm::dvec2 pixels, Size canvas);
  // The same, but an orbit's target moves, where drag() turns round it.
  void pan(glm::dvec2 pixels, Size canvas);
  // The same, but an orbit's eye stays and turns its head.
  void look(glm::dvec2 pixels, Size canvas);
  // Moves an orbit's eye and target along orbitAxes(), by so many times its distance.
  void fly(glm::dvec3 step);
  // Magnifies by `factor`, keeping what is under `pixel` in place.
  void zoom(double factor, glm::dvec2 pixel, Size canvas);

  bool operator==(const View&) const = default;

 private:
  void zoomOrbit(double factor);
  void moveTarget(glm::dvec3 offset);
  void shift(glm::dvec2 offset, Size canvas);
};

}  // namespace ks
