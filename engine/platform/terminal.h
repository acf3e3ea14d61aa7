// The standard streams.
#pragma once

#include <cstdio>
#include <optional>

#include "platform/file.h"

namespace ks {

inline constexpr int kStandardOutput = 1;
inline constexpr int kStandardError = 2;

bool isTerminal(int descriptor);
// Of standard output, if that is a terminal.
std::optional<int> terminalColumns();

// For one scope, all that the process writes to `stream` goes to `target`, even from inside a driver.
class Redirection {
 public:
  Redirection(std::FILE* stream, int target);
  ~Redirection() { end(); }
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;

  // Early. The original stays open.
  void end();
  const File& original() const { return original_; }

 private:
  std::FILE* stream_;
  File original_;
};

}  // namespace ks
