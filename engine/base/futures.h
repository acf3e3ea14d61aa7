// For threads that must not wait.
#pragma once

#include <chrono>
#include <future>

namespace ks {

template <typename Result>
bool isReady(const std::future<Result>& future) {
  return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace ks
