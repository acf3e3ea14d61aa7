#include "check/noise_case.h"

#include <algorithm>
#include <random>

#include "base/text.h"
#include "check/buffer_checks.h"
#include "check/job.h"

namespace ks {
namespace {

bool isAgainstLine(const BufferCheck& line) {
  return line.kind == BufferCheck::Kind::AgainstScene || line.kind == BufferCheck::Kind::AgainstBuffer;
}

// Whether the run has that buffer, and it held just `contents` whenever it was looked at.
bool keeps(const RunResult& results, const std::string& name, const HostArray& contents) {
  return std::ranges::all_of(results.buffers, [&](const auto& stop) {
    const auto found = stop.second.find(name);
    return found != stop.second.end() && found->second.type.isStoredLike(contents.type) &&
           found->second.bytes == contents.bytes;
  });
}

// Floats lie between 0 and 1, where roots and logarithms are defined. Integers are small, to do as indices.
HostArray noiseFor(const TestCase& run, const std::string& name) {
  const BufferLayout& layout = run.configuration.layouts.at(name);
  std::vector<std::uint32_t> key(name.begin(), name.end());
  key.push_back(run.configuration.controls.seed);
  std::seed_seq seeds(key.begin(), key.end());
  std::mt19937 random(seeds);
  HostArray noise = HostArray::zeros(layout.type, layout.shape);
  for (std::size_t i = 0, end = noise.scalarCount(); i < end; ++i) {
    const double uniform = (static_cast<double>(random() >> 9) + 0.5) * 0x1p-23;
    // A lone integer is not left at zero.
    const int least = end == 1 ? 1 : 0;
    noise.setScalar(i, ElementType{noise.locate(i).scalar}.isFloating()
                           ? uniform
                           : std::max(least, static_cast<int>(4 * uniform)));
  }
  return noise;
}

class NoiseCase {
 public:
  NoiseCase(const TestCase& run, std::size_t device, const CheckOptions& options)
      : run_(run), scene_(run.configuration.controls.scene), device_(device), options_(options) {}

  // `zeroRuns` are the scene's and the references', as they ran with no noise.
  void findInputs(const std::vector<const RunResult*>& zeroRuns) {
    const auto inAny = [&](const auto& holds) { return std::ranges::any_of(zeroRuns, holds); };
    const std::vector<BufferCheck>& lines = scene_->spec.checks.buffers;
    for (const BufferSpec& buffer : scene_->spec.buffers) {
      const std::string& name = buffer.name;
      const bool mayBeWritten = inAny([&](const RunResult* run) { return run->writers.contains(name); });
      const bool isResult = std::ranges::any_of(lines, [&](const BufferCheck& line) {
        return isAgainstLine(line) && mayBeWritten && (line.buffer == name || line.expected == name);
      });
      if (isResult || buffer.source || buffer.clear == Clear::EachFrame || run_.loaded.contains(name))
        continue;
      // One that no kernel takes stands for zero, as in `check error against=nothing`.
      if (!inAny([&](const RunResult* run) { return run->bound.contains(name); })) continue;
      const BufferLayout& layout = run_.configuration.layouts.at(name);
      const HostArray zeros = HostArray::zeros(layout.type, layout.shape);
      if (inAny([&](const RunResult* run) { return !keeps(*run, name, zeros); })) continue;
      inputs_[name] = noiseFor(run_, name);
      if (mayBeWritten) writable_.insert(name);
    }
  }

  void judge(Verdict& verdict) {
    std::string refused;
    while (!inputs_.empty()) {
      if (!runAll()) {
        refused = inputNames();
        dropTheLikeliestCause();
      } else if (!dropWrittenInputs()) {
        return judgeLines(verdict);
      }
    }
    if (!refused.empty())
      verdict.verified.push_back(fmt::format("only with zeros in {}: it does not run on noise", refused));
  }

 private:
  std::string inputNames() const {
    std::vector<std::string> names;
    for (const auto& entry : inputs_) names.push_back(fmt::format("'{}'", entry.first));
    return join(names, ", ");
  }

