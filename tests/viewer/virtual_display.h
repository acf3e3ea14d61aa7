// An X server of our own for one test, so that no test ever touches the user's screen or pointer.
#pragma once

#include <csignal>
#include <cstdlib>

#include "base/text.h"
#include "support/support.h"

namespace ks::test {

class VirtualDisplay {
 public:
  // KS_TEST_DISPLAY names a display to use instead, such as one with a GPU behind it.
  VirtualDisplay() {
    const char* given = std::getenv("KS_TEST_DISPLAY");
    if (!given) {
      server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24",
                                               "-nolisten", "tcp", "-noreset"});
      while (!server_->output().ends_with('\n')) {
        if (server_->waitFor(0.01)) throw std::runtime_error("Xvfb did not start: " + server_->errors());
      }
    }
    name_ = given ? given : fmt::format(":{}", trim(server_->output()));
    setenv("DISPLAY", name_.c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
  }

  ~VirtualDisplay() {
    if (!server_) return;
    server_->signal(SIGTERM);  // so that it removes its socket
    server_->waitFor(5);
  }

  std::string variable() const { return "DISPLAY=" + name_; }

 private:
  std::optional<Process> server_;
  std::string name_;
};

}  // namespace ks::test
