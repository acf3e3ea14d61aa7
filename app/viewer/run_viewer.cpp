#include "viewer/run_viewer.h"

#include "gl/shared_display.h"
#include "platform/process.h"
#include "platform/signals.h"
#include "viewer/viewer.h"

namespace ks {

RunSummary runViewer(const WindowRequest& request) {
  Viewer viewer(request);
  // Ctrl-C closes the window in good order, so that edits and recordings are kept. A counted run that is cut
  // short must not look like one that finished.
  if (!request.plan.endFrame) deferInterruption();
  while (interruption() == 0 && viewer.tick()) {
  }
  return viewer.finish();
}

std::string whyNotSharing(const Device& device) {
  try {
    const Window window({64, 64}, true, &device);
    return whyNotSharingHere(device);
  } catch (const DeviceError& error) {
    return error.what();
  }
}

}  // namespace ks
