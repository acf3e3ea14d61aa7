#include "check/background_check.h"

#include "base/futures.h"
#include "compute/opencl.h"

namespace ks {

void BackgroundCheck::start(Work work) {
  cancel();
  stop_ = {};
  verdict_ = std::async(std::launch::async, std::move(work), stop_.get_token());
}

void BackgroundCheck::cancel() {
  stop_.request_stop();
  verdict_ = {};
}

std::optional<Verdict> BackgroundCheck::poll() {
  if (!isReady(verdict_)) return std::nullopt;
  try {
    return verdict_.get();
  } catch (const std::exception& error) {
    return Verdict{.skipReason = describe(error)};
  }
}

}  // namespace ks
