#include <unistd.h>

#include <csignal>
#include <list>

#include "base/text.h"
#include "support/support.h"

namespace ks::test {
namespace interruptions {

using Words = std::vector<std::string>;

// Noise, which no format can compress, and which can be drawn in tiles.
constexpr const char* kNoise = R"(//@ param float gain = 1 range=0..1
kernel void draw(global float4* screen, int2 resolution, int2 origin, int2 canvas, uint frame, float gain) {
  int x = get_global_id(0), y = get_global_id(1);
  uint4 h = ((frame * canvas.y + origin.y + y) * canvas.x + origin.x + x) * 4 + (uint4)(0, 1, 2, 3);
  for (int i = 0; i < 3; ++i) h = (h ^ h >> 15) * 0x9E3779B1u;
  screen[y * resolution.x + x] = gain * convert_float4(h >> 24) / 255;
})";

Words operator+(Words front, const Words& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

class Interrupted : public ::testing::Test {
 protected:
  Words render(const Words& rest) const { return Words{programPath(), "render", noise} + rest; }

  // No file may grow past `kilobytes`. The messages go through a pipe, which has no such limit.
  static Outcome withLittleRoom(int kilobytes, const Words& command) {
    return run(Words{"bash", "-c", R"(set -o pipefail; (ulimit -f "$0"; exec "$@") 2>&1 | cat)",
                     std::to_string(kilobytes)} +
               command);
  }

  bool hasHalfAFile() const {
    return std::ranges::any_of(out.names(), [&](const std::string& name) {
      std::error_code gone;
      return name.ends_with(".part") && fs::file_size(out.path(name), gone) > 0 && !gone;
    });
  }

  // Stops the command at a moment when it has written part of a file, and there sends the signal.
  void interrupt(const Words& command, int signal) const {
    std::signal(signal, SIG_DFL);  // a shell's background jobs ignore SIGINT, and so would their children
    Process process(command);
    while (true) {
      ASSERT_FALSE(process.waitFor(0.001)) << process.errors();
      if (!hasHalfAFile()) continue;
      process.signal(SIGSTOP);
      process.waitFor(0.02);
      if (hasHalfAFile()) break;
      process.signal(SIGCONT);
    }
    process.signal(signal);
    process.signal(SIGCONT);
    EXPECT_EQ(process.wait().signal, signal);
  }

  void awaitNoHiddenFile() const {
    for (const Stopwatch waited; out.names().at(0).ends_with(".part") && waited.elapsedMs() < 60'000;)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

  void clearOutput() const {
    for (const std::string& name : out.names()) fs::remove(out.path(name));
  }

  Scratch in;
  Scratch out;
  std::string noise = in.write("noise.cl", kNoise);
};

TEST_F(Interrupted, AFullDiskKeepsTheOldFileOfEachKindAndAddsNoOther) {
  // The driver needs room for its own files, and far more to compile, so it does that first.
  constexpr int kRoom = 512;
  const Words large{"--size", "640x480"};
  for (const char* size : {"640x480", "640x32", "8x8"})
    ASSERT_EQ(run(render({"--size", size, "--json"})).code, 0);
  const std::vector<std::tuple<std::string, int, Words>> cases{
      {"x.png", kRoom, render(large + Words{"-o", out.path("x.png")})},
      {"x.png", kRoom, render(large + Words{"--tile-rows", "32", "-o", out.path("x.png")})},
      {"x0.png", kRoom, render(large + Words{"--frames", "3", "-o", out.path("x%d.png")})},
      {"x.png", kRoom, render(large + Words{"--screenshot", out.path("x.png")})},
      {"x.npy", kRoom, render(large + Words{"--dump", "screen=" + out.path("x.npy")})},
      {"x.npz", kRoom, render(large + Words{"--save-state", out.path("x.npz")})},
      {"x.json", kRoom, render({"--size", "8x8", "--frames", "5000", "--trace", out.path("x.json")})},
      {"x.mp4", kRoom, render(large + Words{"--frames", "6", "-o", out.path("x.mp4")})},
      {"x.kfr",
       100,
       {programPath(), "render", "mandelbrot", "--set", "iterations=10", "-o", out.path("x.kfr"), "--set",
        "view.center=0." + std::string(60000, '1') + ",0." + std::string(60000, '1')}},
  };
  for (const auto& [name, room, command] : cases) {
    out.write(name, "old");
    const Outcome outcome = withLittleRoom(room, command);
    EXPECT_THAT(outcome.code, ::testing::AnyOf(1, 2)) << name;
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr(out.path(name)), ::testing::ContainsRegex("File (too large|size limit)")));
    EXPECT_TRUE(readFile(out.path(name)) == "old") << name;
    EXPECT_THAT(out.names(), ElementsAre(name));
    clearOutput();
  }
  EXPECT_EQ(withLittleRoom(0, {programPath(), "new", out.path("mine")}).code, 2);
  EXPECT_THAT(out.names(), IsEmpty());
}

TEST_F(Interrupted, ADiskTooFullToCompileOnIsNamedAndLeavesNoFile) {
  const Words uncached{"env", "XDG_CACHE_HOME=" + in.path("cache")};
  const Outcome outcome = withLittleRoom(100, uncached + render({"--frames", "9", "-o", out.path("x.mp4")}));
  EXPECT_NE(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("File too large"));
  EXPECT_THAT(out.names(), IsEmpty());
}

TEST_F(Interrupted, ASignalInTheMiddleOfAFileKeepsTheOldOne) {
  const std::vector<std::pair<std::string, Words>> cases{
      {"x.png", {"--size", "640x1000000", "--tile-rows", "32", "-o", out.path("x.png")}},
      {"x.mp4", {"--size", "64x64", "--frames", "1e9", "-o", out.path("x.mp4")}}};
  for (const int signal : {SIGINT, SIGHUP, SIGKILL}) {
    for (const auto& [name, options] : cases) {
      SCOPED_TRACE(name + strsignal(signal));
      out.write(name, "old");
      interrupt(render(options), signal);
      EXPECT_TRUE(readFile(out.path(name)) == "old");
      // After SIGKILL it is the worker that tidies up, once it finds itself alone.
      if (signal == SIGKILL) awaitNoHiddenFile();
      EXPECT_THAT(out.names(), ElementsAre(name));
      clearOutput();
    }
  }
}

TEST_F(Interrupted, AKilledSequenceHoldsOnlyWholeFramesAndNoGap) {
  const Words sequence{"--size", "640x480", "-o", out.path("x%04d.png"), "--frames"};
  for (const int signal : {SIGINT, SIGKILL}) {
    ASSERT_EQ(run(render(sequence + Words{"2"})).code, 0);
    interrupt(render(sequence + Words{"1e9"}), signal);
    if (signal == SIGKILL) awaitNoHiddenFile();
    ASSERT_GE(out.names().size(), 2);
    for (std::size_t frame = 0; frame < out.names().size(); ++frame)
      EXPECT_EQ(readBitmap(out.path(fmt::format("x{:04}.png", frame))).size, (Size{640, 480}));
    clearOutput();
  }
}

// The frames grow, so that the fourth is the first not to fit.
TEST_F(Interrupted, ADiskThatFillsInTheMiddleOfASequenceLeavesTheFramesBeforeIt) {
  const std::string growing =
      std::string(kNoise).replace(std::string(kNoise).find("gain *"), 4, "(frame >= 3)");
  const Words sequence{programPath(), "render", in.write("growing.cl", growing), "--size", "640x480"};
  ASSERT_EQ(run(sequence + Words{"--json"}).code, 0);
  const Outcome outcome = withLittleRoom(512, sequence + Words{"--frames", "40", "-o", out.path("x%d.png")});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.out, HasSubstr(out.path("x3.png")));
  EXPECT_THAT(out.names(), ElementsAre("x0.png", "x1.png", "x2.png"));
  EXPECT_EQ(readBitmap(out.path("x2.png")).size, (Size{640, 480}));
}

TEST_F(Interrupted, AnFfmpegThatFailsInAnyWayKeepsTheOldFilm) {
  // The last is the real one, with room for the start of so short a film but not for its end.
  for (const char* end : {"kill -KILL $$", "cat >/dev/null; kill -KILL $$", "cat >/dev/null; exit 1",
                          R"(trap '' XFSZ; ulimit -f 4; PATH=${PATH#*:} exec ffmpeg "$@")"}) {
    out.write("x.mp4", "old");
    const std::string script = R"(#!/bin/bash
        last=${@: -1}; echo half >"${last#file:}"; )";
    fs::permissions(in.write("ffmpeg", script + end), fs::perms::owner_all);
    const Outcome outcome = run(render({"--size", "64x64", "--frames", "6", "-o", out.path("x.mp4")}),
                                {"PATH=" + in.path() + ":" + std::getenv("PATH")});
    EXPECT_EQ(outcome.code, 1) << end;
    EXPECT_THAT(outcome.err, HasSubstr("ffmpeg stopped before"));
    EXPECT_EQ(readFile(out.path("x.mp4")), "old");
    EXPECT_THAT(out.names(), ElementsAre("x.mp4"));
  }
}

