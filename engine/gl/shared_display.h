// The `shared` transport: the buffers that a scene shows are GL's own, and the picture is a GL texture.
// Nothing crosses the host. It uses the GL context that is current on the calling thread.
#pragma once

#include "gl/picture_mailbox.h"
#include "render/backend.h"

namespace ks {

// Throws a SharingError unless the driver offers the device and a self-test passes.
Backend makeSharedBackend(const Device& device, PictureMailbox& mailbox);

// Tries that, self-test and all. Returns "" if it works.
std::string whyNotSharingHere(const Device& device);

}  // namespace ks
