// What most tests need: a scratch folder, a scene to play, and the program to run.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <kernelscope/player.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "formats/png_writer.h"
#include "opencl/compute_context.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/system.h"
#include "render/display.h"
#include "runtime/change.h"
#include "runtime/frame_report.h"
#include "runtime/source_loader.h"

namespace ks::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// A new folder, with a space and an accent in its name, that is removed at the end.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name = "") const { return (folder_ / name).make_preferred().string(); }
  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;
  // Sorted, hidden files included.
  std::vector<std::string> names() const;

 private:
  fs::path folder_;
};

// For settings, presets and drafts, in this process and its children.
void useAsHome(const Scratch& home);

// The device named by KS_DEVICE, or else the default one.
const Device& testDevice();

// A scene from text, as if read from "test.cl".
ScenePtr sceneFrom(const std::string& text);
// `settings` may hold view.center and the like.
Controls controlsFor(const ScenePtr& scene, const Settings& settings = {}, Size size = {64, 48});
Controls controlsFor(const std::string& sceneName, const Settings& settings = {}, Size size = {64, 48});

// Applies the controls and renders that many frames of one sample.
void play(Player& player, const Controls& controls, int frames = 1);

inline bool hasWork(const Player& player, bool paused) {
  return player.usage().hasWork(player.configuration().spec(), player.samplesTaken(), paused);
}

template <typename T>
std::vector<T> read(Player& player, const std::string& buffer) {
  const HostArray array = player.readBuffer(buffer);
  return {array.as<T>().begin(), array.as<T>().end()};
}

template <typename T>
void write(Player& player, const std::string& buffer, const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  const BufferLayout& layout = player.layoutOf(buffer);
  player.writeBuffer(buffer, {layout.type, layout.shape, {bytes.begin(), bytes.end()}});
}

// The message of the InputError that `work` throws, or "" if it throws none.
std::string refusal(const std::function<void()>& work);

struct Outcome {
  int code = 0;  // 128 + the signal, if one killed it
  std::string out;
  std::string err;
};

std::string programPath();
// Runs any program to its end. See Process for `environment`.
Outcome run(const std::vector<std::string>& arguments, const std::vector<std::string>& environment = {});
// Runs kernelscope, with no display unless `environment` gives one.
Outcome kernelscope(std::vector<std::string> arguments, std::vector<std::string> environment = {});

Bitmap readBitmap(const std::string& path);
// The mean absolute difference of the colour bytes of two pictures of one size.
double meanDifference(const Bitmap& a, const Bitmap& b);

// A file in tests/fixtures/.
std::string fixture(const std::string& name);
// A public sample file, from $KS_SAMPLES or ../shared/samples beside the checkout. Skip the test without it.
std::optional<std::string> sample(const std::string& name);

}  // namespace ks::test
