// The real window in this process, on a virtual display, driven by real X events from xdotool.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include "viewer/panels/widgets.h"
#include "viewer/placement.h"
#include "viewer/viewer.h"
#include "viewer/virtual_display.h"

namespace ks::test {

class LiveWindow : public ::testing::Test {
 protected:
  static constexpr Size kSize{1000, 700};

  LiveWindow() {
    setenv("RUSTICL_ENABLE", "llvmpipe", 1);  // a second implementation to switch to
    useAsHome(home);
    fs::current_path(scratch.path());
  }
  ~LiveWindow() override { fs::current_path(fs::temp_directory_path()); }

  void open(const std::string& scene, const Settings& settings = {}, WindowRequest request = {}) {
    request.plan.controls = controlsFor(scene, settings, kSize);
    request.sizeWasGiven = true;
    viewer.emplace(request, programPath());
    waitUntil([&] { return playback().status.progress.framesRun > 0 || playback().isHalted(); });
    xdotool({"mousemove", "700", "400"});
  }

  Workspace& workspace() { return viewer->workspace(); }

  Playback& playback() { return workspace().playback; }

  // The limit only keeps a failure from hanging; it is no test of speed.
  void waitUntil(const std::function<bool()>& holds) {
    for (const Stopwatch waited; !holds();) {
      if (!viewer->tick()) viewer->finish();
      if (waited.elapsedMs() > 120'000) throw std::runtime_error("waited in vain");
    }
  }

  void waitFrames(std::uint32_t count) {
    const std::uint32_t until = playback().status.progress.framesRun + count;
    waitUntil([&] { return playback().status.progress.framesRun >= until; });
  }

  // Returns once the window has taken in the events.
  void xdotool(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    ASSERT_EQ(run(arguments).code, 0);
    const Stopwatch sent;
    waitUntil([&] { return sent.elapsedMs() > 40 && !viewer->hasEvents(); });
    for (int i = 0; i < 2; ++i) viewer->tick();
  }

  void moveTo(ImVec2 point) {
    xdotool(
        {"mousemove", std::to_string(static_cast<int>(point.x)), std::to_string(static_cast<int>(point.y))});
  }

  // Leaves the pointer on the widget of that name, `share` of the way across it.
  void pointAt(const std::string& widget, float share = 0.5F) {
    for (const Stopwatch waited; viewer->screenshot(), !ui::findWidget(widget); viewer->tick()) {
      if (waited.elapsedMs() > 20'000) throw std::runtime_error("no such widget: " + widget);
    }
    const auto [low, high] = ui::findWidget(widget).value();
    moveTo({low.x + share * (high.x - low.x), (low.y + high.y) / 2});
  }

  void click(const std::string& widget, float share = 0.5F) {
    pointAt(widget, share);
    xdotool({"click", "1"});
  }

  // The point of the picture that is under a pixel of the window.
  glm::dvec2 pixelUnder(glm::dvec2 point) {
    return placeOnStage(playback().shownSize(), playback().hasOwnSize(), workspace().ui, kSize)
        .toPicture(point);
  }

  template <typename Work>
  auto ask(Work work) {
    auto answer = playback().renderer.ask(work);
    waitUntil([&] { return isReady(answer); });
    return answer.get();
  }

  template <typename T>
  static std::vector<T> readFrom(PlayerHost& host, const std::string& buffer) {
    const HostArray array = host.call(ReadBuffer{buffer});
    return {array.as<T>().begin(), array.as<T>().end()};
  }

  void openPausedParticles() {
    open("particles", {{"count", "2000"}});
    waitFrames(5);
    xdotool({"key", "space"});
    waitUntil([&] { return !playback().renderer.isBusy(); });
  }

  // The frames run, and the positions.
  std::pair<std::uint32_t, std::vector<glm::vec2>> particleState() {
    return ask([](PlayerHost& host) {
      return std::pair(host.status().progress.framesRun, readFrom<glm::vec2>(host, "pos"));
    });
  }

  // The red, green and blue of the window itself, in the middle of where the picture is shown.
  std::vector<int> shownColor() {
    const Bitmap shot = viewer->screenshot();
    const auto [corner, size] = stageOf(workspace().ui, shot.size);
    const auto pixel =
        shot.rgba.begin() + 4 * ((corner.y + size.height / 2) * shot.size.width + corner.x + size.width / 2);
    return {pixel, pixel + 3};
  }

  void waitForColor(const std::vector<int>& color) {
    waitUntil([&] { return shownColor() == color; });
  }

  Scratch home;
  Scratch scratch;
  VirtualDisplay display;
  std::optional<Viewer> viewer;
};

}  // namespace ks::test
