// Looks for leaks: plays many frames in a hidden window, changing scene, size, transport and device all the
// while, and prints the memory in use. Every line is taken at the same point of the round of changes.
//
//   soak FRAMES CHANGES [SCENE...]
#include <malloc.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "base/text.h"
#include "viewer/gl_surface.h"
#include "viewer/session/player_host.h"
#include "viewer/window.h"

namespace ks::soak {

enum class Change { NextScene, FirstScene, Size, Transport, OtherDevice, HomeDevice };

constexpr std::array kRound{Change::NextScene,   Change::Size,      Change::Transport,  Change::NextScene,
                            Change::Size,        Change::Transport, Change::FirstScene, Change::Size,
                            Change::OtherDevice, Change::HomeDevice};
// The last is small, for the sake of the other device, which may be a CPU.
constexpr std::array<Size, 3> kSizes{{{1280, 720}, {641, 359}, {96, 54}}};
constexpr int kFramesOnOtherDevice = 3;
constexpr int kMostLines = 20;
constexpr double kMebibyte = 1 << 20;

double residentMiB() {
  double size = 0;
  double pages = 0;
  std::ifstream("/proc/self/statm") >> size >> pages;
  return pages * sysconf(_SC_PAGESIZE) / kMebibyte;
}

double heapMiB() {
  const auto heap = mallinfo2();
  return (heap.uordblks + heap.hblkhd) / kMebibyte;
}

// OpenCL has no such query. GL_NVX_gpu_memory_info counts the whole card, other programs too.
std::string deviceMiB() {
  constexpr GLenum kTotalKiB = 0x9048;
  constexpr GLenum kAvailableKiB = 0x9049;
  GLint total = 0;
  GLint available = 0;
  glGetIntegerv(kTotalKiB, &total);
  glGetIntegerv(kAvailableKiB, &available);
  return glGetError() == GL_NO_ERROR ? fmt::format("{:.1f}", (total - available) / 1024.0) : "unknown";
}

int liveGlObjects() {
  constexpr GLuint kLastName = 100'000;
  int count = 0;
  for (GLuint name = 1; name <= kLastName; ++name)
    count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) + glIsVertexArray(name) +
             glIsProgram(name);
  return count;
}

class Soak {
 public:
  Soak(const Window& window, const Device& home, std::vector<ScenePtr> scenes)
      : home_(home), scenes_(std::move(scenes)), surface_(window.handle(), mailbox_) {
    surface_.attach();
    controls_.open(scenes_.front());
  }

  void run(std::int64_t frames, std::int64_t changes) {
    const std::int64_t rounds = (changes + std::ssize(kRound) - 1) / std::ssize(kRound);
    const std::int64_t stretch = std::max<std::int64_t>(1, frames / (rounds * std::ssize(kRound)));
    fmt::print("{:>8} {:>8} {:>8} {:>8} {:>12} {:>9} {:>10} {:>10}\n", "seconds", "changes", "frames",
               "shared", "resident_MiB", "heap_MiB", "device_MiB", "gl_objects");
    for (std::int64_t round = 1; round <= rounds; ++round) {
      for (const Change change : kRound) {
        make(change);
        // The last stretch of a round makes up for the short one.
        play(change == Change::OtherDevice  ? kFramesOnOtherDevice
             : change == Change::HomeDevice ? std::max<std::int64_t>(1, frames * round / rounds - frames_)
                                            : stretch);
      }
      if (round == 1 || round == rounds || round % std::max<std::int64_t>(1, rounds / kMostLines) == 0)
        printLine(round * std::ssize(kRound));
    }
  }

 private:
  void make(Change change) {
    if (change == Change::NextScene) controls_.open(scenes_.at(++sceneTurn_ % scenes_.size()));
    if (change == Change::FirstScene) controls_.open(scenes_.front());
    if (change == Change::Size) controls_.size = kSizes.at(sizeTurn_++ % kSizes.size());
    if (change == Change::Transport)
      controls_.transport =
          controls_.transport == TransportChoice::Auto ? TransportChoice::Copy : TransportChoice::Auto;
    if (change == Change::OtherDevice) controls_.device = (home_.index + 1) % allDevices().size();
    if (change == Change::HomeDevice) controls_.device = home_.index;
    host_.apply(controls_);
  }

  void play(std::int64_t frames) {
    for (std::int64_t i = 0; i < frames; ++i) {
      host_.draw({kFixedDt, 1});
      mailbox_.collect();
    }
    frames_ += frames;
    if (host_.status().transport == Transport::Shared) sharedFrames_ += frames;
  }

  void printLine(std::int64_t changes) const {
    fmt::print("{:8.1f} {:8} {:8} {:8} {:12.1f} {:9.2f} {:>10} {:10}\n", elapsed_.elapsedMs() / 1000, changes,
               frames_, sharedFrames_, residentMiB(), heapMiB(), deviceMiB(), liveGlObjects());
    std::fflush(stdout);
  }

  const Device& home_;
  std::vector<ScenePtr> scenes_;
  Controls controls_{.size = kSizes.back(), .device = home_.index, .modestDefaults = true};
  PictureMailbox mailbox_;
  GlSurface surface_;
  PlayerHost host_{surface_, {.program = KS_PROGRAM, .userSeconds = kNoTimeLimit, .recovers = false}};
  std::size_t sceneTurn_ = 0;
  std::size_t sizeTurn_ = 0;
  std::int64_t frames_ = 0;
  std::int64_t sharedFrames_ = 0;
  Stopwatch elapsed_;
};

void run(const std::vector<std::string>& arguments) {
  const auto countAt = [&](std::size_t i) {
    return i < arguments.size() ? parseInteger(arguments[i]).value_or(0) : 0;
  };
  if (countAt(0) < 1 || countAt(1) < 1) reject({}, "usage: soak FRAMES CHANGES [SCENE...]");
  std::vector<std::string> names(arguments.begin() + 2, arguments.end());
  if (names.empty()) names = {"particles", "life", "mandelbrot", "nbody", "sobel"};
  std::vector<ScenePtr> scenes(names.size());
  std::ranges::transform(names, scenes.begin(), loadScene);

  const char* choice = std::getenv("KS_DEVICE");
  const Device& device = chooseDevice(allDevices(), choice ? choice : "");
  const Window window({64, 64}, true, &device);
  fmt::print("{}, and for short stretches {}\n", device.name,
             allDevices()[(device.index + 1) % allDevices().size()].name);
  Soak(window, device, scenes).run(countAt(0), countAt(1));
  fmt::print("GL objects left: {}\n", liveGlObjects());
}

}  // namespace ks::soak

int main(int argc, char** argv) {
  try {
    ks::soak::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", ks::describe(error));
    return 1;
  }
}