  // Returns false if the kernels cannot take such inputs, which is no fault of theirs: they may rely on
  // offsets that rise, say. A NaN is left for the comparison.
  bool runAll() {
    std::set<int> stops{0};
    for (const BufferCheck& line : scene_->spec.checks.buffers) {
      if (isAgainstLine(line)) stops.insert(frameOf(line, options_));
    }
    Job job{scene_, device_, options_.seconds, options_.isBeingEdited};
    RunSpec& spec = job.runs.emplace_back(run_.spec(stops));
    spec.purpose = RunSpec::Purpose::Inspect;
    spec.inputs = inputs_;
    JobResult result = runJob(job, options_);
    const auto isNan = [](const Finding& finding) { return finding.kind == Finding::Kind::NotANumber; };
    if (result.results.empty() || !std::ranges::all_of(result.findings, isNan)) return false;
    own_ = std::move(result.results[0]);

    references_ = planReferences(scene_, {run_}, device_, options_);
    std::erase_if(references_, [](const Reference& reference) { return reference.lines[0]->isMeasured(); });
    for (Reference& reference : references_) {
      RunSpec& theirs = reference.job.runs.at(0);
      theirs.inputs = inputs_;
      if (reference.startFrame) theirs.start = own_.buffers.at(0);
      reference.result = runJob(reference.job, options_);
      if (!reference.result.findings.empty()) return false;
    }
    return true;
  }

  // Scratch memory that must start at zero, then indices, then the rest.
  void dropTheLikeliestCause() {
    if (std::erase_if(inputs_, [&](const auto& input) { return writable_.contains(input.first); }) > 0)
      return;
    if (std::erase_if(inputs_, [](const auto& input) { return !input.second.type.isFloating(); }) > 0) return;
    inputs_.clear();
  }

  // Many a kernel leaves `const` off its inputs, so only a run tells them from outputs that came to zero.
  bool dropWrittenInputs() {
    return std::erase_if(inputs_, [&](const auto& input) {
             const auto changes = [&](const RunResult& run) {
               return !keeps(run, input.first, input.second);
             };
             return changes(own_) || std::ranges::any_of(references_, [&](const Reference& reference) {
                      return changes(reference.result.results.at(0));
                    });
           }) > 0;
  }

  void judgeLines(Verdict& verdict) {
    TestCase noisy = run_;
    noisy.description += ", and noise in " + inputNames();
    const auto judgeOne = [&](const BufferCheck& line, const RunResult* reference) {
      if (const auto finding = judgeLine(line, frameOf(line, options_), own_, reference, options_)) {
        verdict.findings.push_back(noisy.stamp(*finding));
        std::erase(verdict.verified, describeLine(line));
      }
    };
    for (const BufferCheck& line : scene_->spec.checks.buffers) {
      if (line.kind == BufferCheck::Kind::AgainstBuffer) judgeOne(line, nullptr);
    }
    for (const Reference& reference : references_) {
      for (const BufferCheck* line : reference.lines) judgeOne(*line, &reference.result.results.at(0));
    }
    if (verdict.findings.empty()) verdict.verified.push_back("matches with noise in " + inputNames());
  }

  const TestCase& run_;
  ScenePtr scene_;
  std::size_t device_;
  const CheckOptions& options_;
  Buffers inputs_;
  std::set<std::string> writable_;
  RunResult own_;
  std::vector<Reference> references_;
};

}  // namespace

void checkOnNoise(const std::vector<TestCase>& runs, const std::vector<RunResult>& own,
                  const std::vector<Reference>& references, std::size_t device, CheckOptions options,
                  Verdict& verdict) {
  int horizon = -1;
  for (const BufferCheck& line : runs.at(0).configuration.spec().checks.buffers) {
    if (isAgainstLine(line)) horizon = std::max(horizon, line.frames);
  }
  if (horizon < 0) return;
  if (options.frames > horizon) options.frames.reset();

  const auto largest = std::ranges::max_element(runs, {}, &TestCase::bytes) - runs.begin();
  std::vector<const RunResult*> zeroRuns{&own.at(largest)};
  for (const Reference& reference : references) {
    if (!reference.lines[0]->isMeasured()) zeroRuns.push_back(&reference.result.results.at(largest));
  }
  NoiseCase noise(runs[largest], device, options);
  noise.findInputs(zeroRuns);
  noise.judge(verdict);
}

}  // namespace ks
