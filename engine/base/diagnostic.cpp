#include <kernelscope/diagnostic.h>

namespace ks {
namespace {

std::string oneALine(const std::vector<Diagnostic>& diagnostics) {
  std::string lines;
  for (const Diagnostic& diagnostic : diagnostics) lines += (lines.empty() ? "" : "\n") + diagnostic.text();
  return lines;
}

}  // namespace

std::string Diagnostic::text() const {
  std::string where = location.file.empty() ? "kernelscope" : location.file;
  if (location.line > 0) where += fmt::format(":{}", location.line);
  if (location.line > 0 && location.column > 0) where += fmt::format(":{}", location.column);
  return fmt::format("{}: {}: {}", where, severity == Severity::Error ? "error" : "warning", message);
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(oneALine(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace ks