using SharedCache = Interrupted;

TEST_F(SharedCache, ProcessesThatFillItAtOnceAllDrawTheSamePicture) {
  const Words cache{"XDG_CACHE_HOME=" + in.path("cache")};
  const auto draw = [&](int n) {
    return render({"--size", "64x64", "-o", out.path(fmt::format("{}.png", n))});
  };
  std::list<Process> processes;
  for (int n = 1; n <= 3; ++n) processes.emplace_back(draw(n), ProcessOptions{cache});
  for (Process& process : processes) EXPECT_TRUE(process.wait().succeeded()) << process.errors();

  // An entry that is damaged or missing would be written anew, as another file.
  std::map<fs::path, fs::path> keptEntries;
  for (const auto& entry : fs::directory_iterator(in.path("cache/kernelscope/programs")))
    fs::create_hard_link(entry, keptEntries[entry] = in.path(entry.path().filename()));
  ASSERT_EQ(run(draw(0), cache).code, 0);
  EXPECT_THAT(keptEntries, Not(IsEmpty()));
  for (const auto& [entry, link] : keptEntries) {
    EXPECT_NE(entry.extension(), ".part");
    EXPECT_TRUE(fs::equivalent(entry, link));
  }
  for (const std::string& name : out.names())
    EXPECT_TRUE(readFile(out.path(name)) == readFile(out.path("0.png")));
}

