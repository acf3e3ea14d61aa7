// The program's OpenGL, as the test layer reaches it. It loads no library, and leaves GL's bindings as they
// were.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace ks::layer {

bool isGlLoaded();

// Kills the process unless GL's functions are among its global symbols, as Intel's GPU driver does.
void demandGlobalGlSymbols();

struct CurrentGl {
  bool isEgl = false;
  void* context = nullptr;
  void* display = nullptr;
};

// The context of this thread. The functions below need one.
std::optional<CurrentGl> currentGl();

// A buffer is `width` bytes long; a texture has four bytes a pixel.
struct GlObject {
  bool isTexture = false;
  GLuint name = 0;
  std::size_t width = 0;
  std::size_t height = 1;

  std::size_t bytes() const { return width * height * (isTexture ? 4 : 1); }
  bool operator==(const GlObject&) const = default;
};

// Nothing unless it exists and has storage; a texture must also be complete, and GL_RGBA8.
std::optional<GlObject> findGlObject(bool isTexture, GLuint name);
std::vector<std::uint8_t> download(const GlObject& object);
void upload(const GlObject& object, const std::vector<std::uint8_t>& bytes);

}  // namespace ks::layer
