// Short messages that float over the scene for a few seconds.
#pragma once

#include <kernelscope/diagnostic.h>
#include <kernelscope/opencl.h>

#include <deque>
#include <string>
#include <vector>

#include "base/stopwatch.h"

namespace ks {

struct Notice {
  std::string text;
  bool isProblem = false;
  Stopwatch age;

  bool isStale() const { return age.elapsedMs() > (isProblem ? 9000 : 4000); }
};

inline std::vector<Diagnostic> diagnosticsOf(const std::exception& error) {
  const auto* input = dynamic_cast<const InputError*>(&error);
  return input ? input->diagnostics() : std::vector<Diagnostic>{{{}, describe(error)}};
}

inline Notice noticeOf(const Diagnostic& diagnostic) {
  return {diagnostic.location.file.empty() ? diagnostic.message : diagnostic.text(), true};
}

inline Notice noticeOf(const std::exception& error) {
  return noticeOf(diagnosticsOf(error).front());
}

class Notices {
 public:
  const std::deque<Notice>& shown() const { return shown_; }

  void add(Notice notice) {
    constexpr std::size_t kMostShown = 4;
    drop(notice);
    if (shown_.size() == kMostShown) shown_.pop_front();
    shown_.push_back(std::move(notice));
  }

  void drop(const Notice& notice) {
    std::erase_if(shown_, [&](const Notice& earlier) { return earlier.text == notice.text; });
  }

  // Whatever `work` throws becomes one.
  template <typename Work>
  void attempt(Work&& work) {
    try {
      work();
    } catch (const std::exception& error) {
      add(noticeOf(error));
    }
  }

  // Returns whether there were any.
  bool dropStale() {
    return std::erase_if(shown_, [](const Notice& notice) { return notice.isStale(); }) > 0;
  }

 private:
  std::deque<Notice> shown_;
};

}  // namespace ks
