// Whatever a driver does, the run ends in a fallback or a clear message, and the user's files are whole.
#include <kernelscope/npy.h>

#include "drivers/test_layer.h"
#include "drivers/window_backends.h"
#include "support/geometry_scenes.h"
#include "viewer/window.h"

namespace ks::test {
namespace faults {

using ::testing::AnyOf;
using Faults = UnderLayer;

struct Route {
  const char* name;
  std::optional<TransportChoice> transport;  // nothing: no window
  Renderer renderer;

  friend std::ostream& operator<<(std::ostream& out, const Route& route) { return out << route.name; }
};

class EachAllocationInTurn : public UnderLayer, public ::testing::WithParamInterface<Route> {};

TEST_P(EachAllocationInTurn, FallsBackOrIsReportedLeaksNothingAndARestartMendsIt) {
  std::optional<Window> window;
  if (GetParam().transport) {
    display();
    window.emplace(Size{64, 64}, true, nullptr);
  }
  Controls controls = controlsFor(sceneFrom(kDriftScene));
  controls.transport = GetParam().transport.value_or(TransportChoice::Auto);
  controls.renderer = GetParam().renderer;
  const auto playTwoFrames = [&](Player& player) {
    ++controls.restarts;
    play(player, controls, 2);

    return read<float>(player, "pos").at(0);
  };
  int turn = 0;
  for (bool struck = true; struck;) {
    SCOPED_TRACE(++turn);
    setLayerModes(fmt::format("share,events,fail=allocation@{}:-4", turn));
    {
      std::optional<WindowBackends> backends;
      Player player(window ? backends.emplace().of(controls.transport) : nullptr);
      try {
        EXPECT_EQ(playTwoFrames(player), 0.125F);
      } catch (const std::exception& error) {
        EXPECT_THAT(describe(error), HasSubstr("failed with CL_MEM_OBJECT_ALLOCATION_FAILURE (-4)"));
        // Sharing that has broken stays so, and the window then starts anew with copies.
        if (dynamic_cast<const SharingError*>(&error)) {
          Player copying(backends->of(TransportChoice::Copy));
          EXPECT_EQ(playTwoFrames(copying), 0.125F);
        } else {
          EXPECT_EQ(playTwoFrames(player), 0.125F);
        }
      }
      EXPECT_TRUE(!window || backends->mailbox.hasMail());
    }
    const layer::Counts counts = layerCounts();
    EXPECT_EQ(counts.violations, 0);
    EXPECT_EQ(counts.objectsFreed, counts.objectsMade);
    struck = counts.faults > 0;
  }
  setLayerModes("share,events");
  EXPECT_GT(turn, 20);
}

INSTANTIATE_TEST_SUITE_P(Faults, EachAllocationInTurn,
                         ::testing::Values(Route{"headless", std::nullopt, Renderer::Splat},
                                           Route{"copied", TransportChoice::Copy, Renderer::Points},
                                           Route{"shared_points", TransportChoice::Auto, Renderer::Points},
                                           Route{"shared_splats", TransportChoice::Auto, Renderer::Splat}),
                         ::testing::PrintToStringParamName());

class EachCallInTurn : public UnderLayer,
                       public ::testing::WithParamInterface<std::pair<std::string, int>> {};

TEST_P(EachCallInTurn, RenderWritesTheRightPictureOrSaysWhyNotAndKeepsTheOldFile) {
  const auto& [kind, code] = GetParam();
  ASSERT_EQ(render("", {gradient, "-o", scratch.path("right.png")}).code, 0);
  const std::string right = readFile(scratch.path("right.png"));
  int turn = 0;
  for (bool struck = true; struck;) {
    SCOPED_TRACE(++turn);
    const std::string output = scratch.write("out.png", "the user's");
    const LayerOutcome outcome =
        render(fmt::format("fail={}@{}:{}", kind, turn, code), {gradient, "-o", output});
    EXPECT_TRUE(readFile(output) == (outcome.code == 0 ? right : "the user's"));
    EXPECT_THAT(outcome.code, AnyOf(0, 1, 3)) << outcome.err;
    if (outcome.code != 0) {
      EXPECT_THAT(outcome.err, AnyOf(HasSubstr(describeStatus(code)), HasSubstr("no OpenCL")));
    }
    struck = outcome.counts.faults > 0;
  }
  EXPECT_GT(turn, 10);
  EXPECT_THAT(scratch.names(), ElementsAre("drift.cl", "gradient.cl", "out.png", "right.png"));
}

INSTANTIATE_TEST_SUITE_P(Faults, EachCallInTurn,
                         ::testing::Values(std::pair{"allocation", CL_OUT_OF_HOST_MEMORY},
                                           std::pair{"query", CL_INVALID_VALUE}),
                         [](const auto& named) { return named.param.first; });

TEST_F(Faults, TheHardwareReportLeavesOutWhatTheDriverWillNotSay) {
  const LayerOutcome outcome =
      runUnderLayer("fail=clGetDeviceInfo@30+:-30", {programPath(), "devices", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_GT(outcome.counts.faults, 10);
  EXPECT_GT(outcome.json()["devices"][0]["memory_bytes"], 0);
}

TEST_F(Faults, ADriverThatHangsOrCrashesDoesNotTakeTheHardwareReportWithIt) {
  const std::vector<std::string> devices{programPath(), "devices", "--json", "--timeout=2"};
  expectMessage(runUnderLayer("hang=clGetDeviceIDs", devices), 3,
                "the driver hung in clGetDeviceIDs of Portable Computing Language");
  for (const auto& [fault, reason] : {std::pair{"hang", "did not answer for 2 s"}, {"crash", "crashed"}}) {
    const LayerOutcome outcome =
        runUnderLayer(fmt::format("share,{}=clGetGLContextInfoKHR", fault), devices, {display().variable()});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.json()["devices"][0].value("sharing_reason", ""), HasSubstr(reason));
  }
}

TEST_F(Faults, ADeviceThatGivesNoContextIsNoUsableDevice) {
  expectMessage(render("fail=clCreateContext:-2", {gradient}), 3, "try another with --device");
  expectMessage(openWindow("share,fail=clCreateContext:-2", {gradient}), 3, "CL_DEVICE_NOT_AVAILABLE");
}

TEST_F(Faults, AFailedBuildNamesTheScenesFileOrElseBlamesTheDevice) {
  const std::string failure = "gradient.cl: error: the kernels do not compile: the driver gave no reason";
  expectMessage(render("fail=clBuildProgram:-11", {gradient}), 2, failure);
  expectMessage(openWindow("fail=clBuildProgram:-11", {gradient}), 2, failure);
  expectMessage(render("fail=clBuildProgram@2+:-11", {gradient}), 3,
                "cannot build Kernelscope's own kernels");
  expectMessage(openWindow("share,fail=clBuildProgram:-11", {gradient}), 3,
                "cannot build Kernelscope's own kernels");
  expectMessage(render("fail=clBuildProgram:-3", {gradient}), 3, "has no compiler");
}

TEST_F(Faults, ALostDeviceEndsAFilmWithOneMessageAndKeepsItsFinishedFrames) {
  const LayerOutcome outcome = render("lose=drift@3", {drift, "--frames=5", "-o", scratch.path("f%d.png")});
  expectMessage(outcome, 1, "the device may have been lost");
  EXPECT_THAT(scratch.names(), ElementsAre("drift.cl", "f0.png", "f1.png", "gradient.cl"));
}

TEST_F(Faults, ADeviceLostInASharingCallIsNotMistakenForBrokenSharing) {
  for (const std::string& scene : {gradient, drift}) {
    expectMessage(openWindow("share,lose=clEnqueueAcquireGLObjects@7", {scene, "--frames=9"}), 1,
                  "the device may have been lost");
  }
}

TEST_F(Faults, SharingThatBreaksInMidRunFallsBackWithTheSameParticlesAndPicture) {
  const auto expectTheSameAfter = [&](const std::vector<std::string>& faults, const std::string& scene,
                                      const char* renderer) {
    const auto ending = [&](const std::string& name, const char* drawnBy) {
      return std::vector<std::string>{scene,          "--frames=4",
                                      "--renderer",   drawnBy,
                                      "--dump",       "pos=" + scratch.path(name + ".npy"),
                                      "--screenshot", scratch.path(name + ".png")};
    };
    ASSERT_EQ(render("", ending("right", "auto")).code, 0);
    for (const std::string& fault : faults) {
      SCOPED_TRACE(fault);
      expectFallback(openWindow("share,fail=" + fault, ending("seen", renderer)),
                     fault.substr(0, fault.find('@')));
      EXPECT_TRUE(readFile(scratch.path("seen.npy")) == readFile(scratch.path("right.npy")));
      EXPECT_EQ(readBitmap(scratch.path("seen.png")), readBitmap(scratch.path("right.png")));
    }
  };
  // The self-test, the allocation and the setup come first; the eighth is the last frame's.
  expectTheSameAfter({"clCreateFromGLBuffer@2", "clCreateFromGLTexture@2", "clEnqueueAcquireGLObjects@4+",
                      "clEnqueueAcquireGLObjects@8+", "clEnqueueReleaseGLObjects@6+"},
                     drift, "points");
  // While the renderers are timed.
  expectTheSameAfter({"clEnqueueAcquireGLObjects@5+"}, drift, "auto");
  // The first frame makes buffers while it holds others.
  expectTheSameAfter({"clEnqueueAcquireGLObjects@7+", "clEnqueueReleaseGLObjects@16+"},
                     scratch.write("kinds.cl", kEveryKindScene), "auto");
}

TEST_F(Faults, SharingThatWasDemandedNeverFallsBack) {
  expectMessage(openWindow("share,fail=clCreateFromGLTexture:-60", {gradient, "--transport=shared"}), 3,
                "the 'shared' transport is not available");
  expectMessage(openWindow("share,fail=clEnqueueAcquireGLObjects@6+",
                           {drift, "--transport=shared", "--renderer=points"}),
                3, "use --transport copy");
}

TEST_F(Faults, WithNoImagesTheWindowCopiesAndAFilterSaysWhatItLacks) {
  expectFallback(openWindow("share,no-images", {drift}), "has no images");
  const std::string filter = scratch.write(
      "filter.cl", "//@ buffer image layer[4, 4]\nkernel void k(write_only image2d_t layer) {}");
  expectMessage(render("no-images", {filter}), 2, "it has no images, which 'layer' needs");
  expectMessage(openWindow("no-images", {filter}), 2, "it has no images");
}

TEST_F(Faults, WithLittleLocalMemoryTheStandardPassesAdaptAndAGreedyKernelIsNamed) {
  const std::string sums = scratch.write("sums.cl", R"(//@ buffer float2 wave[1024]
//@ buffer float2 spectrum[1024]
//@ buffer uint keys[5000]
//@ buffer uint order[5000]
//@ setup fill over=5000
//@ run std.fft(values=wave, result=spectrum)
//@ run std.sort(keys=keys, values=order)
kernel void fill(global float2* wave, global uint* keys) {
  const uint i = get_global_id(0);
  keys[i] = i * 7919 % 5000;
  if (i < 1024) wave[i] = (float2)(i == 0, 0);
})");
  const auto dumps = [&](const std::string& modes) {
    const LayerOutcome outcome = render(modes, {sums, "--dump", "keys=" + scratch.path("k.npy"), "--dump",
                                                "spectrum=" + scratch.path("s.npy")});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return std::pair(readNpyAs(scratch.path("k.npy"), {Scalar::UInt}, {5000}),
                     readNpyAs(scratch.path("s.npy"), {Scalar::Float, 2}, {1024}));
  };
  const auto [keys, spectrum] = dumps("local=1024");
  for (std::size_t i = 0; i < 5000; ++i) ASSERT_EQ(keys.scalar(i), i);
  for (std::size_t i = 0; i < 2048; ++i) ASSERT_NEAR(spectrum.scalar(i), i % 2 == 0, 1e-5);

  const std::string greedy = scratch.write("greedy.cl", R"(//@ run greedy group=8,1
kernel void greedy(global float4* screen) {
  local volatile float tile[1024];
  tile[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  screen[0] = tile[0];
})");
  expectMessage(render("local=1024", {greedy}), 2, "greedy.cl:1:");
  expectMessage(openWindow("local=1024", {greedy}), 2, "needs 4096 bytes of local memory");
}

TEST_F(Faults, MemoryThatOtherProgramsHoldGivesTheParameterToLower) {
  expectMessage(render("memory=1000000", {drift, "--set=count=200000"}), 1,
                "other programs may hold the rest; lower 'count'");
  expectMessage(openWindow("share,memory=1000000", {gradient, "--size=640x480"}), 1,
                "choose a smaller --size");
}

}  // namespace faults
}  // namespace ks::test
