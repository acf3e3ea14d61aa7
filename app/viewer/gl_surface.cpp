#include "viewer/gl_surface.h"

#include "gl/context_properties.h"
#include "gl/shared_display.h"
#include "viewer/window.h"

namespace ks {

void GlSurface::wake() {
  glfwPostEmptyEvent();
}

void GlSurface::attach() {
  glfwMakeContextCurrent(context_);
  uploader_.emplace(mailbox_);
}

void GlSurface::detach() {
  uploader_.reset();
  glfwMakeContextCurrent(nullptr);
  wake();
}

std::string GlSurface::whyNotOffered(const Device& device) {
  return ks::whyNotOffered(device);
}

Backend GlSurface::share(const Device& device) {
  return makeSharedBackend(device, mailbox_);
}

}  // namespace ks
