// The viewer, as the command line sees it.
#pragma once

#include "course/window_request.h"

namespace ks {

RunSummary runViewer(const WindowRequest& request);
std::string whyNotSharing(const Device& device);

}  // namespace ks
