// OpenCL C or GLSL with its #includes pasted in, and a map from each line back to where it came from.
// We resolve includes ourselves because -I breaks on paths with spaces, and embedded files have no path.
#pragma once

#include <kernelscope/diagnostic.h>
#include <kernelscope/scene.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

// Whether every scene finds it by name, so that a copy of a scene needs no copy of it.
bool isShippedHeader(const SourceFile& file);

// As SourceFile::fromDisk would read such a file.
SourceFile sourceFromBytes(const std::string& path, std::string_view bytes);

// Gives the file that has a path, if there is one. It may refuse, and then blames the line that asks.
using FileFinder = std::function<std::optional<SourceFile>(const std::string& path, const Location& asking)>;
std::optional<SourceFile> findOnDisk(const std::string& path, const Location& asking);
// It reads nothing from disk. `files` must outlive it.
FileFinder finderAmong(const std::vector<SourceFile>& files);

std::optional<SourceFile> findShippedHeader(const std::string& name);
// Beside the file `from`, or else among the shipped headers and shaders.
SourceFile findSourceFile(const std::string& name, const SourceFile& from, const Location& where,
                          const FileFinder& find);

// For host code, which a C compiler will read: `main`, then each file that it includes and that we can find.
std::vector<SourceFile> withQuotedIncludes(const SourceFile& main, const FileFinder& find);

class SourceText {
 public:
  // `#include "x.h"` is looked for beside the file that names it, then among the shipped headers.
  // The `preludes` stand before the main file, as if it included them.
  explicit SourceText(const SourceFile& main, const std::vector<SourceFile>& preludes = {},
                      const FileFinder& find = findOnDisk);

  const std::string& text() const { return text_; }
  // The main file, then each include once.
  const std::vector<SourceFile>& files() const { return files_; }

  // Where a line of text(), counted from 1, came from.
  Location origin(int line, int column) const;
  // Where `word` first stands as a whole word after the definition of `kernel` begins.
  Location locate(std::string_view kernel, std::string_view word) const;

 private:
  struct Origin {
    int file;
    int line;
  };

  void paste(const SourceFile& file, std::vector<std::string>& chain, const FileFinder& find);
  void append(std::string_view line, Origin origin);

  std::string text_;
  std::vector<SourceFile> files_;
  std::vector<Origin> origins_;
};

}  // namespace ks
