// A child program. Arguments reach it as they are, through no shell. It is killed if it outlives this object.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace ks {

struct ProcessEnd {
  int code = 0;    // if it exited
  int signal = 0;  // if it was killed

  bool succeeded() const { return code == 0 && signal == 0; }
};

class Process {
 public:
  // `environment` holds NAME=VALUE to set, or NAME to unset, on top of ours.
  explicit Process(const std::vector<std::string>& arguments,
                   const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // To its standard input. Returns false if it has stopped reading.
  bool write(std::string_view bytes) const;
  void closeInput();

  // Nothing if it is still running after that long.
  std::optional<ProcessEnd> waitFor(double seconds);
  ProcessEnd wait();
  void signal(int number) const;

  // What it has written so far, up to a few megabytes.
  std::string output() const;
  std::string errors() const;
  pid_t id() const { return id_; }

 private:
  void reap(int flags);
  void closeAll();

  pid_t id_ = 0;
  int input_ = -1;
  // Files, not pipes, so that a talkative child never blocks.
  std::FILE* output_ = std::tmpfile();
  std::FILE* errors_ = std::tmpfile();
  std::optional<ProcessEnd> end_;
};

bool isOnPath(const std::string& program);
fs::path thisExecutable();

// The word as a POSIX shell must see it.
std::string shellQuoted(std::string_view word);

}  // namespace ks
