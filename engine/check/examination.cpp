#include "check/examination.h"

#include <algorithm>
#include <future>

#include "base/text.h"
#include "check/buffer_checks.h"
#include "check/job_process.h"
#include "check/speed_ratio.h"
#include "runtime/device_fit.h"
#include "scene/builtins.h"

namespace ks {
namespace {

// Between devices, whose sines and square roots differ in their last bits.
constexpr double kToleranceBetweenDevices = 1e-3;

// A check holds several copies of every buffer.
constexpr double kMostBytesChecked = 512 << 20;

// A scene that some `check` lines name, run once for each small run.
struct Reference {
  Job job;
  std::vector<const BufferCheck*> lines;
  std::optional<int> startFrame;  // it starts from our buffers as they were then
  std::future<JobResult> coming;
};

class SceneExamination {
 public:
  SceneExamination(const ScenePtr& scene, const CheckOptions& options, Examination& result)
      : scene_(scene),
        checks_(scene->spec.checks),
        options_(options),
        result_(result),
        runs_(result.runs),
        verdict_(result.verdict) {
    options_.stop = abandon_.get_token();
  }
  ~SceneExamination() { abandon_.request_stop(); }

  void abandon() { abandon_.request_stop(); }

  void run() {
    const Device& device = allDevices().at(result_.device);
    verdict_.skipReason = missingFeature(scene_->spec, device);
    if (!verdict_.skipReason.empty()) {
      verdict_.skipReason = fmt::format("it cannot run on {}: {}", device.name, verdict_.skipReason);
      return;
    }
    runs_ = planSmallRuns(scene_, options_, Smallness::ForDevice);
    for (const SmallRun& run : runs_) {
      requireMemory(run.configuration, device);
      if (run.bytes() <= kMostBytesChecked) continue;
      reject({},
             "the buffers take {}, past a check's limit of {}; make them smaller with 'check with' or --set",
             formatBytes(run.bytes()), formatBytes(kMostBytesChecked));
    }
    planReferences();
    // All that does not depend on the scene's own run goes on beside it.
    for (Reference& reference : references_) {
      if (!reference.startFrame) start(reference);
    }
    if (checks_.races)
      races_ = std::async(std::launch::async, [this] { return sanitizeScene(scene_, options_); });

    runOwnJob();
    const bool ranToTheEnd = std::ranges::none_of(verdict_.findings, [](const Finding& finding) {
      return finding.kind == Finding::Kind::Compile || finding.kind == Finding::Kind::Timeout;
    });
    if (!ranToTheEnd) return;
    if (!own_.footage.empty()) judgeLines();
    if (races_.valid()) addRaces(races_.get());
    if (verdict_.findings.empty()) keepSnapshots();
  }

 private:
  int frameOf(const BufferCheck& line) const {
    return std::max(options_.frames.value_or(line.frames), line.kind == BufferCheck::Kind::Conserved ? 2 : 0);
  }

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

  void planReferences() {
    std::map<std::tuple<std::string, Settings, std::optional<int>>, std::vector<const BufferCheck*>> alike;
    for (const BufferCheck& line : checks_.buffers) {
      if (line.isMeasured()) alike[{line.file, {}, frameOf(line)}].push_back(&line);
      if (line.kind == BufferCheck::Kind::AgainstScene)
        alike[{line.file, line.otherwise, {}}].push_back(&line);
    }
    for (const auto& entry : alike) planReference(entry.second);
  }

  void planReference(const std::vector<const BufferCheck*>& lines) {
    const BufferCheck& line = *lines.front();
    const ScenePtr scene = line.file.empty() ? scene_ : loadReference(*scene_, line);
    Reference& reference = references_.emplace_back();
    reference.job = newJob(scene);
    reference.job.compilesQuickly = scene != scene_ || options_.isBeingEdited;
    reference.lines = lines;
    const auto hasSetup = [](const Scene& asked) {
      return std::ranges::count(asked.spec.passes, Phase::Setup, &PassSpec::phase) > 0;
    };
    if (line.isMeasured())
      reference.startFrame = frameOf(line);
    else if (hasSetup(*scene_) && !hasSetup(*scene))
      reference.startFrame = 0;

    for (const SmallRun& run : runs_) {
      Take& take = reference.job.takes.emplace_back();
      take.controls = line.file.empty() ? run.configuration.controls : controlsLike(run.configuration, scene);
      for (const auto& [name, text] : line.otherwise) take.controls.set(name, text);
      for (const BufferCheck* each : lines) take.stops.insert(line.isMeasured() ? 1 : frameOf(*each));
      take.frames = *take.stops.rbegin();
    }
    if (line.file.empty() && !differsAnywhere(reference.job)) {
      verdict_.skipReason =
          fmt::format("the check at line {} changes no setting, so it compares the scene with itself",
                      line.location.line);
    }
  }

  bool differsAnywhere(const Job& twin) const {
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      const Controls& own = runs_[i].configuration.controls;
      const Controls& other = twin.takes[i].controls;
      const auto valuesOf = [&](const Controls& controls) {
        return resolveParameters(scene_->spec.params, controls.settings, true);
      };
      if (own.view != other.view || valuesOf(own) != valuesOf(other)) return true;
    }
    return false;
  }

  void start(Reference& reference) {
    // The scene's own program is compiled once, so a run of it with other settings waits its turn.
    const auto policy = reference.job.scene == scene_ ? std::launch::deferred : std::launch::async;
    reference.coming = std::async(policy, [this, &reference] { return runJob(reference.job, options_); });
  }

