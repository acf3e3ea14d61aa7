// A Session, and what its panels keep between frames.
#pragma once

#include "opencl/device_report.h"
#include "viewer/gallery.h"
#include "viewer/gui.h"
#include "viewer/session/session.h"

namespace ks {

struct HardwareState {
  std::vector<DeviceProperty> properties;
  std::vector<DeviceProperty> measured;
  std::future<std::vector<DeviceProperty>> coming;
  bool wasAsked = false;
};

// Textures that are painted again only when what they show has a new revision.
struct TextureCache {
  int revision = -1;
  std::vector<std::unique_ptr<GlTexture>> textures;

  // Empties it if so.
  bool isStaleFor(int now) {
    if (std::exchange(revision, now) == now) return false;
    textures.clear();
    return true;
  }
};

// By path. One that cannot be read is null.
using Figures = std::map<std::string, std::unique_ptr<GlTexture>>;

struct Workspace : Session {
  using Session::Session;

  FrameInput input;
  Gallery gallery;
  HardwareState hardware;
  TextureCache overview;
  TextureCache differences;
  TextureCache hostPicture;
  Figures figures;
};

}  // namespace ks
