#include "check/scene_check.h"

#include <algorithm>
#include <future>
#include <thread>

#include "base/text.h"
#include "check/buffer_checks.h"
#include "check/job.h"
#include "check/lockstep.h"
#include "check/noise_case.h"
#include "check/oclgrind/installation.h"
#include "check/scope/cost_check.h"
#include "check/speed_ratio.h"
#include "check/variation.h"
#include "runtime/device_fit.h"
#include "scene/builtins.h"

namespace ks {
namespace {

// Between devices, whose sines and square roots differ in their last bits.
constexpr double kToleranceBetweenDevices = 1e-3;

// A check holds several copies of every buffer.
constexpr double kMostBytesChecked = 512 << 20;

class SceneCheck {
 public:
  SceneCheck(const ScenePtr& scene, const CheckOptions& options, CheckResult& result)
      : scene_(scene),
        checks_(scene->spec.checks),
        options_(options),
        result_(result),
        runs_(result.runs),
        verdict_(result.verdict) {
    options_.stop = abandon_.get_token();
  }
  ~SceneCheck() { abandon_.request_stop(); }

  void abandon() { abandon_.request_stop(); }

  void run() {
    const Device& device = allDevices().at(result_.device);
    verdict_.skipReason = missingFeature(scene_->spec, device);
    if (!verdict_.skipReason.empty()) {
      verdict_.skipReason = fmt::format("it cannot run on {}: {}", device.name, verdict_.skipReason);
      return;
    }
    runs_ =
        planTestCases(scene_, options_, CaseBudget::ForDevice, measurerInWorker(result_.device, options_));
    for (const TestCase& run : runs_) {
      requireMemory(run.configuration, device);
      if (run.bytes() <= kMostBytesChecked) continue;
      reject({},
             "the buffers take {}, past a check's limit of {}; make them smaller with 'check with' or --set",
             formatBytes(run.bytes()), formatBytes(kMostBytesChecked));
    }
    references_ = planReferences(scene_, runs_, result_.device, options_);
    coming_.resize(references_.size());
    for (std::size_t i = 0; i < references_.size(); ++i) {
      if (references_[i].changesNothing) {
        verdict_.skipReason =
            fmt::format("the check at line {} changes no setting, so it compares the scene with itself",
                        references_[i].lines[0]->location.line);
      }
      // All that does not depend on the scene's own run goes on beside it.
      if (!references_[i].startFrame) start(i);
    }
    // Oclgrind would take a core from the kernels that are timed.
    const auto beside = checks_.speedRange ? std::launch::deferred : std::launch::async;
    if (checks_.races) races_ = std::async(beside, [this] { return sanitizeScene(scene_, options_); });
    if (!checks_.costs.empty()) costs_ = std::async(beside, [this] { return checkCosts(scene_, options_); });

    runOwnJob();
    const bool ranToTheEnd = std::ranges::none_of(verdict_.findings, [](const Finding& finding) {
      return finding.kind == Finding::Kind::Compile || finding.kind == Finding::Kind::Timeout;
    });
    if (!ranToTheEnd) return;
    if (!own_.results.empty()) judgeLines();
    if (verdict_.findings.empty())
      checkOnNoise(runs_, own_.results, references_, result_.device, options_, verdict_);
    if (races_.valid()) addRaces(races_.get());
    if (verdict_.findings.empty()) keepBuffers();
    if (costs_.valid() && verdict_.findings.empty()) addFirst(costs_.get(), options_.valuesSuffice);
    if (checks_.speedRange && options_.measuresSpeed && verdict_.findings.empty())
      judgeSpeed(*checks_.speedRange);
  }

 private:
  int frameOf(const BufferCheck& line) const { return ks::frameOf(line, options_); }

  std::set<int> stops() const {
    std::set<int> frames{frameOf({})};
    for (const BufferCheck& line : checks_.buffers) {
      frames.insert(frameOf(line));
      if (line.kind == BufferCheck::Kind::Conserved) frames.insert(1);
    }
    for (const Reference& reference : references_) {
      if (reference.startFrame) frames.insert(*reference.startFrame);
    }
    return frames;
  }

  Job newJob(const ScenePtr& scene) const { return {scene, result_.device, options_.seconds}; }

  void start(std::size_t reference) {
    const Job& job = references_[reference].job;
    // The scene's own program is compiled once, so a run of it with other settings waits its turn.
    const auto policy = job.scene == scene_ ? std::launch::deferred : std::launch::async;
    coming_[reference] = std::async(policy, [this, &job, reference] {
      CheckOptions options = options_;
      options.spare.reset();  // it is for the code that is new
      const bool isAlwaysTheSame = job.scene != scene_ && !references_[reference].startFrame;
      return options.references && isAlwaysTheSame
                 ? options.references->run(*references_[reference].lines[0], job, options)
                 : runJob(job, options);
    });
  }

