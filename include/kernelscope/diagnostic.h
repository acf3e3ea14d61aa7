// Complaints about what a user gave us. Each says where, what, and what to do.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace ks {

// Lines and columns count from 1. An empty file or a zero means "not known".
struct Location {
  std::string file;
  int line = 0;
  int column = 0;

  bool operator==(const Location&) const = default;
};

enum class Severity { Warning, Error };

struct Diagnostic {
  Location location;
  std::string message;
  Severity severity = Severity::Error;

  // "swirl.cl:14:52: error: ..."
  std::string text() const;
  bool operator==(const Diagnostic&) const = default;
};

// Bad input: exit code 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

// No usable device or transport: exit code 3.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void reject(const Location& where, fmt::format_string<Args...> format, Args&&... args) {
  throw InputError({Diagnostic{where, fmt::format(format, std::forward<Args>(args)...)}});
}

// Calls `work`. If that refuses its input, `amend` may add to each complaint what only the caller knows.
template <typename Work, typename Amend>
auto withContext(const Work& work, const Amend& amend) {
  try {
    return work();
  } catch (const InputError& error) {
    std::vector<Diagnostic> problems = error.diagnostics();
    for (Diagnostic& problem : problems) amend(problem);
    throw InputError(std::move(problems));
  }
}

// The same, giving `where` to the complaints that have no place.
template <typename Work>
auto placedAt(const Location& where, const Work& work) {
  return withContext(work, [&](Diagnostic& problem) {
    if (problem.location.file.empty()) problem.location = where;
  });
}

}  // namespace ks
