#include "course/answer_files.h"

#include <span>

#include "base/text.h"
#include "code/tokenizer.h"

namespace ks {
namespace {

std::optional<SourceFile> headerOfCourse(const Lesson& lesson, const fs::path& name) {
  if (lesson.file.embedded || leadsOutside(name) || !hasSuffix(name, ".h")) return std::nullopt;
  const std::string top = lowercase(name.begin()->string());
  return top == kSolutionsFolder || top == kHarnessFolder ? std::nullopt : lesson.courseFile(name.string());
}

// Each include gets a path in the answer's folder, where the worker will look for it.
FileFinder finderFor(const Lesson& lesson, const AnswerSource& answer) {
  return [&lesson, &answer, given = lesson.files()](const std::string& path,
                                                    const Location& asking) -> std::optional<SourceFile> {
    const fs::path name = fs::path(path).lexically_relative(normalPath(answer.path.parent_path() / "."));
    for (const SourceFile& file : std::span(given).subspan(1)) {
      if (nameInCourse(lesson, file) == name)
        return isShippedHeader(file) ? std::nullopt : std::optional(SourceFile{path, file.text});
      if (file.path == path) return file;  // a shader, which the declarations name
    }
    if (const std::optional<SourceFile> header = headerOfCourse(lesson, name))
      return SourceFile{path, header->text};
    const bool isAskedByAnswer = asking.file != lesson.file.path || lesson.file.path == answer.path.string();
    if (leadsOutside(name) && isAskedByAnswer && !findShippedHeader(name.filename().string())) {
      reject(asking,
             "'{}' is outside the answer's folder. An answer includes only its own files and the course's "
             "headers",
             excerpt(portablePath(name.empty() ? fs::path(path) : name)));
    }
    const std::optional<std::string> bytes = leadsOutside(name) ? std::nullopt : answer.read(name);
    return bytes ? std::optional(sourceFromBytes(path, *bytes)) : std::nullopt;
  };
}

// We paste includes in ourselves. One that is spelled so that we pass over it, the driver would follow
// anywhere.
void refuseHiddenIncludes(const SourceText& source) {
  std::string spliced;
  std::vector<int> lineNumbers{1};  // in the source, of each line that is left
  int number = 1;
  for (const std::string_view line : split(source.text(), '\n')) {
    const std::string_view code = line.substr(0, line.find_last_not_of(" \t") + 1);
    const std::size_t splice = code.ends_with('\\') ? 1 : code.ends_with("?\?/") ? 3 : 0;
    spliced.append(code.substr(0, code.size() - splice)).append(splice > 0 ? "" : "\n");
    ++number;
    if (splice == 0) lineNumbers.push_back(number);
  }
  std::string symbols;  // since the last word
  for (const Token& token : codeTokens(spliced)) {
    const bool isDirective = symbols.ends_with('#') || symbols.ends_with("%:") || symbols.ends_with("?\?=");
    if (isDirective && (token.text.starts_with("include") || token.text == "import" || token.text == "embed"))
      reject(source.origin(lineNumbers.at(token.line - 1), 1),
             "write an include plainly, as #include \"name.h\"");
    symbols = token.kind == Token::Kind::Symbol ? symbols.append(token.text) : "";
  }
}

SourceFile readMainFile(const Lesson& lesson, const AnswerSource& answer) {
  const std::string path = answer.path.string();
  const std::optional<std::string> bytes = answer.read(answer.path.filename());
  if (!bytes)
    reject({path}, "there is no answer: the file is missing. Opening lesson {} writes a fresh one",
           lesson.number);
  SourceFile code = sourceFromBytes(path, *bytes);
  if (trim(code.text).empty()) {
    reject({path},
           "the answer is empty. Write your {} in it, or delete the file and open lesson {} again for a "
           "fresh copy",
           lesson.scene ? "kernels" : "program", lesson.number);
  }
  return code;
}

}  // namespace

AnswerSource answerOnDisk(const fs::path& path) {
  return {path, [path](const fs::path& name) -> std::optional<std::string> {
            const fs::path file = path.parent_path() / name;
            if (!isFile(file)) return std::nullopt;
            return readFile(file, kSceneFileLimit);
          }};
}

ScenePtr readAnswerScene(const Lesson& lesson, const AnswerSource& answer) {
  ScenePtr scene = makeScene(readMainFile(lesson, answer), lesson.file, finderFor(lesson, answer));
  refuseHiddenIncludes(scene->source);
  return scene;
}

std::vector<SourceFile> readAnswerFiles(const Lesson& lesson, const AnswerSource& answer) {
  return lesson.scene ? readAnswerScene(lesson, answer)->source.files()
                      : withQuotedIncludes(readMainFile(lesson, answer), finderFor(lesson, answer));
}

}  // namespace ks
