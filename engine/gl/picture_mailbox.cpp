#include "gl/picture_mailbox.h"

namespace ks {

void PictureMailbox::post(FinishedPicture picture) {
  {
    const std::lock_guard lock(mutex_);
    std::swap(waiting_, picture);
  }
  onPost_();
}

bool PictureMailbox::isUsing(const GlTexture& texture) const {
  const std::lock_guard lock(mutex_);
  return waiting_.texture.get() == &texture || shown_.texture.get() == &texture;
}

bool PictureMailbox::hasMail() const {
  const std::lock_guard lock(mutex_);
  return waiting_.texture != nullptr;
}

bool PictureMailbox::collect() {
  if (!hasMail()) return false;
  glFinish();  // the renderer may reuse the old texture as soon as we let go of it
  const std::lock_guard lock(mutex_);
  shown_ = std::exchange(waiting_, {});
  return true;
}

}  // namespace ks
