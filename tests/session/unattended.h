// The window's logic, with no display: frames come from a real worker to a surface that keeps the last.
#pragma once

#include "support/support.h"
#include "viewer/session/session.h"

namespace ks::test {

class MemorySurface final : public Surface {
 public:
  void wake() override {}
  bool hasUnshownPicture() const override { return false; }
  void attach() override {}
  void detach() override {}
  std::string whyNotOffered(const Device& /*device*/) override { return "there is no OpenGL"; }
  Backend share(const Device& /*device*/) override { throw SharingError("there is no OpenGL"); }
  std::vector<Span> upload(const HostFrame& /*frame*/, std::span<const std::byte> bytes) override {
    if (refusesOnce.exchange(false)) throw std::runtime_error("no room for the texture");
    green = static_cast<int>(bytes[1]);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return {};
  }

  std::atomic<bool> refusesOnce = false;
  std::atomic<int> green = -1;  // of the first pixel
};

// It counts its frames in `count`. Line 6 is the head of `draw`, which ends with `body`.
inline std::string countingScene(const std::string& body, const std::string& green = "0") {
  return R"(//@ param int n = 4 range=1..100
//@ buffer int count[1]
//@ run tick
//@ run draw
kernel void tick(global int* count) { ++*count; }
kernel void draw(global float4* screen, int2 resolution, uint frame, int n) {
  const long i = get_global_id(1) * resolution.x + get_global_id(0);
  screen[i] = (float4)(0, )" +
         green + ", 0, 1);\n" + body + "\n}\n";
}

inline std::string crashIf(const std::string& condition) {
  return "if (" + condition + ") screen[i + (1L << 40)] = 1;";
}

class Unattended : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!testDevice().isCpu()) GTEST_SKIP() << "crashing and endless kernels are not for a GPU";
    useAsHome(home);
    fs::current_path(scratch.path());
  }
  void TearDown() override {
    session.reset();
    fs::current_path(fs::temp_directory_path());
  }

  void open(const std::string& text, double timeout = 60, FitOptions fit = {}) {
    WindowRequest request{.plan = {.fit = fit}, .timeout = timeout};
    request.plan.controls = controlsFor(save(text));
    session.emplace(request, request.plan.controls, surface, programPath());
  }
  std::string save(const std::string& text) const { return scratch.write("mine.cl", text); }
  Playback& playback() { return session->playback; }

  // The limit only keeps a failure from hanging; it is no test of speed.
  void waitUntil(const std::function<bool()>& holds) {
    for (const Stopwatch waited; !holds(); std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      if (playback().renderer.hasEnded()) playback().renderer.result();
      if (waited.elapsedMs() > 120'000) throw std::runtime_error("waited in vain");
      session->update();
      session->submit();
    }
  }
  void waitFrames(std::uint32_t count) {
    const std::uint32_t until = frames() + count;
    waitUntil([&] { return frames() >= until; });
  }
  std::uint32_t frames() { return playback().status.progress.framesRun; }
  std::string waitForProblem() {
    const auto& shown = session->notices.shown();
    waitUntil([&] { return !shown.empty() && shown.back().isProblem; });
    return std::exchange(session->notices, {}).shown().back().text;
  }
  template <typename Work>
  auto ask(Work work) {
    auto answer = playback().renderer.ask(work);
    waitUntil([&] { return isReady(answer); });
    return answer.get();
  }
  // Whether the buffer has had one step for each frame on the clock, as it has if they were restored
  // together.
  bool isConsistent() {
    return ask([](PlayerHost& host) {
      return host.call(ReadBuffer{"count"}).scalar(0) == host.status().progress.framesRun;
    });
  }

  Scratch home;
  Scratch scratch;
  MemorySurface surface;
  std::optional<Session> session;
};

}  // namespace ks::test
