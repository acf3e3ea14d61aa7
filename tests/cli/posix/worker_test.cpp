// Whatever a kernel does, a command ends with a message and leaves nothing half written.
#include <csignal>
#include <random>

#include "support/support.h"
#include "worker/worker.h"

namespace ks::test {
namespace {

// Of its three kernels the second goes wrong, at frame 3.
constexpr const char* kFaultyScene = R"(//@ param bool hangs = false
//@ buffer int cells[64]
//@ run before
//@ run faulty
//@ run draw
kernel void before(global int* cells) { cells[get_global_id(0)] += 1; }
kernel void faulty(global int* cells, uint frame, int hangs) {
  for (volatile int on = hangs && frame == 3; on;) {}
  cells[get_global_id(0) + (frame == 3 ? 1L << 40 : 0)] += 1;
}
kernel void draw(global float4* screen) { screen[0] = 1; }
)";

class FaultyKernel : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!testDevice().isCpu()) GTEST_SKIP() << "crashing and endless kernels are not for a GPU";
  }

  Scratch in;
  Scratch out;
  std::string scene = in.write("faulty.cl", kFaultyScene);
};

TEST_F(FaultyKernel, EndsRenderAndBenchWithItsNameAndNoStrayFile) {
  for (const auto& [setting, problem] :
       {std::pair{"hangs=false", "faulty.cl:7:13: error: 'faulty' crashed (Segmentation fault)"},
        {"hangs=true", "faulty.cl:7:13: error: 'faulty' did not finish in 0.5 s"}}) {
    for (const std::string& output : {"-o" + out.path("x.mp4"), "--dump=cells=" + out.path("x.npy")}) {
      const Outcome outcome =
          kernelscope({output.starts_with("-o") ? "render" : "bench", scene, "--size=16x16", "--frames=9",
                       "--timeout=0.5", "--set", setting, output});
      EXPECT_EQ(outcome.code, 1);
      EXPECT_THAT(outcome.err, HasSubstr(problem));
      EXPECT_THAT(out.names(), IsEmpty());
    }
  }
}

TEST_F(FaultyKernel, AWorkerThatIsKilledFromOutsideIsSaidToBe) {
  Process command({programPath(), "render", scene, "--size=16x16", "--frames=9", "--set=hangs=true", "-o",
                   out.path("x.mp4")});
  while (out.names().empty()) ASSERT_FALSE(command.waitFor(0.01)) << command.errors();
  const std::string children = readFile(fmt::format("/proc/{0}/task/{0}/children", command.id()));
  kill(static_cast<int>(parseInteger(children).value()), SIGKILL);
  EXPECT_EQ(command.wait().code, 1);
  EXPECT_THAT(command.errors(), HasSubstr("ended from outside (Killed)"));
  EXPECT_THAT(out.names(), IsEmpty());
}

TEST(Encoding, ControlsCrossWholeAndASceneKeepsItsIdentity) {
  std::mt19937 random(5);
  Controls sent = controlsFor(
      "mandelbrot", {{"iterations", "77"}, {"view.center", "-0.743643887037158704752191506114774,0"}});
  sent.tile = Tile{{3, 4}, {5, 6}};
  sent.pointer = {glm::dvec2(1.5, 2), 3};
  ScenePtr lastSent;
  ScenePtr lastReceived;
  ScenePtr first;
  for (int i = 0; i < 50; ++i) {
    Encoder encoder(lastSent);
    encoder.put(sent);
    auto received = Decoder(encoder.bytes, lastReceived).take<Controls>();
    if (i == 0) first = received.scene;
    ASSERT_EQ(received.scene, first);
    EXPECT_EQ(first->source.text(), sent.scene->source.text());
    EXPECT_EQ(received.view.centerX.bits(), sent.view.centerX.bits());
    received.scene = sent.scene;
    ASSERT_TRUE(received == sent) << i;
    EXPECT_THROW(
        Decoder(std::string_view(encoder.bytes).substr(0, random() % 40), lastReceived).take<Controls>(),
        std::length_error);
    sent.view.zoom(1e3, {random() % 64, random() % 48}, sent.size);
  }
}

}  // namespace
}  // namespace ks::test
