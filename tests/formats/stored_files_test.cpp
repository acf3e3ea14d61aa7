#include <kernelscope/npy.h>

#include "formats/user_settings.h"
#include "runtime/open_input.h"
#include "runtime/presets.h"
#include "support/support.h"

namespace ks::test {
namespace {

TEST(Presets, VersionOneOpensWhole) {
  const Preset preset = openInput(fixture("preset-v1.toml"));
  EXPECT_EQ(preset.title, "Seahorses");
  EXPECT_EQ(
      preset.parameters,
      (Settings{
          {"iterations", "2000"}, {"julia", "false"}, {"julia_point", "0.25,-0.5"}, {"palette", "ember"}}));
  EXPECT_EQ(preset.size, (Size{96, 54}));
  EXPECT_EQ(preset.samples, 2);
  Controls controls;
  EXPECT_THAT(applyPreset(preset, controls), IsEmpty());
  EXPECT_EQ(controls.view.height.text(), "0.01");
  EXPECT_EQ(controls.seed, 7);
}

TEST(Presets, WhatAPictureAddsToVersionOneOpensWhole) {
  const std::string text = readFile(fixture("picture-preset-v1.toml"));
  const Preset preset = parsePreset(text, "a.png");
  EXPECT_THAT(preset.warnings, IsEmpty());
  EXPECT_EQ(preset.zoom.value_or(ZoomFrame{}).endHeight, "1e-400");
  EXPECT_EQ(formatPreset(preset), text);
}

TEST(Presets, AwkwardTextSurvivesAFileAndAPicture) {
  const Preset preset{.scene = "a \"b\"\\.cl",
                      .parameters = {{"picture", "π\n[x] = 'y'"}, {"n", "007"}, {"pull", "0.1"}}};
  const Scratch scratch;
  writePng(scratch.path("p.png"), {{1, 1}, {1, 2, 3, 255}}, formatPreset(preset));
  const Preset read = openInput(scratch.path("p.png"));
  EXPECT_EQ(read.scene, preset.scene);
  EXPECT_EQ(read.parameters, preset.parameters);
  EXPECT_THAT(readBitmap(scratch.path("p.png")).rgba, ElementsAre(1, 2, 3, 255));
}

TEST(Presets, DamageIsNamedWithItsLine) {
  const auto parse = [](const char* text) { return refusal([&] { parsePreset(text, "p.toml"); }); };
  EXPECT_THAT(parse("version = 1\nscene = "), HasSubstr("p.toml:2:"));
  EXPECT_THAT(parse("version = 1\n[parameters]\npull = 0,5"),
              AllOf(HasSubstr("p.toml:3:"), HasSubstr("decimals with a point")));
  EXPECT_THAT(parse("scene = 'x'"), HasSubstr("version = 1"));
  EXPECT_THAT(parse("version = 2"), HasSubstr("a later Kernelscope"));
  EXPECT_THAT(parse("version = 1"), HasSubstr("names no scene"));
  EXPECT_THAT(parse("version = 1\nview = 3"), HasSubstr("[section]"));
  EXPECT_THAT(parse("version = 1\n[picture]\nwidth = 0"), HasSubstr("p.toml:3:"));
  EXPECT_THAT(parse("version = 1\n[picture]\nwidth = 5"), HasSubstr("both a width and a height"));
}

TEST(Presets, AParameterThatIsGoneIsAWarning) {
  Controls controls;
  const auto warnings = applyPreset(
      parsePreset("\xEF\xBB\xBFversion = 1\r\nscene = 'Particles'\r\n[parameters]\r\ngone = 1\r\npull = 3",
                  "p.toml"),
      controls);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_THAT(warnings[0].text(), AllOf(HasSubstr("p.toml:4: warning"), HasSubstr("'gone'")));
  EXPECT_EQ(controls.settings, (Settings{{"pull", "3"}}));
}

TEST(Presets, WhatOnlyTheSceneCanRefuseIsNamedWithItsLineToo) {
  Controls controls;
  const auto apply = [&](const std::string& text) {
    return applyPreset(parsePreset("version = 1\n" + text, "p.toml"), controls);
  };
  EXPECT_THAT(refusal([&] { apply("scene = 'lfie'"); }),
              HasSubstr("p.toml:2: error: there is no scene 'lfie'"));
  EXPECT_THAT(refusal([&] { apply("scene = 'particles'\n[view]\nheight = 'tall'"); }),
              HasSubstr("p.toml:4:"));
  EXPECT_THAT(apply("scene = 'particles'\n[view]\n\nyaw = 1").at(0).text(), HasSubstr("p.toml:5: warning"));
}

TEST(Presets, EveryShippedOneFitsItsScene) {
  for (const Preset& preset : shippedPresets()) {
    Controls controls;
    EXPECT_THAT(applyPreset(preset, controls), IsEmpty()) << preset.file;
  }
}

TEST(UserSettings, VersionOneOpensAndIsWrittenBackTheSame) {
  const std::string text = readFile(fixture("settings-v1.toml"));
  const UserSettings settings = parseUserSettings(text, "s.toml");
  EXPECT_EQ(settings, (UserSettings{1.3, {1600, 900}}));
  EXPECT_EQ(formatUserSettings(settings), text);
  EXPECT_THAT(refusal([] { parseUserSettings("version = 1\ntext_scale = nan", "s.toml"); }),
              HasSubstr("s.toml:2:"));
}

std::string npyFile(const std::string& header, const std::string& data) {
  return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST(Npy, LanesAreLastAndRowsFirstAsNumPyExpects) {
  const Scratch scratch;
  HostArray array = HostArray::zeros({Scalar::Float, 4}, {3, 2});
  array.setScalar(23, 1.5);
  writeNpy(scratch.path("a.npy"), array);
  const std::string bytes = readFile(scratch.path("a.npy"));
  EXPECT_THAT(bytes, HasSubstr("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3, 4), }"));
  EXPECT_EQ((bytes.size() - array.bytes.size()) % 64, 0);
  EXPECT_EQ(readNpyAs(scratch.path("a.npy"), array.type, array.shape).bytes, array.bytes);
}

TEST(Npy, BigEndianFortranArraysOfAnotherTypeAreConverted) {
  const Scratch scratch;
  const std::string path =
      scratch.write("a.npy", npyFile("{'descr': '>i2', 'fortran_order': True, 'shape': (3, 2), }",
                                     std::string("\0\1\0\3\0\5\0\2\0\4\1\0", 12)));
  const HostArray array = readNpyAs(path, {Scalar::Float, 2}, {3});
  EXPECT_THAT(std::vector(array.as<float>().begin(), array.as<float>().end()),
              ElementsAre(1, 2, 3, 4, 5, 256));
  EXPECT_THAT(refusal([&] {
                readNpyAs(path, {Scalar::UChar, 2}, {3});
              }),
              HasSubstr("256, which does not fit"));
  EXPECT_THAT(refusal([&] {
                readNpyAs(path, {Scalar::Float, 2}, {4});
              }),
              HasSubstr("shape (3, 2), but the buffer has shape (4, 2)"));
}

TEST(Npy, FieldsAreMatchedByNameWhateverTheirOrderNestingAndPadding) {
  const ElementType wanted =
      ElementType::ofStruct("P", {{"at[1].x", Scalar::Float, 0}, {"shape", Scalar::Int, 4, {2}}}, 16);
  const std::string header =
      "{'descr': [('shape', '>i2', (2,)), ('', '|V1'), ('at', [('x', '|u1')], (2,))], 'fortran_order': "
      "False, 'shape': (1,), }";
  const HostArray found = parseNpy(npyFile(header, std::string("\0\1\1\0?\5\6", 7)), "a.npy");
  const HostArray array = asElementsOf(found, wanted, "a.npy");
  EXPECT_THAT((std::array{array.scalar(0), array.scalar(1), array.scalar(2)}), ElementsAre(6, 1, 256));
  EXPECT_THAT(refusal([&] { asElementsOf(found, ElementType::ofStruct("Q", {{"mass"}}, 4), "a.npy"); }),
              HasSubstr("has no 'mass', which Q has"));
  EXPECT_THAT(refusal([&] { asElementsOf(found, {Scalar::Float}, "a.npy"); }), HasSubstr("has fields"));
}

TEST(Npy, DamageIsNamed) {
  const auto parse = [](const std::string& bytes) { return refusal([&] { parseNpy(bytes, "a.npy"); }); };
  const std::string sound = npyFile("{'descr': '<f4', 'fortran_order': False, 'shape': (2,), }", "12345678");
  for (std::size_t length = 0; length < sound.size(); ++length)
    EXPECT_THAT(parse(sound.substr(0, length)), HasSubstr("a.npy: error"));
  EXPECT_THAT(parse(npyFile("{'descr': '<c8', 'fortran_order': False, 'shape': (), }", "")),
              HasSubstr("'<c8'"));
  EXPECT_THAT(parse(npyFile("{'descr': '<f4', 'fortran_order': False, 'shape': (1e15, 1e15), }", "")),
              HasSubstr("cut short"));
}

}  // namespace
}  // namespace ks::test
