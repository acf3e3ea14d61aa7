#include "gl/window_presenters.h"

#include "gl/copy_presenter.h"
#include "gl/shared_presenter.h"

namespace ks {

PresenterFactory windowPresenters(PictureMailbox& mailbox) {
  return [&mailbox](const Device& device, TransportChoice choice,
                    const std::string& fallbackReason) -> std::unique_ptr<Presenter> {
    std::string reason = choice == TransportChoice::Copy ? "it was asked for" : fallbackReason;
    try {
      if (reason.empty()) return SharedPresenter::create(device, mailbox);
    } catch (const SharingError& error) {
      if (choice == TransportChoice::Shared)
        throw DeviceError(fmt::format("the 'shared' transport is not available: {}", error.what()));
      reason = error.what();
    }
    return std::make_unique<CopyPresenter>(device, mailbox, reason);
  };
}

std::string whyNotSharingHere(const Device& device) {
  try {
    PictureMailbox unused;
    SharedPresenter::create(device, unused);
    return "";
  } catch (const SharingError& error) {
    return error.what();
  }
}

}  // namespace ks
