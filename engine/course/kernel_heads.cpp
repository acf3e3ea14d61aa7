#include "course/kernel_heads.h"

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

class KernelHeads {
 public:
  KernelHeads(const Lesson& lesson, const Scene& answer)
      : answer_(answer),
        given_(outlineKernels(lesson.scene->source.text())),
        solved_(lesson.solution ? outlineKernels(lesson.solution->text) : given_),
        written_(outlineKernels(answer.source.text())) {}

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

}  // namespace

std::vector<Finding> findRenamedKernels(const Lesson& lesson, const Scene& answer) {
  return KernelHeads(lesson, answer).renamed();
}

std::vector<Finding> adviseOnKernelHeads(const Lesson& lesson, const Scene& answer, bool failedToBuild) {
  return KernelHeads(lesson, answer).advice(failedToBuild);
}

}  // namespace ks
