// Chooses between the two transports that reach a window.
#pragma once

#include "gl/picture_mailbox.h"

namespace ks {

// The presenters use the GL context that is current on the Player's thread.
PresenterFactory windowPresenters(PictureMailbox& mailbox);

// Tries sharing with the current GL context, self-test and all. Returns "" if it works.
std::string whyNotSharingHere(const Device& device);

}  // namespace ks
