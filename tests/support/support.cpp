#include "support/support.h"

#include <algorithm>
#include <cstdlib>

#include "formats/picture.h"

namespace ks::test {

Scratch::Scratch() : folder_(ensureFolder(fs::temp_directory_path() / ("tëst " + unusualName()))) {}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
  ensureFolder((folder_ / name).parent_path());
  writeFile(path(name), bytes);
  return path(name);
}

std::vector<std::string> Scratch::names() const {
  std::vector<std::string> found;
  for (const auto& entry : fs::directory_iterator(folder_)) found.push_back(entry.path().filename().string());
  std::ranges::sort(found);
  return found;
}

void useAsHome(const Scratch& home) {
  for (const char* variable :
       {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "APPDATA", "LOCALAPPDATA"})
    setEnvironmentVariable(variable, home.path());
}

const Device& testDevice() {
  const char* choice = std::getenv("KS_DEVICE");
  return chooseDevice(allDevices(), choice ? choice : "");
}

ScenePtr sceneFrom(const std::string& text) {
  return makeScene({"test.cl", text});
}

Controls controlsFor(const ScenePtr& scene, const Settings& settings, Size size) {
  Controls controls{.size = size, .device = testDevice().index};
  controls.open(scene);
  for (const auto& [name, text] : settings) controls.set(name, text);
  return controls;
}

Controls controlsFor(const std::string& sceneName, const Settings& settings, Size size) {
  return controlsFor(loadScene(sceneName), settings, size);
}

void play(Player& player, const Controls& controls, int frames) {
  player.apply(controls);
  for (int i = 0; i < frames; ++i) player.renderFrame(1);
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string programPath() {
  return KS_PROGRAM;
}

Outcome run(const std::vector<std::string>& arguments, const std::vector<std::string>& environment) {
  Process process(arguments, {environment});
  process.closeInput();
  const ProcessEnd end = process.wait();
  return {end.signal != 0 ? 128 + end.signal : end.code, process.output(), process.errors()};
}

Outcome kernelscope(std::vector<std::string> arguments, std::vector<std::string> environment) {
  arguments.insert(arguments.begin(), programPath());
  environment.insert(environment.begin(), {"DISPLAY", "WAYLAND_DISPLAY"});
  return run(arguments, environment);
}

Bitmap readBitmap(const std::string& path) {
  const Picture picture = readPicture(path);
  Bitmap bitmap{picture.size, std::vector<std::uint8_t>(picture.rgba.size())};
  std::ranges::transform(picture.rgba, bitmap.rgba.begin(), [](std::uint16_t value) { return value >> 8; });
  return bitmap;
}

double meanDifference(const Bitmap& a, const Bitmap& b) {
  if (a.size != b.size) throw std::runtime_error("the pictures differ in size");
  double sum = 0;
  for (std::size_t i = 0; i < a.rgba.size(); ++i) sum += i % 4 == 3 ? 0 : std::abs(a.rgba[i] - b.rgba[i]);
  return sum / (3.0 * a.size.pixels());
}

std::string fixture(const std::string& name) {
  return KS_SOURCE_DIR "/tests/fixtures/" + name;
}

std::optional<std::string> sample(const std::string& name) {
  const char* folder = std::getenv("KS_SAMPLES");
  const fs::path path = fs::path(folder ? folder : KS_SOURCE_DIR "/../shared/samples") / name;
  return fs::exists(path) ? std::optional(path.string()) : std::nullopt;
}

}  // namespace ks::test

int main(int argc, char** argv) {
  // Tests keep out of the user's own folders, and share one cache of compiled kernels.
  const ks::test::Scratch home;
  ks::setEnvironmentVariable("XDG_CACHE_HOME", KS_TEST_CACHE);
  ks::test::useAsHome(home);
  ::testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