  void runOwnJob() {
    Job job = newJob(scene_);
    const std::set<int> frames = stops();
    for (const TestCase& run : runs_) {
      job.runs.emplace_back(run.spec(frames)).purpose = RunSpec::Purpose::Inspect;
    }
    std::optional<SpeedRatio> speed;
    if (checks_.speed && options_.measuresSpeed) speed.emplace(job, options_);
    job.compilesQuickly = options_.isBeingEdited && !speed;
    WorkerOptions worker;
    if (options_.keepsPrinted) worker.streams = ProcessOptions::Streams::Keep;
    own_ = runJob(job, options_, worker);
    if (options_.keepsPrinted) verdict_.printed = firstLinesOf(own_.printed);
    if (speed) verdict_.speedRatio = speed->from(own_);
    // A timed run that is too slow to finish has no ratio.
    if (own_.failedRun >= runs_.size() && own_.results.size() >= runs_.size()) own_.findings.clear();
    own_.results.resize(std::min(own_.results.size(), runs_.size()));

    for (const Finding& finding : own_.findings)
      verdict_.findings.push_back(runs_[std::min(own_.failedRun, runs_.size() - 1)].stamp(finding));
    if (!own_.results.empty()) verdict_.picture = own_.results.front().picture;
    for (const RunResult& run : own_.results) {
      if (!run.whyNoPicture.empty()) result_.whyNoPicture = run.whyNoPicture;
    }
    if (!verdict_.findings.empty()) return;
    verdict_.verified.push_back(
        fmt::format("compiles, yields no NaN, stays inside its buffers and repeats, in {} {}", runs_.size(),
                    runs_.size() == 1 ? "run" : "runs"));
  }

  void judgeLines() {
    for (std::size_t r = 0; r < references_.size(); ++r) {
      Reference& reference = references_[r];
      if (!reference.startFrame) continue;
      reference.job.runs.resize(own_.results.size());
      for (std::size_t i = 0; i < own_.results.size(); ++i)
        reference.job.runs[i].start = own_.results[i].buffers.at(*reference.startFrame);
      start(r);
    }
    for (const BufferCheck& line : checks_.buffers) {
      const bool needsReference = line.isMeasured() || line.kind == BufferCheck::Kind::AgainstScene;
      if (!needsReference && line.kind != BufferCheck::Kind::Repeats) judge({&line}, nullptr);
    }
    for (std::size_t r = 0; r < references_.size(); ++r) {
      Reference& reference = references_[r];
      reference.result = coming_[r].get();
      for (Finding finding : reference.result.findings) {
        finding.diagnostic.message.insert(0, "the reference fails: ");
        verdict_.findings.push_back(
            runs_[std::min(reference.result.failedRun, runs_.size() - 1)].stamp(finding));
        // One that runs our code, or starts from our buffers, may have been led astray.
        if (reference.job.scene != scene_ && !reference.startFrame)
          verdict_.findings.back().kind = Finding::Kind::Reference;
      }
      if (reference.result.findings.empty()) judge(reference.lines, &reference);
    }
  }

  // One failing run says enough about a line.
  void judge(std::vector<const BufferCheck*> lines, const Reference* reference) {
    const auto needsPicture = [](const BufferCheck* line) {
      return line->buffer == kScreen || line->expected == kScreen;
    };
    if (!result_.whyNoPicture.empty() && std::erase_if(lines, needsPicture) > 0)
      verdict_.skipReason = result_.whyNoPicture;
    std::map<const BufferCheck*, Finding> failed;
    std::set<const BufferCheck*> parted;
    for (std::size_t i = 0; i < own_.results.size(); ++i) {
      std::map<int, std::optional<Lockstep>> locksteps;  // by the frame that they start from
      for (const BufferCheck* line : lines) {
        if (failed.contains(line)) continue;
        auto finding = judgeLine(*line, frameOf(*line), own_.results[i],
                                 reference ? &reference->result.results[i] : nullptr, options_);
        // A line's tolerance holds up to its own frame. Further on, rounding may have grown past it.
        if (finding && reference && !line->isMeasured() && frameOf(*line) > line->frames) {
          const auto [known, isNew] = locksteps.try_emplace(line->frames);
          if (isNew) known->second = runBeside(*reference, i, *line);
          if (known->second) finding = judgeSteps(*line, *known->second);
          parted.insert(line);
        }
        if (finding) failed.emplace(line, runs_[i].stamp(*finding));
      }
    }
    for (const BufferCheck* line : lines) {
      if (failed.contains(line))
        verdict_.findings.push_back(failed.at(line));
      else if (own_.findings.empty() && std::ranges::count(verdict_.verified, describeLine(*line)) == 0)
        verdict_.verified.push_back(describeLine(*line) +
                                    (parted.contains(line) ? ", a frame at a time" : ""));
    }
  }