using SharedFilm = Interrupted;

TEST_F(SharedFilm, TheManualsParallelCommandGivesTheFramesOfOneRun) {
  const std::string manual = readFile(fixture("../../docs/guide/automation.md"));
  const std::size_t start = manual.find("seq 0 ");
  std::string command = manual.substr(start, manual.find("\nffmpeg", start) - start);
  const auto swap = [&](const std::string& from, const std::string& to) {
    ASSERT_THAT(command, HasSubstr(from));
    for (std::size_t at = 0; (at = command.find(from, at)) != std::string::npos; at += to.size())
      command.replace(at, from.size(), to);
  };
  swap("600", "6");
  swap("100", "2");
  swap("599", "5");
  swap("--size 1920x1080", "--size 64x48 --set count=1024");
  const Words environment{
      "PATH=" + fs::path(programPath()).parent_path().string() + ":" + std::getenv("PATH"),
      "PARALLEL_HOME=" + in.path()};
  const Outcome whole = kernelscope({"render", "particles", "--set", "damping=1..6", "--set", "count=1024",
                                     "--size", "64x48", "--frames", "6", "-o", in.path("frame%04d.png")});
  ASSERT_EQ(whole.code, 0) << whole.err;
  const Outcome shards = run({"bash", "-c", "cd \"$0\"; " + command, out.path()}, environment);
  ASSERT_EQ(shards.code, 0) << shards.err;
  ASSERT_EQ(out.names().size(), 6);
  for (const std::string& name : out.names())
    EXPECT_TRUE(readFile(out.path(name)) == readFile(in.path(name))) << name;
  EXPECT_NE(readBitmap(out.path("frame0001.png")), readBitmap(out.path("frame0005.png")));
}

}  // namespace interruptions
}  // namespace ks::test
