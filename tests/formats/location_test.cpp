#include "deep_zoom/location_file.h"
#include "formats/palette.h"
#include "runtime/open_input.h"
#include "support/support.h"

namespace ks::test {
namespace locations {

constexpr const char* kKfr = "Re: -0.5\nIm: 0.25\nZoom: 2\n";

Preset opened(const std::string& name, const std::string& text) {
  return openInput(Scratch().write(name, text));
}

std::string refusalOf(const std::string& name, const std::string& text) {
  return refusal([&] { opened(name, text); });
}

View viewOf(const Preset& preset) {
  View view{.kind = ViewKind::Plane, .deep = true};
  for (const auto& [key, text] : preset.view) view.set(key, text);
  return view;
}

// From the centre to the point one unit to the right and two up in the picture.
void expectRightAndUp(const Preset& preset, double x, double y) {
  const glm::dvec2 offset = viewOf(preset).offsetInPixels({6, 3}, {10, 10});
  EXPECT_NEAR(offset.x, x, 1e-9);
  EXPECT_NEAR(offset.y, y, 1e-9);
}

TEST(Location, EachFormatKeepsItsOwnOrientation) {
  // Kalles Fraktaler: e^(i angle) (1 - 2i), conjugated if the axis points up.
  expectRightAndUp(opened("a.kfr", kKfr), 1, -2);
  expectRightAndUp(opened("a.kfr", kKfr + std::string("RotateAngle: 90\n")), 2, 1);
  expectRightAndUp(opened("a.kfr", kKfr + std::string("RotateAngle: 90\nImagPointsUp: 1\n")), 2, -1);
  // Fraktaler 3: e^(i angle) (1 + 2i), conjugated if reflected.
  expectRightAndUp(opened("a.f3.toml", "location.zoom = \"2\""), 1, 2);
  expectRightAndUp(opened("a.f3.toml", "transform.rotate = 90"), -2, 1);
  expectRightAndUp(opened("a.f3.toml", "[transform]\nrotate = 90.0\nreflect = true"), -2, -1);
  expectRightAndUp(opened("a.f3.toml", "transform.vertical_flip = true"), 1, -2);
}

TEST(Location, KeysThatAreLeftOutTakeThatProgramsDefaults) {
  const Preset kfr =
      opened("a.kfr", kKfr + std::string("real: 1\nMultiColors: \nBailoutRadiusCustom: 2\nNew: x\n"));
  EXPECT_EQ(kfr.parameters,
            (Settings{{"bailout", "10000"}, {"formula", "mandelbrot"}, {"iterations", "200"}}));
  EXPECT_EQ(kfr.view.at("center"), "-0.5,0.25");
  EXPECT_EQ(kfr.view.at("height"), "2");
  EXPECT_THAT(kfr.warnings, IsEmpty());
  EXPECT_EQ(opened("a.kfr", kKfr + std::string("SmoothMethod: 1")).parameters.at("bailout"), "2");

  const Preset f3 = opened("a.f3.toml", "location.real = \"-0.57\"\n[colour]\nshader = \"x\"");
  EXPECT_EQ(f3.parameters, (Settings{{"bailout", "625"}, {"formula", "mandelbrot"}, {"iterations", "1024"}}));
  EXPECT_EQ(f3.view.at("center"), "-0.57,0");
  EXPECT_EQ(f3.size, (Size{1024, 576}));
}

TEST(Location, AFileAsWindowsSavesItReadsLikeACleanOne) {
  EXPECT_EQ(opened("A.KFR", "\xEF\xBB\xBFRE : -0.5 \r\n\r\nim:\t0.25\r\nZoom: 2.00e000").view,
            opened("a.kfr", kKfr).view);
}

TEST(Location, AMissingOrMalformedCoordinateIsNamed) {
  EXPECT_THAT(refusalOf("a.kfr", "Re: 0\nZoom: 1\nimag: 1\n"), HasSubstr("no 'Im'"));
  EXPECT_THAT(refusalOf("a.kfr", "Re:\nIm: 0\nZoom: 1\n"), HasSubstr("'Re' must be"));
  EXPECT_THAT(refusalOf("a.kfr", "Re: 0\nIm: 0,5\nZoom: 1\n"),
              AllOf(HasSubstr("a.kfr:2"), HasSubstr("'Im'"), HasSubstr("point")));
  EXPECT_THAT(refusalOf("a.kfr", "Re: 0\nIm: 0\nZoom: 0\n"), HasSubstr("'Zoom' must be above 0"));
  EXPECT_THAT(refusalOf("a.kfr", "Re: 0\nIm: 0\nZoom: 1e999999\n"),
              AllOf(HasSubstr("'Zoom'"), HasSubstr("limit")));
  EXPECT_THAT(refusalOf("a.f3.toml", "location.imag = \"abc\""), HasSubstr("'location.imag'"));
  EXPECT_THAT(refusalOf("a.f3.toml", "location.real = 0.123"), HasSubstr("in quotes"));
  EXPECT_THAT(refusalOf("a.f3.toml", "[Location]\nreal = \"1\""), HasSubstr("[location]"));
  EXPECT_THAT(refusalOf("a.f3.toml", ""), HasSubstr("'location.real'"));
}

TEST(Location, WhatWeCannotDrawIsRefusedByName) {
  for (const std::string line : {"FractalType: 2", "Power: 3", "UseHybridFormula: 1", "SeedI: 0.1",
                                 "StretchAmount: 1", "ExponentialMap: 1"})
    EXPECT_THAT(refusalOf("a.kfr", kKfr + line), HasSubstr(line));
  for (const std::string line : {"power = 3", "abs_x = true", "neg_y = true", "opcodes = \"sqr sqr add\""})
    EXPECT_THAT(refusalOf("a.f3.toml", "[[formula]]\n" + line), HasSubstr(line.substr(0, 5)));
  for (const std::string line : {"transform.stretch_amount = 5", "transform.exponential_map = true"})
    EXPECT_THAT(refusalOf("a.f3.toml", line), HasSubstr(line));
  EXPECT_THAT(refusalOf("a.f3.toml", "[[formula]]\n[[formula]]\nabs_x = true\nabs_y = true"),
              HasSubstr("hybrid"));
}

TEST(Location, WhatIsSavedReadsBackToEveryDigit) {
  const Scratch scratch;
  const std::string center = "-1." + std::string(700, '7') + ",1.5e-300";
  for (const char* flip : {"true", "false"}) {
    const Settings settings{{"center", center}, {"flip", flip}, {"height", "2.5e-690"}, {"rotate", "33.5"}};
    Parameters parameters{{"iterations", {{123456}}}, {"bailout", {{300}}}, {"formula", {{1}}}};
    for (const char* name : {"a.kfr", "a.f3.toml"}) {
      writeLocation(scratch.path(name), viewOf({.view = settings}), parameters, {640, 360});
      const Preset back = openInput(scratch.path(name));
      EXPECT_EQ(back.view, settings);
      EXPECT_EQ(back.parameters,
                (Settings{{"bailout", "300"}, {"formula", "burning_ship"}, {"iterations", "123456"}}));
    }
    parameters.insert({{"julia", {{1}}}, {"julia_point", {{0, 1}}}});
    EXPECT_THAT(refusal([&] { writeLocation(scratch.path("j.kfr"), viewOf({}), parameters, {}); }),
                HasSubstr("Julia"));
  }
}

TEST(Palette, ReadsFractintAndGimpFiles) {
  const std::vector<Swatch> expected{{0, 0, 168}, {252, 233, 79}};
  EXPECT_EQ(parsePalette("0 0 168  the 1st\r\n\r\n 252\t233 79\r\n\x1A", "a.map"), expected);
  EXPECT_EQ(parsePalette("GIMP Palette\nName: x\nColumns: 3\n#\n  0   0 168\n252 233  79\tButter 1", "a.gpl"),
            expected);
}

TEST(Palette, ABadLineOrAnEmptyFileIsRefused) {
  EXPECT_THAT(refusal([] { parsePalette("1 2 3\n1 2 256\n", "a.map"); }), HasSubstr("a.map:2"));
  EXPECT_THAT(refusal([] { parsePalette("1 2\n", "a.map"); }), HasSubstr("three whole numbers"));
  EXPECT_THAT(refusal([] { parsePalette("GIMP Palette\n", "a.gpl"); }), HasSubstr("no colours"));
}

}  // namespace locations
}  // namespace ks::test
