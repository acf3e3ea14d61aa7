#include "drivers/test_layer.h"

#include <dlfcn.h>

#include <algorithm>

namespace ks::test {
namespace {

// The loader reads the variable once, at the first OpenCL call.
const bool kLayerIsAskedFor = [] {
  if (std::getenv("KS_TEST_DISPLAY")) return false;
  setenv("OPENCL_LAYERS", KS_TEST_LAYER, 1);
  setenv("KS_LAYER", "share,events", 1);
  return true;
}();

template <typename Function>
Function* layerFunction(const char* name) {
  allDevices();  // loads the layer, and fixes what the devices claim
  void* library = dlopen(KS_TEST_LAYER, RTLD_LAZY | RTLD_NOLOAD);
  if (!library) throw std::runtime_error("the ICD loader did not load the test layer");
  return reinterpret_cast<Function*>(dlsym(library, name));
}

}  // namespace

bool usesTestLayer() {
  return kLayerIsAskedFor;
}

void setLayerModes(const std::string& modes) {
  layerFunction<decltype(ksLayerSetModes)>("ksLayerSetModes")(modes.c_str());
}

layer::Counts layerCounts() {
  layer::Counts counts;
  layerFunction<decltype(ksLayerGetCounts)>("ksLayerGetCounts")(&counts);
  return counts;
}

LayerOutcome runUnderLayer(const std::string& modes, const std::vector<std::string>& arguments,
                           std::vector<std::string> environment) {
  environment.insert(environment.begin(), {"DISPLAY", "WAYLAND_DISPLAY", "KS_LAYER=report," + modes});
  LayerOutcome outcome{run(arguments, environment)};
  // A line from each process.
  for (std::size_t start = 0; (start = outcome.err.find(layer::kReportStart)) != std::string::npos;) {
    const std::string line = outcome.err.substr(start, outcome.err.find('\n', start) + 1 - start);
    outcome.err.erase(start, line.size());
    for (const auto& [name, counter] : layer::kCountNames) {
      const std::string key = fmt::format(" {}=", name);
      outcome.counts.*counter += std::stol(line.substr(line.find(key) + key.size()));
    }
  }
  return outcome;
}

void UnderLayer::SetUp() {
  if (!usesTestLayer()) GTEST_SKIP() << "KS_TEST_DISPLAY asks for the real driver";
}

LayerOutcome UnderLayer::render(const std::string& modes, std::vector<std::string> arguments,
                                std::vector<std::string> environment) const {
  arguments.insert(arguments.begin(), {programPath(), "render", "--size=96x54", "--json"});
  return runUnderLayer(modes, arguments, std::move(environment));
}

LayerOutcome UnderLayer::openWindow(const std::string& modes, std::vector<std::string> arguments,
                                    std::vector<std::string> environment) {
  arguments.insert(arguments.begin(), {programPath(), "--size=96x54", "--frames=4", "--no-panel", "--json"});
  environment.push_back(display().variable());
  return runUnderLayer(modes, arguments, std::move(environment));
}

const VirtualDisplay& UnderLayer::display() {
  return display_ ? *display_ : display_.emplace();
}

void expectFallback(const LayerOutcome& outcome, const std::string& reason) {
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["transport"], "copy");
  EXPECT_EQ(outcome.json()["frames"], 4);
  EXPECT_THAT(outcome.json().value("transport_reason", ""), HasSubstr(reason));
  EXPECT_EQ(outcome.counts.violations, 0) << outcome.err;
}

void expectMessage(const Outcome& outcome, int code, const std::string& words) {
  EXPECT_EQ(outcome.code, code) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(words));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

std::vector<std::string> smallSettingsFor(const std::string& scene, const Scratch& scratch) {
  Bitmap picture{{96, 54}};
  for (std::size_t i = 0; i < 4 * picture.size.pixels(); ++i)
    picture.rgba.push_back(i % 4 == 3 ? 255 : i * i / 4099);
  writePng(scratch.path("small.png"), picture);
  const Settings small{{"count", "2048"},
                       {"side", "64"},
                       {"orbits", "1024"},
                       {"survey", "128"},
                       {"warmup", "8"},
                       {"photons", "16"},
                       {"picture", scratch.path("small.png")}};
  const ScenePtr loaded = loadScene(scene);
  std::vector<std::string> arguments{scene, "--samples=1"};
  for (const auto& [name, text] : small) {
    if (findNamed(loaded->spec.params, name)) arguments.push_back(fmt::format("--set={}={}", name, text));
  }
  return arguments;
}

}  // namespace ks::test
