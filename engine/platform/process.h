// A child program. Arguments reach it as they are, through no shell. It is killed if it outlives this object.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/file.h"

namespace ks {

struct ProcessEnd {
  int code = 0;    // if it exited
  int signal = 0;  // if it was killed

  bool succeeded() const { return code == 0 && signal == 0; }
};

struct ProcessOptions {
  // Keep: its input comes from write(), and its output and errors are kept. Quiet: the same, but its output
  // is dropped. Inherit: it has our own three streams.
  enum class Streams { Keep, Quiet, Inherit };

  std::vector<std::string> environment;  // NAME=VALUE to set, or NAME to unset, on top of ours
  Streams streams = Streams::Keep;
  std::map<int, const File*> handed;  // further files, by the descriptor that the child knows them as
  bool ignoresTerminal = false;       // Ctrl-C and hang-ups do not reach it
  std::string name;                   // in lists of processes, if not its path
  fs::path folder;                    // to run in, if not ours
};

class Process {
 public:
  explicit Process(const std::vector<std::string>& arguments, const ProcessOptions& options = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // To its standard input. Returns false if it has stopped reading.
  bool write(std::string_view bytes) const;
  void closeInput() { input_ = {}; }

  // Nothing if it is still running after that long.
  std::optional<ProcessEnd> waitFor(double seconds);
  ProcessEnd wait();
  void signal(int number) const;
  // Except on Windows, it gets the time to tidy up.
  void askToEnd() const;
  // Waits until it is gone.
  void kill();

  // What it has written so far, up to a few megabytes.
  std::string output() const;
  std::string errors() const;
  // Of both, however much it is.
  std::size_t bytesWritten() const;
  int id() const;

 private:
  struct Handles;

  File input_;
  // Files, not pipes, so that a talkative child never blocks.
  File output_;
  File errors_;
  std::unique_ptr<Handles> handles_;
};

}  // namespace ks
