#include "course/answer.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "check/baseline.h"
#include "course/host_check.h"
#include "course/kernel_heads.h"

namespace ks {
namespace {

std::vector<std::string_view> declarationLines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) line = trim(line);
  std::erase_if(lines, [](std::string_view line) {
    return !line.starts_with("//@") || line.starts_with("//@ explain") || line.starts_with("//@ check");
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

void explainToStudent(Verdict& verdict, const Lesson& lesson, const Scene& answer) {
  const bool failedToBuild = std::ranges::count(verdict.findings, Finding::Kind::Compile, &Finding::kind) > 0;
  for (Finding& finding : verdict.findings)
    pointAtCopy(finding.diagnostic.location, lesson.scene->file(), answer.file());
  for (Finding& finding : adviseOnKernelHeads(lesson, answer, failedToBuild))
    verdict.findings.push_back(std::move(finding));
  const std::vector<std::string_view> own = declarationLines(answer.file().text);
  if (own.empty() || own == declarationLines(lesson.scene->file().text)) return;
  verdict.findings.push_back({Finding::Kind::BadInput,
                              {{answer.file().path},
                               "your //@ lines differ from the lesson's, and the check goes by the lesson's",
                               Severity::Warning}});
}

// The plain version that an answer is compared with, or timed against, is never the student's own.
void compareWithSolution(const Lesson& lesson, CheckSpec& checks) {
  const auto redirect = [&](BufferCheck& line) {
    if (line.kind == BufferCheck::Kind::AgainstScene && line.file.empty())
      line.file = fmt::format("{}/{}", kSolutionsFolder, fs::path(lesson.solution->path).filename().string());
  };
  std::ranges::for_each(checks.buffers, redirect);
  if (checks.speed) redirect(*checks.speed);
}

// A baseline holds a buffer once, so one that the lesson looks at in several frames needs as many.
std::vector<std::vector<BufferCheck>> recordedLines(const Lesson& lesson) {
  std::vector<std::vector<BufferCheck>> baselines(1);
  std::map<std::string, std::size_t> looks;
  for (BufferCheck line : lesson.scene->spec.checks.buffers) {
    if (!needsSolution(line)) continue;
    if (line.isMeasured())
      reject(line.location, "students need the file that 'by=' names, so move it out of {}/",
             kSolutionsFolder);
    line.kind = BufferCheck::Kind::Repeats;
    line.file.clear();
    const std::size_t look = looks[line.buffer]++;
    baselines.resize(std::max(baselines.size(), look + 1));
    baselines[look].push_back(std::move(line));
  }
  return baselines;
}

// Checks the scene, and calls `use(folder, result)` with the buffers of each baseline in place of the
// solution's.
Verdict checkWithoutSolution(const Lesson& lesson, Scene scene, const fs::path& expected, std::size_t device,
                             const CheckOptions& options,
                             const std::function<void(const fs::path&, CheckResult&)>& use) {
  CheckSpec& checks = scene.spec.checks;
  std::erase_if(checks.buffers, needsSolution);
  checks.speed.reset();
  checks.speedRange.reset();
  Verdict verdict;
  int number = 0;
  for (const std::vector<BufferCheck>& lines : recordedLines(lesson)) {
    checks.buffers.insert(checks.buffers.end(), lines.begin(), lines.end());
    CheckResult result = runSceneCheck(std::make_shared<const Scene>(scene), device, options);
    result.verdict.scene = lesson.name();
    std::erase_if(result.checkedBuffers, [&](const CheckedBuffer& kept) {
      return std::ranges::count(lines, kept.buffer, &BufferCheck::buffer) == 0;
    });
    ++number;
    if (!result.checkedBuffers.empty()) {
      // A wrong value matters more than its cost.
      std::vector<Finding> costs = std::exchange(result.verdict.findings, {});
      use(number == 1 ? expected : expected / std::to_string(number), result);
      if (result.verdict.findings.empty()) result.verdict.findings = std::move(costs);
    }
    verdict = std::move(result.verdict);
    if (verdict.status() != Verdict::Status::Passed) break;
  }
  return verdict;
}

Verdict checkKernels(const Lesson& lesson, const Scene& answer, std::size_t device,
                     const CheckOptions& options) {
  Verdict verdict{.findings = findRenamedKernels(lesson, answer)};
  if (!verdict.findings.empty()) return verdict;
  Scene scene = answer;
  std::vector<CheckCase>& cases = scene.spec.checks.cases;
  if (cases.empty() && !lesson.hiddenCases.empty()) cases.emplace_back();
  cases.insert(cases.end(), lesson.hiddenCases.begin(), lesson.hiddenCases.end());
  if (lesson.solution) compareWithSolution(lesson, scene.spec.checks);
  verdict = lesson.solution
                ? checkScene(std::make_shared<const Scene>(scene), device, options)
                : checkWithoutSolution(lesson, scene, lesson.folder() / kExpectedFolder, device, options,
                                       [](const fs::path& folder, CheckResult& result) {
                                         compareWithBaseline(folder, result, BaselineOf::Solution);
                                       });
  if (!lesson.hiddenCases.empty()) verdict.printed.clear();  // it could give them away
  for (const Finding& finding : verdict.findings) {
    if (finding.kind != Finding::Kind::Reference && finding.kind != Finding::Kind::Baseline) continue;
    reject(finding.diagnostic.location, "the course is at fault, not the answer; {}",
           finding.diagnostic.message);
  }
  if (!verdict.findings.empty()) explainToStudent(verdict, lesson, answer);
  return verdict;
}

}  // namespace

Verdict checkAnswer(const Lesson& lesson, const AnswerSource& answer, std::size_t device,
                    CheckOptions options) {
  options.isBeingEdited = options.valuesSuffice = options.keepsPrinted = true;
  Verdict verdict;
  ScenePtr scene;
  std::vector<SourceFile> program;
  try {
    if (lesson.scene)
      scene = readAnswerScene(lesson, answer);
    else
      program = readAnswerFiles(lesson, answer);
  } catch (const InputError& error) {
    for (const Diagnostic& problem : error.diagnostics())
      verdict.findings.push_back({Finding::Kind::BadInput, problem});
  }
  if (scene) verdict = checkKernels(lesson, *scene, device, options);
  if (!program.empty()) verdict = checkHostProgram(lesson, program, device, options);
  verdict.scene = lesson.name();
  return verdict;
}

Verdict recordSolution(const Lesson& lesson, const fs::path& folder, std::size_t device,
                       CheckOptions options) {
  const AnswerSource solution = answerOnDisk(lesson.solution.value().path);
  if (!lesson.scene) return checkAnswer(lesson, solution, device, options);
  options.isBeingEdited = options.valuesSuffice = true;
  return checkWithoutSolution(lesson, *readAnswerScene(lesson, solution), folder, device, options,
                              recordBaseline);
}

}  // namespace ks
