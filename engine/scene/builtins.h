// The kernel arguments that the engine supplies without any declaration.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace ks {

enum class Builtin {
  Resolution,
  Origin,
  Canvas,
  Time,
  Dt,
  Frame,
  Seed,
  Sample,
  Iteration,
  Mouse,
  MouseBefore,
  MouseDown,
  KeysDown,
  ViewCenter,
  ViewCenterLow,
  ViewAxes,
  PixelSize,
  PixelMantissa,
  PixelExponent,
  Camera,
  CameraInverse
};

struct BuiltinSpec {
  Builtin id;
  std::string_view name;
  std::string_view type;
};

inline constexpr std::array<BuiltinSpec, 21> kBuiltins{{
    {Builtin::Resolution, "resolution", "int2"},
    {Builtin::Origin, "origin", "int2"},
    {Builtin::Canvas, "canvas", "int2"},
    {Builtin::Time, "time", "float"},
    {Builtin::Dt, "dt", "float"},
    {Builtin::Frame, "frame", "uint"},
    {Builtin::Seed, "seed", "uint"},
    {Builtin::Sample, "sample", "uint"},
    {Builtin::Iteration, "iteration", "uint"},
    {Builtin::Mouse, "mouse", "float2"},
    {Builtin::MouseBefore, "mouse_before", "float2"},
    {Builtin::MouseDown, "mouse_down", "int"},
    {Builtin::KeysDown, "keys_down", "uint4"},
    {Builtin::ViewCenter, "view_center", "float2"},
    {Builtin::ViewCenterLow, "view_center_low", "float2"},
    {Builtin::ViewAxes, "view_axes", "float4"},
    {Builtin::PixelSize, "pixel_size", "float"},
    {Builtin::PixelMantissa, "pixel_mantissa", "float"},
    {Builtin::PixelExponent, "pixel_exponent", "int"},
    {Builtin::Camera, "camera", "float16"},
    {Builtin::CameraInverse, "camera_inverse", "float16"},
}};

// A scene's own `keys_down` wins over ours, since scenes are older than that name.
constexpr bool isReservedBuiltin(std::string_view name) {
  return std::ranges::any_of(kBuiltins, [&](const BuiltinSpec& builtin) {
    return builtin.name == name && builtin.id != Builtin::KeysDown;
  });
}

// The one built-in buffer: the picture, as float4.
inline constexpr const char* kScreen = "screen";

}  // namespace ks
