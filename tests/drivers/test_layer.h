// The test layer (layer/), as tests use it. This program loads it, and so do its children, unless
// KS_TEST_DISPLAY asks for a real driver's sharing.
#pragma once

#include <nlohmann/json.hpp>

#include "layer/counts.h"
#include "viewer/virtual_display.h"

namespace ks::test {

bool usesTestLayer();

// For the layer in this process. See docs/internals/layer.md for the modes. The counts start again from
// zero.
void setLayerModes(const std::string& modes);
layer::Counts layerCounts();

struct LayerOutcome : Outcome {
  layer::Counts counts;  // all zero if it did not end in good order

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

// Runs a program under the layer. Its counts are taken out of `err`.
LayerOutcome runUnderLayer(const std::string& modes, const std::vector<std::string>& arguments,
                           std::vector<std::string> environment = {});

// A pixel is (x, y, frame) in bytes.
inline constexpr const char* kGradientScene =
    R"(kernel void draw(global float4* screen, int2 resolution, uint frame) {
  const int x = get_global_id(0), y = get_global_id(1);
  screen[y * resolution.x + x] = (float4)(x, y, frame, 255) / 255;
})";

// Points that move a step a frame, so that a frame which is lost or run twice shows in `pos`.
inline constexpr const char* kDriftScene = R"(//@ param int count = 64 range=1..100000000
//@ buffer float2 pos[count]
//@ view plane center=0,0 height=2
//@ setup place
//@ run drift
//@ show points pos
kernel void place(global float2* pos) { pos[get_global_id(0)] = (float2)(0, get_global_id(0) / 64.0f - 0.5f); }
kernel void drift(global float2* pos) { pos[get_global_id(0)].x += 0.0625f; }
)";

class UnderLayer : public ::testing::Test {
 protected:
  void SetUp() override;

  // `kernelscope render` or the window, small, with --json.
  LayerOutcome render(const std::string& modes, std::vector<std::string> arguments,
                      std::vector<std::string> environment = {}) const;
  LayerOutcome openWindow(const std::string& modes, std::vector<std::string> arguments,
                          std::vector<std::string> environment = {});
  // Started at the first call.
  const VirtualDisplay& display();

  Scratch scratch;
  const std::string gradient = scratch.write("gradient.cl", kGradientScene);
  const std::string drift = scratch.write("drift.cl", kDriftScene);

 private:
  std::optional<VirtualDisplay> display_;
};

// The window ran to its end on the `copy` transport, for a reason that holds these words.
void expectFallback(const LayerOutcome& outcome, const std::string& reason);
// It ended with this code and one line that holds these words.
void expectMessage(const Outcome& outcome, int code, const std::string& words);

// Settings that make any shipped scene quick.
std::vector<std::string> smallSettingsFor(const std::string& scene, const Scratch& scratch);

}  // namespace ks::test
