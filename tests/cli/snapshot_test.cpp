#include <kernelscope/npy.h>

#include "formats/npz.h"
#include "support/support.h"

namespace ks::test {
namespace {

// Both halves of `wave`, the clock, the pointer and the screen all bear on the next frame.
constexpr const char* kWaveScene = R"(//@ param float gain = 1
//@ param int n = 6
//@ buffer float2 wave[n] pingpong
//@ run swing
//@ run draw
kernel void swing(global const float2* wave, global float2* wave_next, float time, float gain, float2 mouse_before) {
  const int i = get_global_id(0);
  wave_next[i] = wave[i] - 0.5f * wave_next[i] + (float2)(gain * time, i + mouse_before.x);
}
kernel void draw(global float4* screen, int2 resolution, global const float2* wave) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] += wave[0].x / 10;
}
)";

class Snapshots : public ::testing::Test {
 protected:
  Snapshots() {
    fs::current_path(scratch.path());
    scratch.write("wave.cl", kWaveScene);
  }
  ~Snapshots() override { fs::current_path(fs::temp_directory_path()); }

  static void render(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "render");
    const Outcome outcome = kernelscope(arguments);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
  }
  static std::string refusalOf(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "render");
    const Outcome outcome = kernelscope(arguments);
    EXPECT_EQ(outcome.code, 2) << outcome.err;
    return outcome.err;
  }
  static void saveFive() {
    render({"wave.cl", "--size=4x3", "--dt=0.1", "--mouse=1,2", "--frames=5", "--save-state=five.npz"});
  }

  Scratch scratch;
};

TEST_F(Snapshots, FiveFramesASaveAndFiveMoreAreTenInEveryOutput) {
  saveFive();
  render({"five.npz", "--frames=5", "--save-state=five.npz", "-o", "resumed.png"});
  render({"wave.cl", "--size=4x3", "--dt=0.1", "--mouse=1,2", "--frames=10", "--save-state=ten.npz", "-o",
          "ten.png"});
  EXPECT_TRUE(readFile("five.npz") == readFile("ten.npz"));
  EXPECT_TRUE(readFile("resumed.png") == readFile("ten.png"));
}

TEST_F(Snapshots, APictureThatChangedCourseNamesItsSnapshotAndIsDrawnAgainFromIt) {
  saveFive();
  render({"five.npz", "--frames=2", "--set=gain=-3", "-o", "a.png", "--dump=wave=a.npy"});
  EXPECT_EQ(openInput("a.png").snapshot, "five.npz");
  render({"a.png", "-o", "b.png", "--dump=wave=b.npy"});
  EXPECT_TRUE(readFile("a.npy") == readFile("b.npy"));
  render({"five.npz", "--frames=1", "--save-state=five.npz"});
  EXPECT_THAT(refusalOf({"a.png", "-o", "b.png"}), HasSubstr("five.npz: error: the file has changed"));
}

TEST_F(Snapshots, HoldTheBuffersAsDumpsDoAndNoCodeAndMoveWithTheirScene) {
  saveFive();
  render({"five.npz", "--frames=0", "--dump=wave=wave.npy"});
  EXPECT_EQ(NpzReader("five.npz").read("wave").bytes, parseNpy(readFile("wave.npy"), "").bytes);
  EXPECT_THAT(readFile("five.npz"), Not(HasSubstr("kernel void")));
  for (const char* name : {"five.npz", "wave.cl"}) fs::rename(name, ensureFolder("moved") / name);
  render({"moved/five.npz", "-o", "a.png"});
}

