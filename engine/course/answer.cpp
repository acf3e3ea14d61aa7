#include "course/answer.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "code/kernel_outline.h"

namespace ks {
namespace {

using Outline = std::vector<OutlinedKernel>;

std::string spelledOut(const OutlinedArgument& argument) {
  std::string text;
  for (const std::string& word : argument.words)
    text += (text.empty() || word == "*" ? "" : " ") + word.substr(word.starts_with("__") ? 2 : 0);
  return text + " " + argument.name;
}

std::string signatureOf(const OutlinedKernel& kernel) {
  std::vector<std::string> arguments(kernel.arguments.size());
  std::ranges::transform(kernel.arguments, arguments.begin(), spelledOut);
  return fmt::format("kernel void {}({})", kernel.name, join(arguments, ", "));
}

// Arguments are bound by name, so their order does not matter.
std::set<std::string> argumentsOf(const OutlinedKernel& kernel) {
  std::set<std::string> arguments;
  for (OutlinedArgument argument : kernel.arguments) {
    const auto isPointer = std::ranges::count(argument.words, "*") > 0;
    std::erase_if(argument.words, [&](const std::string& word) {
      return word == "restrict" || (word == "const" && !isPointer);
    });
    arguments.insert(spelledOut(argument));
  }
  return arguments;
}

Finding compileFinding(Location where, std::string message) {
  return {Finding::Kind::Compile, {std::move(where), std::move(message)}};
}

// Compares the heads of an answer's kernels with those that were handed out.
class KernelHeads {
 public:
  KernelHeads(const Lesson& lesson, const Scene& answer)
      : answer_(answer),
        given_(outlineKernels(lesson.scene->source.text())),
        solved_(outlineKernels(lesson.solution.text)),
        written_(outlineKernels(answer.source.text())) {}

  // These are plain without a compiler.
  std::vector<Finding> renamed() const {
    std::vector<Finding> findings;
    auto stranger = written_.begin();
    for (const OutlinedKernel& kernel : given_) {
      if (!isMissing(kernel)) continue;
      stranger = std::find_if(stranger, written_.end(), [&](const OutlinedKernel& written) {
        return !findNamed(given_, written.name) && !findNamed(solved_, written.name);
      });
      if (stranger == written_.end()) break;
      findings.push_back(
          compileFinding(placeOf(*stranger),
                         fmt::format("the lesson runs a kernel named '{0}', and there is none; rename '{1}' "
                                     "back to '{0}'",
                                     kernel.name, stranger->name)));
      ++stranger;
    }
    return findings;
  }

  // For an answer that failed. A head may change freely as long as the answer is right.
  std::vector<Finding> advice(bool failedToBuild) const {
    std::vector<Finding> findings;
    for (const OutlinedKernel& kernel : given_) {
      if (isMissing(kernel) && failedToBuild) {
        findings.push_back(
            compileFinding({answer_.file().path},
                           fmt::format("the lesson needs the kernel '{}'; put it back, as '{} {{ ... }}'",
                                       kernel.name, signatureOf(kernel))));
      }
      const OutlinedKernel* written = findNamed(written_, kernel.name);
      const OutlinedKernel* solved = findNamed(solved_, kernel.name);
      // Where the solution's head differs too, changing it is the exercise.
      if (!written || !solved || argumentsOf(*solved) != argumentsOf(kernel)) continue;
      const bool onlyAdds = std::ranges::includes(argumentsOf(*written), argumentsOf(kernel));
      if (onlyAdds && !(failedToBuild && written->arguments.size() > kernel.arguments.size())) continue;
      findings.push_back(compileFinding(
          placeOf(*written),
          fmt::format("the signature of '{}' has changed; if you did not mean that, put back '{}'",
                      kernel.name, signatureOf(kernel))));
      findings.back().diagnostic.severity = Severity::Warning;
    }
    return findings;
  }

 private:
  bool isMissing(const OutlinedKernel& kernel) const {
    return findNamed(solved_, kernel.name) && !findNamed(written_, kernel.name);
  }
  Location placeOf(const OutlinedKernel& kernel) const { return answer_.source.origin(kernel.line, 0); }

  const Scene& answer_;
  Outline given_;
  Outline solved_;
  Outline written_;
};

std::vector<std::string_view> declarationLines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) line = trim(line);
  std::erase_if(lines, [](std::string_view line) {
    return !line.starts_with("//@") || line.starts_with("//@ explain");
  });
  return lines;
}

// The student has no use for a line of the lesson's file, but their copy has the same line.
void pointAtCopy(Location& where, const SourceFile& lesson, const SourceFile& copy) {
  if (where.file != lesson.path) return;
  const std::vector<std::string_view> original = split(lesson.text, '\n');
  const std::vector<std::string_view> lines = split(copy.text, '\n');
  const auto found = where.line < 1 || where.line > std::ssize(original)
                         ? lines.end()
                         : std::ranges::find(lines, original[where.line - 1]);
  where.file = copy.path;
  where.line = found == lines.end() ? 0 : static_cast<int>(found - lines.begin()) + 1;
}

void explainToStudent(Verdict& verdict, const Lesson& lesson, const Scene& answer, const KernelHeads& heads) {
  const bool failedToBuild = std::ranges::count(verdict.findings, Finding::Kind::Compile, &Finding::kind) > 0;
  for (Finding& finding : verdict.findings)
    pointAtCopy(finding.diagnostic.location, lesson.scene->file(), answer.file());
  for (Finding& finding : heads.advice(failedToBuild)) verdict.findings.push_back(std::move(finding));
  const std::vector<std::string_view> own = declarationLines(answer.file().text);
  if (own.empty() || own == declarationLines(lesson.scene->file().text)) return;
  verdict.findings.push_back({Finding::Kind::BadInput,
                              {{answer.file().path},
                               "your //@ lines differ from the lesson's, and the check goes by the lesson's",
                               Severity::Warning}});
}

}  // namespace

ScenePtr readAnswer(const Lesson& lesson, const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored))
    reject({path.string()}, "there is no answer: the file is missing. Opening lesson {} writes a fresh one",
           lesson.number);
  const SourceFile code = SourceFile::fromDisk(path.string());
  if (trim(code.text).empty()) {
    reject({path.string()},
           "the answer is empty. Write your kernels in it, or delete the file and open lesson {} again for a "
           "fresh copy",
           lesson.number);
  }
  return makeScene(code, lesson.scene->file());
}

Verdict checkAnswer(const Lesson& lesson, const fs::path& path, std::size_t device, CheckOptions options) {
  Verdict verdict{.scene = lesson.name()};
  ScenePtr answer;
  try {
    answer = readAnswer(lesson, path);
  } catch (const InputError& error) {
    for (const Diagnostic& problem : error.diagnostics())
      verdict.findings.push_back({Finding::Kind::BadInput, problem});
    return verdict;
  }
  const KernelHeads heads(lesson, *answer);
  verdict.findings = heads.renamed();
  if (!verdict.findings.empty()) return verdict;

  options.isBeingEdited = true;
  verdict = checkScene(answer, device, options);
  verdict.scene = lesson.name();
  for (const Finding& finding : verdict.findings) {
    if (finding.kind != Finding::Kind::Reference) continue;
    reject(finding.diagnostic.location, "the course is at fault, not the answer; {}",
           finding.diagnostic.message);
  }
  if (!verdict.findings.empty()) explainToStudent(verdict, lesson, *answer, heads);
  return verdict;
}

}  // namespace ks
