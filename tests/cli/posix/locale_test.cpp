#include <clocale>
#include <locale>
#include <nlohmann/json.hpp>

#include "deep_zoom/zoom_location.h"
#include "formats/user_settings.h"
#include "support/support.h"

namespace ks::test {
namespace commas {

// German, built into a scratch folder, since a machine need not have it.
class DecimalCommas : public ::testing::Test {
 protected:
  void SetUp() override {
    const Outcome built = run({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch.path("de_DE")});
    ASSERT_EQ(run({"locale", "decimal_point"}, german).out, ",\n") << built.err;
  }

  void TearDown() override {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

  Scratch scratch;
  std::vector<std::string> german{"LOCPATH=" + scratch.path(), "LC_ALL=de_DE"};
};

constexpr const char* kScene = R"(#include "my part.h"
//@ param float level = 0.25 range=0..1500.5 define
//@ param float gain = 0.5
//@ view plane center=-0.5,1000.25 height=2.5
kernel void draw(global float4* screen, int2 resolution, float gain, float2 view_center, float pixel_size) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] = (float4)(level, gain, view_center.x + HALF, pixel_size);
})";

TEST_F(DecimalCommas, TheProgramWritesTheSameFiles) {
  scratch.write("my folder/my part.h", "#define HALF 0.75f\n");
  const std::string scene = scratch.write("my folder/my scene.cl", kScene);
  const auto draw = [&](const std::string& name, const std::vector<std::string>& environment) {
    const Outcome outcome = kernelscope(
        {"render", scene, "--set", "gain=0.125", "--size", "1000x2", "--json", "-o", scratch.path(name)},
        environment);
    EXPECT_TRUE(nlohmann::json::accept(outcome.out)) << outcome.out << outcome.err;
    return readFile(scratch.path(name));
  };
  EXPECT_TRUE(draw("plain one.png", {"LC_ALL=C"}) == draw("german one.png", german));
  const Bitmap picture = readBitmap(scratch.path("german one.png"));
  EXPECT_THAT(std::vector(picture.rgba.begin(), picture.rgba.begin() + 3), ElementsAre(64, 32, 64));
}

struct GermanNumbers : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

// A program that embeds the engine may set the locale, and so do some window libraries and drivers.
TEST_F(DecimalCommas, TheEngineIgnoresTheLocaleOfItsProcess) {
  const auto everything = [&] {
    scratch.write("my part.h", "#define HALF 0.75f\n");
    Player player;
    play(player,
         controlsFor(loadScene(scratch.write("my scene.cl", kScene)), {{"gain", "0.125"}}, {1000, 2}));
    const ZoomLocation place =
        parseKfr("Re: -1.25\nIm: 0.5e-3\nZoom: 1.5E30\nIterations: 12000\nRotateAngle: 1.5", "x.kfr");
    return fmt::format("{} {}{}{}{}{}", fmt::join(read<float>(player, "screen"), " "),
                       formatPreset(player.preset()), formatKfr(place),
                       formatF3(parseF3(formatF3(place), "x.f3.toml")),
                       formatPreset(parsePreset(readFile(fixture("preset-v1.toml")), "p.toml")),
                       formatUserSettings(parseUserSettings("version = 1\ntext_scale = 1.25", "s.toml")));
  };
  const std::string plain = everything();
  setenv("LOCPATH", scratch.path().c_str(), 1);
  // Not std::locale("de_DE"): under LOCPATH, glibc's newlocale leaks.
  std::locale::global(std::locale(std::locale::classic(), new GermanNumbers));
  std::setlocale(LC_ALL, "de_DE");
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(everything(), plain);
}

}  // namespace commas
}  // namespace ks::test