TEST_F(Snapshots, ASourceThatIsAskedForSomethingElseGivesItUnlessTheSetupBeganFromIt) {
  scratch.write("red.map", "255 0 0\n200 0 0\n");
  render({"mandelbrot", "--size=32x24", "--frames=1", "--save-state=m.npz"});
  render({"m.npz", "--set=palette_file=red.map", "--dump=swatches=resumed.npy"});
  render({"mandelbrot", "--size=32x24", "--set=palette_file=red.map", "--dump=swatches=fresh.npy"});
  EXPECT_TRUE(readFile("resumed.npy") == readFile("fresh.npy"));

  scratch.write("a.csv", "mass,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0\n1,1,0,0,0,0,0\n");
  scratch.write("b.csv", "mass,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0\n1,2,0,0,0,0,0\n");
  render({"nbody", "--size=32x24", "--set=bodies=a.csv", "--frames=1", "--save-state=n.npz"});
  render({"n.npz", "-o", "n.png"});
  EXPECT_THAT(refusalOf({"n.npz", "--set=bodies=b.csv"}), HasSubstr("its setup began from"));
}

TEST_F(Snapshots, OneThatAnotherProgramWroteIsNamedByItsPictures) {
  saveFive();
  std::string bytes = readFile("five.npz");
  bytes.back() = '?';  // in the archive's comment
  render({scratch.write("edited.npz", bytes), "-o", "a.png"});
  EXPECT_EQ(openInput("a.png").snapshot, "edited.npz");
}

TEST_F(Snapshots, OneOfVersion1StillGoesOn) {
  render({fixture("snapshot-v1.npz"), "--frames=3", "--dump=cells=resumed.npy"});
  render({"life", "--size=32x24", "--set=side=64", "--frames=8", "--dump=cells=whole.npy"});
  EXPECT_TRUE(readFile("resumed.npy") == readFile("whole.npy"));
}

TEST_F(Snapshots, ThatAreCutShortDamagedOrLaterAreRefusedWithTheCause) {
  saveFive();
  const std::string sound = readFile("five.npz");
  std::string flipped = sound;
  flipped[sound.find("wave.npy") + 150] ^= 1;
  EXPECT_THAT(refusalOf({scratch.write("short.npz", sound.substr(0, sound.size() / 2))}),
              HasSubstr("short.npz: error: the file is cut short"));
  EXPECT_THAT(refusalOf({scratch.write("flipped.npz", flipped)}),
              HasSubstr("damaged: 'wave' does not match its checksum"));
  EXPECT_EQ(kernelscope({"check", "flipped.npz"}).code, 2);
  EXPECT_THAT(refusalOf({scratch.write("text.npz", "words")}), HasSubstr("not a .npz file"));

  HostArray version = HostArray::zeros({Scalar::Int}, {1});
  version.setScalar(0, 2);
  for (const auto& [array, problem] :
       {std::pair{"kernelscope.version", "version 2, and needs a later Kernelscope"},
        {"arr_0", "no snapshot"}}) {
    NpzWriter other("other.npz");
    other.add(array, version);
    other.commit();
    EXPECT_THAT(refusalOf({"other.npz"}), HasSubstr(problem));
  }
  EXPECT_THAT(refusalOf({"wave.cl", "--save-state=other.npz"}), HasSubstr("which is not a snapshot"));
  EXPECT_THAT(refusalOf({"wave.cl", "--save-state=x.png"}), HasSubstr("must end in .npz"));
}

TEST_F(Snapshots, WhoseBuffersNoLongerFitAreRefusedButEditedKernelsGoOn) {
  saveFive();
  EXPECT_THAT(
      refusalOf({"five.npz", "--set=n=7"}),
      HasSubstr("no longer fits the scene: its 'wave' has 6x2 floats, where float2[7] needs 7x2 floats"));
  render({"five.npz", "--size=8x8", "-o", "larger.png"});
  EXPECT_EQ(openInput("larger.png").size, (Size{8, 8}));
  scratch.write("wave.cl", "//@ buffer int extra[1]\n" + std::string(kWaveScene));
  EXPECT_THAT(refusalOf({"five.npz"}), HasSubstr("it has no buffer 'extra'"));
  scratch.write("wave.cl", "// edited\n" + std::string(kWaveScene));
  render({"five.npz", "-o", "a.png"});
}

}  // namespace
}  // namespace ks::test
