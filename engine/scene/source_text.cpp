#include "scene/source_text.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/files.h"
#include "base/text.h"

namespace ks {
namespace {

constexpr std::size_t kDeepestInclude = 32;
constexpr std::size_t kMostIncludes = 10000;
constexpr std::size_t kExpandedLimit = 2 * kSceneFileLimit;
constexpr std::string_view kIncludeFolder = "kernels/include/";

// What follows "#name" on the line, if the line is that directive.
std::optional<std::string_view> directive(std::string_view line, std::string_view name) {
  line = trim(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = trim(line.substr(1));
  if (!line.starts_with(name)) return std::nullopt;
  return trim(line.substr(name.size()));
}

bool endsInsideBlockComment(std::string_view line, bool inside) {
  bool inString = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view pair = line.substr(i, 2);
    if (!inside && line[i] == '"') inString = !inString;
    if (inString && line[i] == '\\') ++i;
    if (inString) continue;
    if (!inside && pair == "//") break;
    if (pair == (inside ? "*/" : "/*")) {
      inside = !inside;
      ++i;
    }
  }
  return inside;
}

SourceFile findInclude(std::string_view operand, const SourceFile& from, const Location& where) {
  const std::size_t close = operand.find(operand.starts_with('<') ? '>' : '"', 1);
  if (close == std::string_view::npos || (operand[0] != '"' && operand[0] != '<')) {
    reject(where, "expected a file name in quotes after #include");
  }
  const std::string name(operand.substr(1, close - 1));
  const std::string beside = (fs::path(from.path).parent_path() / name).lexically_normal().string();
  if (from.embedded && findEmbedded(beside)) return SourceFile::fromEmbedded(beside);
  if (!from.embedded && isFile(beside)) return SourceFile::fromDisk(beside);
  if (const std::string shipped = std::string(kIncludeFolder) + name; findEmbedded(shipped))
    return SourceFile::fromEmbedded(shipped);

  std::vector<std::string> shippedNames;
  for (const EmbeddedFile& file : listEmbedded(kIncludeFolder))
    shippedNames.emplace_back(file.path.substr(kIncludeFolder.size()));
  reject(where, "cannot find '{}' beside this file or among the shipped includes{}", excerpt(name),
         suggestNearest(name, shippedNames));
}

// Calls visit(line, its number, whether it starts outside a comment, whether it ends inside one).
template <typename Visit>
void forEachSourceLine(std::string_view text, Visit visit) {
  bool inComment = false;
  int number = 0;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    const bool isCode = !std::exchange(inComment, endsInsideBlockComment(line, inComment));
    visit(line, ++number, isCode, inComment);
    start += line.size() + 1;
  }
}

// `chain` is the files that are being included, outermost first.
SourceFile followInclude(std::string_view operand, const SourceFile& from, int line,
                         const std::vector<std::string>& chain) {
  const Location where{from.path, line, 1};
  SourceFile included = findInclude(operand, from, where);
  if (std::ranges::count(chain, included.path) > 0)
    reject(where, "the includes form a cycle: {} -> {}", join(chain, " -> "), included.path);
  if (chain.size() > kDeepestInclude)
    reject(where, "includes nest deeper than the limit of {}", kDeepestInclude);
  return included;
}

[[noreturn]] void rejectExpandedSize(const std::string& file) {
  reject({file}, "with its includes the scene is larger than the limit of {}", formatBytes(kExpandedLimit));
}

// Adds up what pasting would cost, so that too much is refused before any of it is paid.
class IncludeTally {
 public:
  void add(const SourceFile& file) {
    chain_.push_back(file.path);
    if ((bytes_ += file.text.size()) > kExpandedLimit) rejectExpandedSize(chain_.front());
    if (includes_++ > kMostIncludes)
      reject({chain_.front()}, "the scene includes files more often than the limit of {} times",
             kMostIncludes);
    forEachSourceLine(file.text, [&](std::string_view line, int number, bool isCode, bool /*inComment*/) {
      if (const auto operand = directive(line, "include"); operand && isCode)
        add(followInclude(*operand, file, number, chain_));
    });
    chain_.pop_back();
  }

 private:
  std::vector<std::string> chain_;
  std::size_t bytes_ = 0;
  std::size_t includes_ = 0;
};

std::size_t findWholeWord(std::string_view text, std::string_view word, std::size_t from) {
  for (; (from = text.find(word, from)) != std::string_view::npos; ++from) {
    const std::size_t end = from + word.size();
    if ((from == 0 || !isNameCharacter(text[from - 1])) &&
        (end == text.size() || !isNameCharacter(text[end])))
      break;
  }
  return from;
}

}  // namespace

SourceFile SourceFile::fromDisk(const std::string& path) {
  std::string text = readTextFile(path, kSceneFileLimit);
  if (text.find('\0') != std::string::npos) reject({path}, "this is not a text file");
  return {path, std::move(text)};
}

SourceFile SourceFile::fromEmbedded(const std::string& path) {
  return {path, std::string(findEmbedded(path).value()), true};
}

SourceText::SourceText(const SourceFile& main, const std::vector<SourceFile>& preludes) : files_{main} {
  IncludeTally().add(main);
  std::vector<std::string> chain;
  for (const SourceFile& prelude : preludes) paste(prelude, chain);
  paste(main, chain);
}

void SourceText::paste(const SourceFile& file, std::vector<std::string>& chain) {
  const int index =
      static_cast<int>(std::ranges::find(files_, file.path, &SourceFile::path) - files_.begin());
  if (index == std::ssize(files_)) files_.push_back(file);
  chain.push_back(file.path);
  bool guarded = false;
  Origin here{index, 0};
  forEachSourceLine(file.text, [&](std::string_view line, int number, bool isCode, bool inComment) {
    here.line = number;
    if (const auto operand = directive(line, "include"); operand && isCode) {
      paste(followInclude(*operand, file, number, chain), chain);
      if (inComment) append("/*", here);
    } else if (isCode && !guarded && directive(line, "pragma") == "once") {
      // The compiler sees one file, so the pragma becomes a guard.
      guarded = true;
      append(fmt::format("#ifndef KS_ONCE_{}", index), here);
      append(fmt::format("#define KS_ONCE_{}", index), here);
    } else {
      append(line, here);
    }
  });
  if (guarded) append("#endif", here);
  chain.pop_back();
}

void SourceText::append(std::string_view line, Origin origin) {
  text_.append(line).append("\n");
  origins_.push_back(origin);
  if (text_.size() > kExpandedLimit) rejectExpandedSize(files_.front().path);
}

Location SourceText::origin(int line, int column) const {
  if (line < 1) return {files_.front().path};
  const Origin& found = origins_[std::min<std::size_t>(line, origins_.size()) - 1];
  return {files_[found.file].path, found.line, column};
}

Location SourceText::locate(std::string_view kernel, std::string_view word) const {
  const std::string_view text = text_;
  std::size_t at = 0;
  while ((at = findWholeWord(text, kernel, at)) != std::string_view::npos &&
         !trim(text.substr(0, at)).ends_with("void"))
    ++at;
  at = findWholeWord(text, word, at);
  if (at == std::string_view::npos) return {files_.front().path};
  const std::string_view before = text.substr(0, at);
  return origin(static_cast<int>(std::ranges::count(before, '\n')) + 1,
                static_cast<int>(at - before.rfind('\n')));
}

}  // namespace ks