  void runOwnJob() {
    Job job = newJob(scene_);
    const std::set<int> frames = stops();
    for (const SmallRun& run : runs_) {
      Take& take = job.takes.emplace_back();
      take.controls = run.configuration.controls;
      take.purpose = Take::Purpose::Inspect;
      take.stops = frames;
      take.frames = *take.stops.rbegin();
    }
    std::optional<SpeedRatio> speed;
    if (checks_.speed && options_.measuresSpeed) speed.emplace(job, options_);
    job.compilesQuickly = options_.isBeingEdited && !speed;
    own_ = runJob(job, options_);
    if (speed) verdict_.speedRatio = speed->from(own_);
    // Being slow is never a failure, however slow.
    if (own_.failedTake >= runs_.size() && own_.footage.size() >= runs_.size()) own_.findings.clear();
    own_.footage.resize(std::min(own_.footage.size(), runs_.size()));

    for (const Finding& finding : own_.findings)
      verdict_.findings.push_back(runs_[std::min(own_.failedTake, runs_.size() - 1)].stamp(finding));
    if (!own_.footage.empty()) verdict_.picture = own_.footage.front().picture;
    if (!verdict_.findings.empty()) return;
    verdict_.verified.push_back(
        fmt::format("compiles, yields no NaN, stays inside its buffers and repeats, in {} {}", runs_.size(),
                    runs_.size() == 1 ? "run" : "runs"));
  }

  void judgeLines() {
    for (Reference& reference : references_) {
      if (!reference.startFrame) continue;
      reference.job.takes.resize(own_.footage.size());
      for (std::size_t i = 0; i < own_.footage.size(); ++i)
        reference.job.takes[i].start = own_.footage[i].buffers.at(*reference.startFrame);
      start(reference);
    }
    for (const BufferCheck& line : checks_.buffers) {
      const bool needsReference = line.isMeasured() || line.kind == BufferCheck::Kind::AgainstScene;
      if (!needsReference && line.kind != BufferCheck::Kind::Repeats) judge(line, nullptr);
    }
    for (Reference& reference : references_) {
      const JobResult theirs = reference.coming.get();
      for (Finding finding : theirs.findings) {
        finding.diagnostic.message.insert(0, "the reference fails: ");
        verdict_.findings.push_back(runs_[theirs.failedTake].stamp(finding));
        // One that runs our code, or starts from our buffers, may have been led astray.
        if (reference.job.scene != scene_ && !reference.startFrame)
          verdict_.findings.back().kind = Finding::Kind::Reference;
      }
      if (!theirs.findings.empty()) continue;
      for (const BufferCheck* line : reference.lines) judge(*line, &theirs);
    }
  }

  // One failing run says enough about a line.
  void judge(const BufferCheck& line, const JobResult* reference) {
    for (std::size_t i = 0; i < own_.footage.size(); ++i) {
      const auto finding =
          judgeLine(line, frameOf(line), own_.footage[i], reference ? &reference->footage[i] : nullptr);
      if (finding) return verdict_.findings.push_back(runs_[i].stamp(*finding));
    }
    if (own_.findings.empty()) verdict_.verified.push_back(describeLine(line));
  }

  // First, since they are the cause of whatever else went wrong.
  void addRaces(const Verdict& races) {
    // After a divergent barrier a device may do anything, and what it did only misleads.
    if (std::ranges::count(races.findings, Finding::Kind::DivergentBarrier, &Finding::kind) > 0)
      verdict_.findings.clear();
    verdict_.findings.insert(verdict_.findings.begin(), races.findings.begin(), races.findings.end());
    verdict_.verified.insert(verdict_.verified.end(), races.verified.begin(), races.verified.end());
    if (!races.skipReason.empty()) verdict_.skipReason = races.skipReason;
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
    for (const std::string& name : checks_.varying) compared.erase(name);
    return compared;
  }

  void keepSnapshots() {
    const std::map<std::string, BufferCheck> compared = comparedBuffers();
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      Footage& footage = own_.footage[run];
      for (const auto& [name, line] : compared) {
        Snapshot snapshot{run, name, frameOf(line), line.tolerance};
        snapshot.contents = std::move(footage.buffers.at(snapshot.frame).at(name));
        if (!line.tolerance.amount && snapshot.contents.type.isFloating())
          snapshot.tolerance.amount = kToleranceBetweenDevices;
        snapshot.writer = footage.writers.try_emplace(name, Writer{"", {scene_->file().path}}).first->second;
        result_.snapshots.push_back(std::move(snapshot));
      }
    }
  }

  ScenePtr scene_;
  const CheckSpec& checks_;
  CheckOptions options_;
  Examination& result_;
  std::vector<SmallRun>& runs_;
  Verdict& verdict_;
  std::stop_source abandon_;
  JobResult own_;
  // Last, so that their threads end before the rest does.
  std::vector<Reference> references_;
  std::future<Verdict> races_;
};

}  // namespace

Examination examineScene(const ScenePtr& scene, std::size_t device, const CheckOptions& options) {
  Examination result{.device = device};
  result.verdict.scene = scene->name;
  result.verdict.device = allDevices().at(device).name;
  reachVerdict(result.verdict, *scene, [&] {
    SceneExamination examination(scene, options, result);
    const std::stop_callback whenStopped(options.stop, [&] { examination.abandon(); });
    examination.run();
  });
  return result;
}

Verdict checkScene(const ScenePtr& scene, std::size_t device, const CheckOptions& options) {
  return examineScene(scene, device, options).verdict;
}

}  // namespace ks
