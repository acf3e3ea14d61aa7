#include <random>

#include "base/text.h"
#include "runtime/open_input.h"
#include "support/support.h"

namespace ks::test {
namespace limits {

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// The rest is a hole, which takes no room.
std::string grown(const std::string& path, std::uintmax_t size = 3ULL << 30) {
  fs::resize_file(path, size);
  return path;
}

// The start of a real PNG of 1.6 gigapixels.
std::string startOfVastPng(const std::string& preset = "") {
  const Scratch scratch;
  Pipeline pipeline;
  PngWriter writer(pipeline, scratch.path("x.png"), {40000, 40000}, false, preset);
  std::vector<std::uint8_t> noise(std::size_t{4} * 40000 * 8);  // enough of it to reach the disk
  std::ranges::generate(noise, std::mt19937(1));
  writer.writeRows(noise);
  pipeline.finish();
  return readFile(scratch.path(scratch.names().at(0)));
}

std::string startOfVastJpeg() {
  std::string bytes = readFile(fixture("../../assets/pictures/still-life.jpg"));
  const std::size_t frame = std::min(bytes.find("\xFF\xC0"), bytes.find("\xFF\xC2"));
  return bytes.replace(frame + 5, 4, "\xC3\x50\xC3\x50");
}

TEST(Limits, EachIsRefusedWithItsFigure) {
  const Scratch in;
  for (int i = 0; i < 40; ++i)
    in.write(fmt::format("deep{}.h", i), fmt::format("#include \"deep{}.h\"", i + 1));
  for (int i = 0; i < 30; ++i)
    in.write(fmt::format("twice{}.h", i), repeated(fmt::format("#include \"twice{}.h\"\n", i + 1), 2));
  in.write("twice30.h", "");
  in.write("long.h", std::string(3 << 20, ' '));
  in.write("a.h", "#include \"./b.h\"");
  in.write("b.h", "\n#include \"a.h\"");
  const std::string digits = "0." + std::string(100000, '1');
  const std::string dots = repeated("a.\"=\\\"\".'#'.", 100000);

  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{grown(in.write("big.cl", ""), (4 << 20) + 1)},
       "big.cl: error: the file is larger than the limit of 4.0 MiB"},
      {{in.write("deep.cl", "#include \"deep0.h\"")}, "includes nest deeper than the limit of 32"},
      {{in.write("twice.cl", "#include \"twice0.h\"")}, "more often than the limit of 10000 times"},
      {{in.write("long.cl", repeated("#include \"long.h\"\n", 3))}, "larger than the limit of 8.0 MiB"},
      {{in.write("cycle.cl", "#include \"a.h\"")},
       fmt::format("{1}:2:1: error: the includes form a cycle: {2} -> {0} -> {1} -> {0}", in.path("a.h"),
                   in.path("b.h"), in.path("cycle.cl"))},
      {{grown(in.write("big.rle", ""))}, "big.rle: error: the file is larger than the limit of 2.0 GiB"},
      {{grown(in.write("bodies", ""))}, "bodies: error: the file is larger than the limit of 2.0 GiB"},
      // Were they read before their header is looked at, these two would meet the limit of 2 GiB first.
      {{grown(in.write("vast.png", startOfVastPng()))}, "40000x40000; the limit is 1 gigapixel"},
      {{grown(in.write("vast.jpg", startOfVastJpeg()))}, "50000x50000; the limit is 1 gigapixel"},
      {{"mandelbrot", "--size", "126492x126492"}, "the limit of 16 gigapixels"},
      {{"mandelbrot", "--set", "view.center=0," + digits}, "100001 digits; the limit is 100000"},
      {{in.write("long.kfr", "Im: 0\nZoom: 1\nRe: " + digits)},
       "long.kfr:3: error: in 'Re', a coordinate has"},
      {{in.write("dots.toml", "version = 1\n" + dots + "a = 1")},
       "dots.toml:2: error: a dotted key has at most 64"},
      {{in.write("dots.f3.toml", "[" + dots + "a]")}, "a dotted key has at most 64 parts"},
      {{in.write("later.toml", "version = 1e52")}, "needs a later Kernelscope"},
      {{in.write("memory.cl",
                 "//@ param int n = 2000000\n//@ buffer float a[n, n]\nkernel void k(global float* a) {}")},
       "lower 'n' to"},
  };
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), {"render", "-o", in.path("out.png")});
    const Outcome outcome = kernelscope(arguments);
    EXPECT_EQ(outcome.code, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(Limits, APosterPastThemStillGivesItsPreset) {
  const Scratch scratch;
  const std::string poster = scratch.write("poster.png", startOfVastPng("version = 1\nscene = \"life\""));
  EXPECT_EQ(openInput(grown(poster)).scene, "life");
}

TEST(Limits, DotsInValuesAndCommentsAreNoKeys) {
  const std::string dots(100, '.');
  const Preset preset =
      parsePreset(fmt::format("version = 1 # {0}\nscene = '{0}'\ntitle = \"\\\"{0}\"\nparameters.p = [{1}]",
                              dots, repeated("0.5,", 100)),
                  "p.toml");
  EXPECT_EQ(preset.title, '"' + dots);
  EXPECT_EQ(split(preset.parameters.at("p"), ',').size(), 100);
}

}  // namespace limits
}  // namespace ks::test
