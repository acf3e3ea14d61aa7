#include "code/source_text.h"

#include <algorithm>
#include <array>

#include "base/embedded.h"
#include "base/text.h"
#include "code/tokenizer.h"
#include "platform/files.h"

namespace ks {
namespace {

constexpr std::size_t kDeepestInclude = 32;
constexpr std::size_t kMostIncludes = 10000;
constexpr std::size_t kExpandedLimit = 2 * kSceneFileLimit;
// Helpers for every scene, the lessons' artwork, and GLSL.
constexpr std::array<std::string_view, 3> kIncludeFolders{"kernels/include/", "kernels/lessons/include/",
                                                          "shaders/"};

// What follows "#name" on the line, if the line is that directive.
std::optional<std::string_view> directive(std::string_view line, std::string_view name) {
  line = trim(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = trim(line.substr(1));
  if (!line.starts_with(name)) return std::nullopt;
  return trim(line.substr(name.size()));
}

SourceFile findInclude(std::string_view operand, const SourceFile& from, const Location& where,
                       const FileFinder& find) {
  const std::size_t close = operand.find(operand.starts_with('<') ? '>' : '"', 1);
  if (close == std::string_view::npos || (operand[0] != '"' && operand[0] != '<')) {
    reject(where, "expected a file name in quotes after #include");
  }
  return findSourceFile(std::string(operand.substr(1, close - 1)), from, where, find);
}

// Calls visit(line, its number, whether it starts outside a comment, whether it ends inside one).
template <typename Visit>
void forEachSourceLine(std::string_view text, Visit visit) {
  bool inComment = false;
  int number = 0;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    const bool isCode = !inComment;
    if (line.find(inComment ? "*/" : "/*") != std::string_view::npos) tokenizeLine(line, inComment);
    visit(line, ++number, isCode, inComment);
    start += line.size() + 1;
  }
}

// `chain` is the files that are being included, outermost first.
SourceFile followInclude(std::string_view operand, const SourceFile& from, int line,
                         const std::vector<std::string>& chain, const FileFinder& find) {
  const Location where{from.path, line, 1};
  SourceFile included = findInclude(operand, from, where, find);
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
  void add(const SourceFile& file, const FileFinder& find) {
    chain_.push_back(file.path);
    if ((bytes_ += file.text.size()) > kExpandedLimit) rejectExpandedSize(chain_.front());
    if (includes_++ > kMostIncludes)
      reject({chain_.front()}, "the scene includes files more often than the limit of {} times",
             kMostIncludes);
    forEachSourceLine(file.text, [&](std::string_view line, int number, bool isCode, bool /*inComment*/) {
      if (const auto operand = directive(line, "include"); operand && isCode)
        add(followInclude(*operand, file, number, chain_, find), find);
    });
    chain_.pop_back();
  }

 private:
  std::vector<std::string> chain_;
  std::size_t bytes_ = 0;
  std::size_t includes_ = 0;
};

}  // namespace

SourceFile sourceFromBytes(const std::string& path, std::string_view bytes) {
  if (bytes.size() > kSceneFileLimit)
    reject({path}, "the file is larger than the limit of {}", formatBytes(kSceneFileLimit));
  std::string text = normalizeText(bytes);
  if (text.find('\0') != std::string::npos) reject({path}, "this is not a text file");
  return {path, std::move(text)};
}

std::optional<SourceFile> findOnDisk(const std::string& path, const Location& /*asking*/) {
  return isFile(path) ? std::optional(SourceFile::fromDisk(path)) : std::nullopt;
}

FileFinder finderAmong(const std::vector<SourceFile>& files) {
  return [&files](const std::string& path, const Location& /*asking*/) {
    const auto found = std::ranges::find(files, path, &SourceFile::path);
    return found == files.end() ? std::nullopt : std::optional(*found);
  };
}

std::optional<SourceFile> findShippedHeader(const std::string& name) {
  for (const std::string_view folder : kIncludeFolders) {
    if (const std::string path = std::string(folder) + name; findEmbedded(path))
      return SourceFile::fromEmbedded(path);
  }
  return std::nullopt;
}

SourceFile findSourceFile(const std::string& name, const SourceFile& from, const Location& where,
                          const FileFinder& find) {
  const std::string beside = normalPath(pathFrom(fs::path(from.path).parent_path(), name));
  if (from.embedded && findEmbedded(portablePath(beside)))
    return SourceFile::fromEmbedded(portablePath(beside));
  if (std::optional<SourceFile> found = from.embedded ? std::nullopt : find(beside, where)) return *found;
  if (std::optional<SourceFile> shipped = findShippedHeader(name)) return *shipped;

  std::vector<std::string> shippedNames;
  for (const std::string_view folder : kIncludeFolders) {
    for (const EmbeddedFile& file : listEmbedded(folder))
      shippedNames.emplace_back(file.path.substr(folder.size()));
  }
  reject(where, "cannot find '{}' beside this file or among the shipped includes{}", excerpt(name),
         suggestNearest(name, shippedNames));
}

std::vector<SourceFile> withQuotedIncludes(const SourceFile& main, const FileFinder& find) {
  std::vector<SourceFile> files{main};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const SourceFile from = files[i];
    forEachSourceLine(from.text, [&](std::string_view line, int number, bool isCode, bool /*inComment*/) {
      const auto operand = directive(line, "include");
      if (!isCode || !operand || operand->empty()) return;
      const std::string name(operand->substr(1, operand->find_first_of("\">", 1) - 1));
      // A system's header needs no path, and `find` may object to one.
      if (!operand->starts_with('"') && !leadsOutside(normalPath(name))) return;
      std::optional<SourceFile> found;
      if (!from.embedded)
        found = find(normalPath(pathFrom(fs::path(from.path).parent_path(), name)), {from.path, number, 1});
      if (!found) found = findShippedHeader(name);
      if (found && std::ranges::count(files, found->path, &SourceFile::path) == 0) files.push_back(*found);
    });
  }
  return files;
}

