#include "viewer/session/editor/scope.h"

#include "base/text.h"
#include "check/oclgrind/installation.h"

namespace ks {
namespace {

constexpr double kMostBytesTraced = 1 << 30;

// All that the passes see, scratch buffers too.
Snapshot wholeState(PlayerHost& host, const Configuration& configuration) {
  double bytes = 0;
  for (const auto& [name, layout] : configuration.layouts)
    bytes +=
        static_cast<double>(elementCount(layout.shape)) * layout.type.bytes() * (layout.pingpong ? 2 : 1);
  if (bytes > kMostBytesTraced)
    reject({}, "the buffers take {}, and a trace can hold {}; make the scene smaller", formatBytes(bytes),
           formatBytes(kMostBytesTraced));
  Snapshot state = host.call(TakeSnapshot{});
  for (const BufferSpec& buffer : configuration.spec().buffers) {
    if (buffer.scratch) state.buffers[buffer.name] = {host.call(ReadBuffer{buffer.name})};
  }
  return state;
}

}  // namespace

Scope::Scope(CheckOptions options) : options_(std::move(options)) {
  options_.seconds *= kOclgrindPatience;
}

void Scope::toggle(Mode chosen) {
  mode_ = mode_ == chosen ? Mode::Off : chosen;
  counting_.cancel();
  tracing_.cancel();
  counted_.reset();
  costs.reset();
  steps.reset();
  problem.clear();
  chosenLine = {};
}

void Scope::stepInto(Playback& playback, const std::string& buffer, std::int64_t element) {
  if (!playback.playing()) return;
  if (mode_ != Mode::Steps) toggle(Mode::Steps);
  problem.clear();
  scene_ = playback.playing()->scene;
  auto state = playback.renderer.ask([](PlayerHost& host) {
    if (!host.isPlaying()) throw std::runtime_error("no scene is playing");
    const Configuration configuration = *host.status().configuration;
    return std::pair(configuration, wholeState(host, configuration));
  });
  tracing_.start(
      [state = std::move(state), buffer, element, options = options_](const std::stop_token& stop) mutable {
        while (state.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
          if (stop.stop_requested()) throw Cancelled();
        }
        options.stop = stop;
        auto [configuration, buffers] = state.get();
        return stepThroughWriter(configuration, std::move(buffers), buffer, element, options);
      });
}

void Scope::move(std::int64_t by) {
  if (!steps || steps->places.empty()) return;
  step = std::clamp<std::int64_t>(step + by, 0, std::ssize(steps->places) - 1);
  toReveal = steps->places[step];
}

bool Scope::update(const Playback& playback) {
  if (mode_ == Mode::Off || !playback.playing()) return false;
  bool hasNews = false;
  if (const ScenePtr& playing = playback.playing()->scene; playing != scene_) {
    const bool isEdited = !scene_ || scene_->files() != playing->files();
    const Location chosen = scene_ && scene_->name == playing->name ? chosenLine : Location();
    scene_ = playing;
    if (isEdited) toggle(std::exchange(mode_, Mode::Off));
    chosenLine = chosen;
    hasNews = isEdited;
  }
  hasNews |= counting_.isReady() || tracing_.isReady();
  try {
    if (counting_.isReady()) take(counting_.get());
    if (tracing_.isReady()) take(tracing_.get());
  } catch (const InputError& error) {
    problem = error.diagnostics().front().message;
  } catch (const std::exception& error) {
    problem = error.what();
  }
  if (mode_ == Mode::Costs && !counting_.isPending()) count(*playback.playing());
  return hasNews;
}

void Scope::count(const Controls& controls) {
  CheckOptions options = options_;
  options.settings = withoutSizes(scene_->spec, controls.settings);
  if (controls.view != scene_->spec.view) {
    for (const auto& [key, text] : controls.view.settings()) options.settings["view." + key] = text;
  }
  if (const std::pair wanted(options.settings, lanes); std::exchange(counted_, wanted) == wanted) return;
  counting_.start([scene = scene_, options, width = lanes](const std::stop_token& stop) mutable {
    options.stop = stop;
    return countCosts(planScopeRun(scene, options), width, options);
  });
}

void Scope::take(CostReport report) {
  problem = report.findings.empty() ? "" : report.findings[0].diagnostic.message;
  costs = std::move(report);
  const std::map<int, LineCosts> lines = costs->linesOf(scene_->file().path);
  if (lines.empty() || costs->linesOf(chosenLine.file).contains(chosenLine.line)) return;
  const auto weight = [&](const auto& entry) {
    const Effort effort = entry.second.effort(costs->lanes);
    return effort.total + effort.wasted();
  };
  toReveal = chosenLine = std::ranges::max_element(lines, {}, weight)->second.location;
}

void Scope::take(ItemSteps found) {
  problem = found.findings.empty() ? "" : found.findings[0].diagnostic.message;
  steps = std::move(found);
  step = 0;
  move(0);
}

bool Scope::isOf(const std::string& path, const std::string& text) const {
  return scene_ && std::ranges::any_of(scene_->source.files(), [&](const SourceFile& file) {
           return file.path == path && file.text == text;
         });
}

}  // namespace ks
