#include "runtime/player.h"

#include <algorithm>
#include <cmath>

#include "runtime/presets.h"

namespace ks {
namespace {

using Selection = Simulation::Selection;

constexpr int kHeadlessSamples = 4;
constexpr double kPreviewEveryMs = 14;
// Keeps a handful of points from being blinding, when each gets the light meant for thousands.
constexpr double kBrightestPoint = 8;

}  // namespace

int Player::samplesOfFrame(int asked) const {
  const int declared = configuration_.spec().samples;
  return asked > 0 && declared > 0 ? asked : std::clamp(declared, 1, kHeadlessSamples);
}

void Player::renderFrame(int samples) {
  samples = samplesOfFrame(samples);
  timeFrame([&] {
    tick(fixedDt_);
    stage_->developer.restart();
    stage_->simulation->forgetCachedPasses();
    for (int i = 0; i < samples; ++i) drawSample(i == 0 ? Selection::Frame : Selection::PictureOnly);
    present();
  });
}

void Player::skipFrame() {
  tick(fixedDt_);
  const bool hasState = usage().moves && configuration_.spec().samples == 0;
  if (!hasState) return;
  timeFrame([&] {
    stage_->developer.restart();
    presenter().withVertexBuffers(
        [&] { stage_->simulation->run(Selection::Frame, configuration_, moment_); });
  });
}

bool Player::hasWork(bool paused) const {
  return (usage().moves && !paused) || samplesTaken() < std::max(1, configuration_.spec().samples);
}

void Player::advance(double dt) {
  Stopwatch sincePreview;
  const Simulation::Onlooker onlooker{
      .wantsPreview =
          [&] { return !configuration_.drawsPoints && sincePreview.elapsedMs() > kPreviewEveryMs; },
      .showPreview =
          [&] {
            // Later samples only refine a picture that is already on show.
            if (samplesTaken() == 0) {
              present();
              presenter().flush();
            }
            sincePreview = {};
            if (superseded_()) throw Superseded();
          }};
  timeFrame([&] {
    const bool timePasses = usage().moves ? dt > 0 : framesRun_ == 0;
    if (timePasses) {
      tick(dt);
      stage_->developer.restart();
    }
    try {
      drawSample(timePasses || !usage().moves ? Selection::Frame : Selection::PictureOnly, onlooker);
    } catch (const Superseded&) {
      stage_->developer.restart();
      return;
    }
    present();
  });
}

double Player::meanDt() const {
  const double mean = framesRun_ > 1 ? moment_.time / (framesRun_ - 1) : fixedDt_;
  return std::abs(mean - fixedDt_) < 1e-9 ? fixedDt_ : mean;
}

void Player::flush() {
  presenter().flush();
  for (Span& span : compute().timeline().collect()) lastFrame_.spans.push_back(std::move(span));
}

void Player::discardTimeline() {
  compute().finish();
  compute().timeline().collect();
  stage_->simulation->takeRecords();
}

void Player::tick(double dt) {
  moment_ = {.time = nextTime_, .dt = dt, .frame = framesRun_++, .pointerBefore = lastPointer_};
  nextTime_ += dt;
}

void Player::drawSample(Selection selection, const Simulation::Onlooker& onlooker) {
  Moment moment = moment_;
  moment.sample = samplesTaken();
  moment.pointerBefore = std::exchange(lastPointer_, configuration_.controls.pointer);
  if (selection == Selection::PictureOnly) moment.dt = 0;
  stage_->developer.beforeSample(screen());
  presenter().withVertexBuffers([&] {
    stage_->simulation->run(selection, configuration_, moment, onlooker);
    if (!configuration_.drawsPoints) splatPoints();
    plotValues_.clear();
    for (const PlotSpec& plot : configuration_.spec().plots) {
      const HostArray first = compute().read(stage_->buffers.at(plot.buffer).current, 0, 1);
      plotValues_.push_back(first.bytes.empty() ? 0 : first.as<float>()[0]);
    }
  });
  stage_->developer.afterSample(screen());
}

void Player::splatPoints() {
  if (configuration_.spec().points)
    stage_->splatter.draw(pointCloud(), screen(), usage().written.contains(kScreen));
}

void Player::present() {
  const Framing framing{configuration_.tile.size, configuration_.controls.view};
  if (configuration_.drawsPoints) return presenter().showPoints(pointCloud(), look(), framing);
  presenter().showPicture(
      stage_->developer.develop(stage_->developer.light(screen()), look(), configuration_.tile.origin),
      framing);
}

void Player::timeFrame(const std::function<void()>& work) {
  FrameReport report{.startMs = nowMs()};
  withFallback(work);
  compute().finish();
  report.wallMs = nowMs() - report.startMs;
  report.spans = compute().timeline().collect();
  const std::vector<PassRecord> records = stage_->simulation->takeRecords();
  for (std::size_t i = 0; i < records.size(); ++i) {
    const BoundPass& pass = stage_->simulation->scene().passes[i];
    if (!pass.suitsDevice || pass.spec.phase != Phase::Run) continue;
    report.kernels.push_back({pass.spec.kernel, records[i].group, pass.kernel.localBytes,
                              pass.kernel.privateBytes, pass.spec.rate ? pass.spec.rate->unit : "",
                              records[i].work});
  }
  lastFrame_ = std::move(report);
}

PointCloud Player::pointCloud() {
  const PointsSpec& points = *configuration_.spec().points;
  const Size canvas = configuration_.canvas;
  PointCloud cloud{.positions = stage_->buffers.at(points.positions).current,
                   .toClip = configuration_.controls.view.toClip(canvas)};
  // The total light is fixed, so a scene looks the same at any count and size.
  const double share = static_cast<double>(canvas.height) * canvas.height /
                       std::max<std::int64_t>(1, cloud.positions.length());
  cloud.light = glm::vec3(static_cast<float>(
      std::min(kBrightestPoint, points.brightness.value(configuration_.parameters) * share)));
  if (const auto color = configuration_.parameters.find(points.colors);
      color != configuration_.parameters.end()) {
    const std::vector<double>& rgb = color->second.numbers;
    cloud.light *= glm::vec3(rgb[0], rgb[1], rgb[2]);
  } else if (!points.colors.empty()) {
    cloud.colors = stage_->buffers.at(points.colors).current;
  }
  return cloud;
}

Look Player::look() const {
  const ScreenSpec& spec = configuration_.spec().screen;
  return {spec.tonemap, static_cast<float>(spec.exposure.value(configuration_.parameters)),
          static_cast<float>(spec.bloom.value(configuration_.parameters))};
}

// GL draws points without filling `screen`, and before the first frame nothing has.
const DeviceArray& Player::currentLight() {
  const bool unsplatted =
      configuration_.drawsPoints || (samplesTaken() == 0 && !usage().written.contains(kScreen));
  if (unsplatted) presenter().withVertexBuffers([&] { splatPoints(); });
  return stage_->developer.light(screen());
}

Bitmap Player::readPicture() {
  const HostArray pixels =
      compute().read(stage_->developer.develop(currentLight(), look(), configuration_.tile.origin));
  const auto bytes = pixels.as<std::uint8_t>();
  return {configuration_.tile.size, {bytes.begin(), bytes.end()}};
}

std::string Player::presetText() const {
  return formatPreset(presetOfPicture(configuration_, framesRun_, samplesTaken(), meanDt()));
}

void Player::withBuffer(const std::string& name, const std::function<void(const DeviceArray&)>& work) {
  const DeviceArray& array = name == kScreen ? currentLight() : stage_->buffers.at(name).current;
  presenter().withVertexBuffers([&] { work(array); });
}

HostArray Player::readBuffer(const std::string& name) {
  HostArray contents;
  withBuffer(name, [&](const DeviceArray& array) { contents = compute().read(array); });
  return contents;
}

void Player::writeBuffer(const std::string& name, const HostArray& contents) {
  SceneBuffer& buffer = stage_->buffers.at(name);
  if (contents.bytes.size() != buffer.current.bytes())
    reject({}, "'{}' holds {} bytes, not {}", name, buffer.current.bytes(), contents.bytes.size());
  presenter().withVertexBuffers([&] { compute().write(buffer.current, contents); });
  stage_->buffers.noteWritten(buffer);
  stage_->developer.restart();
}

}  // namespace ks
