// The standard streams.
#pragma once

#include <cstdio>
#include <optional>

#include "platform/file.h"

namespace ks {

inline constexpr int kStandardOutput = 1;
inline constexpr int kStandardError = 2;

// The first thing that the program does. No file then takes the place of a stream that was closed, and text
// leaves as UTF-8 with plain line ends.
void prepareStandardStreams();
// Closes a console that was opened only for us, as by a double click.
void leaveOwnConsole();
// Whether a terminal or console belongs to this process, wherever its streams go.
bool hasConsole();
// Whether nobody would see what is written to standard error, as after a double click.
bool errorsGoUnseen();
// Shows a message until the user dismisses it, on a system that has dialogs of its own.
void showErrorDialog(const std::string& message);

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
