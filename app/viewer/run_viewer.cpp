#include "viewer/run_viewer.h"

#include <csignal>

#include "base/process.h"
#include "gl/window_presenters.h"
#include "viewer/viewer.h"

namespace ks {
namespace {

volatile std::sig_atomic_t interruption = 0;

// Ctrl-C closes the window in good order, so that edits and recordings are kept. A second one does not wait.
void closeOnInterruption() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(number, [](int received) {
      interruption = received;
      std::signal(received, SIG_DFL);
    });
  }
}

}  // namespace

RunSummary runViewer(const WindowRequest& request) {
  Viewer viewer(request, thisExecutable());
  // A counted run that is cut short must not look like one that finished.
  if (!request.plan.endFrame) closeOnInterruption();
  while (interruption == 0 && viewer.tick()) {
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