bool isShippedHeader(const SourceFile& file) {
  return file.embedded && std::ranges::any_of(kIncludeFolders, [&](std::string_view folder) {
           return file.path.starts_with(folder);
         });
}

SourceFile SourceFile::fromDisk(const std::string& path) {
  return sourceFromBytes(path, readFile(path, kSceneFileLimit));
}

SourceFile SourceFile::fromEmbedded(const std::string& path) {
  return {path, std::string(findEmbedded(path).value()), true};
}

SourceText::SourceText(const SourceFile& main, const std::vector<SourceFile>& preludes,
                       const FileFinder& find)
    : files_{main} {
  IncludeTally().add(main, find);
  std::vector<std::string> chain;
  for (const SourceFile& prelude : preludes) paste(prelude, chain, find);
  paste(main, chain, find);
}

void SourceText::paste(const SourceFile& file, std::vector<std::string>& chain, const FileFinder& find) {
  const int index =
      static_cast<int>(std::ranges::find(files_, file.path, &SourceFile::path) - files_.begin());
  if (index == std::ssize(files_)) files_.push_back(file);
  chain.push_back(file.path);
  bool guarded = false;
  Origin here{index, 0};
  forEachSourceLine(file.text, [&](std::string_view line, int number, bool isCode, bool inComment) {
    here.line = number;
    if (const auto operand = directive(line, "include"); operand && isCode) {
      paste(followInclude(*operand, file, number, chain, find), chain, find);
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
  std::vector<Token> tokens = codeTokens(text_);
  std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::LineEnd; });
  const auto head = std::ranges::adjacent_find(
      tokens, [&](const Token& a, const Token& b) { return a.text == "void" && b.text == kernel; });
  const auto found = std::ranges::find(head, tokens.end(), word, &Token::text);
  if (found == tokens.end()) return {files_.front().path};
  const std::string_view before(text_.data(), found->text.data());
  return origin(found->line, static_cast<int>(before.size() - before.rfind('\n')));
}

}  // namespace ks
