// No output may destroy an input, another output, or a file of another kind.
#include <kernelscope/npy.h>

#include <map>

#include "runtime/open_input.h"
#include "scenes/grey_picture.h"
#include "support/support.h"

namespace ks::test {
namespace outputs {

using Words = std::vector<std::string>;

class Outputs : public ::testing::Test {
 protected:
  Outputs() {
    fs::current_path(scratch.path());
    scratch.write(
        "a.cl",
        "//@ buffer float pos[4]\nkernel void step(global float* pos) { pos[get_global_id(0)] += 1; }");
    scratch.write("a.toml", "version = 1\nscene = \"a.cl\"\n");
    scratch.write("b.toml", "version = 1\nscene = \"a.cl\"\n");
    scratch.write("coast.csv", "x,y,z,vx,vy,vz,mass\n4,0,0,1,0,0,1\n");
    scratch.write("baseline.json", R"({"version": 1})");
    writePng("photo.png", colorNoise({8, 8}));
    writePng("f1.png", colorNoise({8, 8}));
    fs::create_symlink("a.cl", "link.png");
    fs::create_symlink("b.toml", "preset.png");
    fs::create_symlink("b.toml", "g2.png");
    fs::create_symlink("later.png", "dangling.png");
    fs::create_hard_link("photo.png", "twin.png");
    fs::create_directory_symlink(".", "here");
  }
  ~Outputs() override { fs::current_path(fs::temp_directory_path()); }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> all;
    for (const std::string& name : scratch.names()) all[name] = isFile(name) ? readFile(name) : "";
    return all;
  }

  void expectRefusals(const std::vector<Words>& commands, const std::string& cause) const {
    const auto before = contents();
    for (const Words& command : commands) {
      SCOPED_TRACE(fmt::format("{}", fmt::join(command, " ")));
      const Outcome outcome = kernelscope(command);
      EXPECT_EQ(outcome.code, 2);
      EXPECT_THAT(outcome.err, HasSubstr(cause));
      EXPECT_TRUE(contents() == before);
    }
  }

  Scratch scratch;
};

TEST_F(Outputs, NoneReplacesAnInputByAnyName) {
  expectRefusals({{"render", "photo.png", "-o", "photo.png"},
                  {"render", "photo.png", "-o", "twin.png"},
                  {"render", "blur", "--set", "picture=photo.png", "--screenshot", "here/photo.png"},
                  {"render", "f1.png", "--frames", "3", "-o", "f%d.png"},
                  {"render", "coast.csv", "--dump", "pos=coast.csv"},
                  {"render", "a.toml", "-o", "link.png"},
                  {"bench", "a.toml", "--trace", "a.toml"},
                  {"photo.png", "--frames", "1", "--screenshot", "photo.png"}},
                 "would replace the input");
}

TEST_F(Outputs, NoneReplacesAnother) {
  expectRefusals({{"render", "a.cl", "-o", "y.png", "--dump", "pos=y.png"},
                  {"render", "a.cl", "--dump", "pos=y.npy", "--dump", "screen=here/y.npy"},
                  {"render", "a.cl", "-o", "dangling.png", "--trace", "later.png"},
                  {"render", "a.cl", "--frames", "9", "-o", "h%03d.png", "--screenshot", "h007.png"},
                  {"bench", "a.toml", "b.toml", "--dump", "pos=y.npy"},
                  {"check", "a.cl", "--junit", "report", "--html", "report"}},
                 "give each output a name of its own");
}

TEST_F(Outputs, NoneReplacesAFileOfAnotherKind) {
  expectRefusals({{"check", "--junit", "a.toml", "b.toml"},
                  {"check", "--html", "photo.png", "a.cl"},
                  {"render", "a.cl", "--dump", "pos=coast.csv"},
                  {"render", "a.cl", "--trace", "photo.png"},
                  {"render", "a.cl", "--trace", "baseline.json"},
                  {"render", "a.cl", "-o", "preset.png"},
                  {"render", "a.cl", "--frames", "3", "-o", "g%d.png"},
                  {"learn", "--grade", ".", "--csv", "coast.csv"}},
                 "would replace this file, which is not");
  expectRefusals({{"render", "blur", "-o", "link.png"}}, "source code");
}

TEST_F(Outputs, AnEarlierOutputIsReplacedAndADumpCarriesItsLoadOn) {
  const Words first{"render",    "a.cl",    "--size", "4x4",    "-o",
                    "photo.png", "--trace", "t.json", "--dump", "pos=state"};
  ASSERT_EQ(kernelscope(first).code, 0);
  Words next = first;
  next.insert(next.end(), {"--load", "pos=state"});
  ASSERT_EQ(kernelscope(next).code, 0);
  EXPECT_THAT(readNpyAs("state", {Scalar::Float}, {4}).as<float>(), ElementsAre(2, 2, 2, 2));
}

TEST_F(Outputs, NeitherARecordingNorADumpReplacesALoadThatItWasNotGiven) {
  ASSERT_EQ(kernelscope({"check", "a.cl", "--record", "."}).code, 0);
  ASSERT_EQ(kernelscope({"render", "a.cl", "--size", "4x4", "--load", "pos=a/1-pos.npy", "-o", "a.png"}).code,
            0);
  expectRefusals({{"check", "a.cl", "--load", "pos=a/1-pos.npy", "--record", "."},
                  {"render", "a.png", "--dump", "pos=a/1-pos.npy"}},
                 "would replace the input");
}

TEST_F(Outputs, AFormatThatWeDoNotReadIsNamed) {
  for (const auto& [name, format] : {std::pair{"glider.mc", "macrocell"},
                                     {"a.LIF", "Life 1.05"},
                                     {"a.webp", "WebP"},
                                     {"a.wav", "sound"},
                                     {"a.zip", "archives"},
                                     {"a.par", "Fractint"},
                                     {"a.flame", "flames"}}) {
    scratch.write(name, "1 2 3\n");
    EXPECT_THAT(refusal([path = name] { openInput(path); }),
                AllOf(HasSubstr("does not read"), HasSubstr(format)));
  }
}

}  // namespace outputs
}  // namespace ks::test