  std::optional<Lockstep> runBeside(const Reference& reference, std::size_t run,
                                    const BufferCheck& line) const {
    Job own = newJob(scene_);
    own.runs = {runs_[run].spec({0})};
    Job theirs = reference.job;
    theirs.runs = {reference.job.runs[run]};
    return runInLockstep(own, theirs, line.frames, frameOf(line), runs_[run].bytes(), options_);
  }

  std::optional<Finding> judgeSteps(const BufferCheck& line, const Lockstep& both) const {
    for (const int frame : both.frames) {
      if (const auto finding = judgeLine(line, frame, both.leader, &both.follower, options_))
        return both.explain(*finding, frame);
    }
    return std::nullopt;
  }

  // First, since they are the cause of whatever else went wrong.
  void addRaces(const Verdict& races) {
    // After a divergent barrier a device may do anything, and what it did only misleads.
    if (std::ranges::count(races.findings, Finding::Kind::DivergentBarrier, &Finding::kind) > 0)
      verdict_.findings.clear();
    addFirst(races, options_.valuesSuffice && (checks_.racesAreOptional || workerOnOclgrind()));
  }

  void addFirst(const Verdict& part, bool mayLackTool) {
    verdict_.findings.insert(verdict_.findings.begin(), part.findings.begin(), part.findings.end());
    verdict_.verified.insert(verdict_.verified.end(), part.verified.begin(), part.verified.end());
    if (mayLackTool && !part.unchecked.empty())
      verdict_.unchecked = part.unchecked;
    else if (!part.skipReason.empty())
      verdict_.skipReason = part.skipReason;
  }

  void judgeSpeed(Range allowed) {
    if (!verdict_.speedRatio) {
      verdict_.skipReason = "it could not be timed beside its plain version";
    } else if (*verdict_.speedRatio < allowed.low || *verdict_.speedRatio > allowed.high) {
      verdict_.findings.push_back(
          {Finding::Kind::Speed,
           {checks_.speed->location,
            fmt::format("it is {:.2f} times as fast as the plain version, outside {:g}..{:g}",
                        *verdict_.speedRatio, allowed.low, allowed.high)}});
    }
  }

  // A line that only names a buffer wins over one that also compares it.
  std::map<std::string, BufferCheck> comparedBuffers() const {
    std::map<std::string, BufferCheck> compared;
    for (const BufferCheck& line : checks_.buffers) {
      if (line.kind == BufferCheck::Kind::Repeats) compared[line.buffer] = line;
      if (line.isMeasured() || !compared.try_emplace(line.buffer, line).second) continue;
      if (line.kind == BufferCheck::Kind::Conserved) compared[line.buffer].tolerance = {};
    }
    if (checks_.buffers.empty()) {
      for (const BufferSpec& buffer : scene_->spec.buffers) compared.try_emplace(buffer.name);
    }
    compared.try_emplace(kScreen);
    if (!result_.whyNoPicture.empty()) compared.erase(kScreen);
    std::erase_if(compared,
                  [&](const auto& entry) { return variationOf(checks_, entry.first) == Variation::ByRun; });
    return compared;
  }

  void keepBuffers() {
    const std::map<std::string, BufferCheck> compared = comparedBuffers();
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      for (const auto& [name, line] : compared) {
        CheckedBuffer checked =
            checkedBufferOf(own_.results[run], name, frameOf(line), line.tolerance, {scene_->file().path});
        checked.run = run;
        checked.horizon = line.frames;
        checked.variesByDevice = variationOf(checks_, name) == Variation::ByDevice;
        if (!line.tolerance.amount && checked.contents.type.isFloating())
          checked.tolerance.amount = kToleranceBetweenDevices;
        allowForChance(checked, options_);
        result_.checkedBuffers.push_back(std::move(checked));
      }
    }
  }

  ScenePtr scene_;
  const CheckSpec& checks_;
  CheckOptions options_;
  CheckResult& result_;
  std::vector<TestCase>& runs_;
  Verdict& verdict_;
  std::stop_source abandon_;
  JobResult own_;
  std::vector<Reference> references_;
  // Last, so that their threads end before the rest does.
  std::vector<std::future<JobResult>> coming_;  // of each reference
  std::future<Verdict> races_;
  std::future<Verdict> costs_;
};

}  // namespace

CheckResult runSceneCheck(const ScenePtr& scene, std::size_t device, const CheckOptions& options) {
  CheckResult result{.device = device};
  result.verdict.scene = scene->name;
  result.verdict.device = allDevices().at(device).name;
  reachVerdict(result.verdict, *scene, [&] {
    SceneCheck check(scene, options, result);
    // No stop_callback; see Worker::await.
    const std::jthread watcher([&](const std::stop_token& done) {
      while (!done.stop_requested() && !options.stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      if (options.stop.stop_requested()) check.abandon();
    });
    check.run();
  });
  return result;
}

Verdict checkScene(const ScenePtr& scene, std::size_t device, const CheckOptions& options) {
  return runSceneCheck(scene, device, options).verdict;
}

}  // namespace ks
