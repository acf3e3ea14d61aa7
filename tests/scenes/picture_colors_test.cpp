// Transparency and colour, from a picture's file through a scene to the PNG.
#include <cmath>

#include "formats/picture.h"
#include "scenes/grey_picture.h"
#include "support/support.h"

namespace ks::test {
namespace picture_colors {

// A disc of one colour, with another hidden where it is clear.
Bitmap sticker(std::array<std::uint8_t, 3> shown, std::array<std::uint8_t, 3> hidden) {
  Bitmap bitmap{.size = {24, 24}, .hasAlpha = true};
  for (int i = 0; i < 24 * 24; ++i) {
    const bool isInside = std::hypot(i % 24 - 12, i / 24 - 12) < 7;
    for (int c = 0; c < 3; ++c) bitmap.rgba.push_back(isInside ? shown.at(c) : hidden.at(c));
    bitmap.rgba.push_back(isInside ? 255 : 0);
  }
  return bitmap;
}

Bitmap filtered(const ScenePtr& scene, const Bitmap& input, Settings settings = {}) {
  const Scratch scratch;
  settings["picture"] = savedIn(scratch, input);
  Player player;
  play(player, controlsFor(scene, settings));
  return readBitmap(savedIn(scratch, player.readPicture(Alpha::Keep)));
}

TEST(Transparency, NoFilterLetsAHiddenColourThrough) {
  for (const char* name : {"blur", "sobel", "desaturate", "threshold", "denoise", "deconvolve", "cartoon"}) {
    SCOPED_TRACE(name);
    const Bitmap result = filtered(loadScene(name), sticker({200, 40, 0}, {0, 255, 0}));
    EXPECT_TRUE(result == filtered(loadScene(name), sticker({200, 40, 0}, {255, 0, 255})));
    EXPECT_LT(result.rgba.at(3), 5);
    EXPECT_GT(result.rgba.at(4 * (24 * 12 + 12) + 3), 150);
  }
}

TEST(Transparency, ABlurredDiscKeepsItsColourAndItsTotalCoverage) {
  const Bitmap disc = sticker({200, 40, 0}, {0, 255, 0});
  const Bitmap result = filtered(loadScene("blur"), disc, {{"sigma", "1.2"}});
  double gained = 0;
  int soft = 0;
  for (std::size_t i = 0; i < result.rgba.size(); i += 4) {
    gained += (result.rgba[i + 3] - disc.rgba[i + 3]) / 255.0;
    if (result.rgba[i + 3] == 0) continue;
    soft += result.rgba[i + 3] < 255;
    ASSERT_THAT(std::span(result.rgba).subspan(i, 3), ElementsAre(200, 40, 0));
  }
  EXPECT_NEAR(gained, 0, 0.5);
  EXPECT_GT(soft, 50);
}

TEST(Transparency, ABlackLogoCanBeSeenInTheWindow) {
  const Scratch scratch;
  Player player;
  play(player, controlsFor("desaturate", {{"picture", savedIn(scratch, sticker({}, {}))}}));
  const Bitmap shown = player.readPicture();
  EXPECT_GT(shown.rgba.at(0), 100);
  EXPECT_EQ(shown.rgba.at(4 * (24 * 12 + 12)), 0);
}

TEST(Transparency, AChainThatInvertsEveryChannelKeepsThePicturesOwnAlpha) {
  const ScenePtr invert = sceneFrom(R"(kernel void invert(read_only image2d_t from, write_only image2d_t to) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, 1 - read_imagef(from, at)); })");
  const Bitmap result = filtered(invert, sticker({200, 40, 0}, {}));
  EXPECT_EQ(result.rgba.at(3), 0);
  EXPECT_THAT(std::span(result.rgba).subspan(4 * (24 * 12 + 12), 4), ElementsAre(55, 215, 255, 255));
}

TEST(Transparency, AChainThatMovesAndMixesPixelsTakesAlphaAlongAndNoHiddenColour) {
  const ScenePtr smear = sceneFrom(R"(kernel void smear(read_only image2d_t from, write_only image2d_t to) {
    const int x = get_global_id(0), y = get_global_id(1);
    write_imagef(to, (int2)(x, y), (read_imagef(from, (int2)(min(x + 4, 23), y)) + read_imagef(from, (int2)(min(x + 5, 23), y))) / 2); })");
  const Bitmap result = filtered(smear, sticker({200, 40, 0}, {0, 255, 0}));
  EXPECT_THAT(std::span(result.rgba).subspan(4 * (24 * 12 + 1), 8),
              ElementsAre(200, 40, 0, 128, 200, 40, 0, 255));
  EXPECT_EQ(result.rgba.at(4 * (24 * 12 + 16) + 3), 0);
}

TEST(Transparency, ABlackLogoIsSegmentedFromItsClearSurround) {
  const Scratch scratch;
  const Bitmap logo = sticker({}, {});
  Player player;
  play(player, controlsFor("segment", {{"picture", savedIn(scratch, logo)}, {"seeds", "12,12"}}));
  const auto mask = read<std::uint8_t>(player, "mask");
  for (std::size_t i = 0; i < mask.size(); ++i) ASSERT_EQ(mask[i], logo.rgba[4 * i + 3]) << i;
  EXPECT_EQ(player.readPicture(Alpha::Keep).rgba.at(3), 0);
}

TEST(ColorProfile, AWideGamutPictureIsReadAsSrgb) {
  // Each stores (220, 60, 50) with the primaries of Display P3.
  for (const char* name : {"wide-gamut.png", "wide-gamut.jpg", "wide-gamut-chrm.png"}) {
    const Picture picture = readPicture(fixture(name));
    for (int c = 0; c < 4; ++c)
      EXPECT_NEAR(picture.rgba.at(c) / 257.0, (std::array{239, 35, 36, 255}.at(c)), 2) << name;
  }
}

TEST(IntegerImageCalls, SeeValuesUpTo255InAnyScene) {
  const Scratch scratch;
  const ScenePtr scene = sceneFrom(R"(
    //@ param file picture
    //@ buffer image from[] from=photo(picture)
    //@ buffer image to[from.width, from.height]
    kernel void invert(read_only image2d_t from, write_only image2d_t to) {
      const int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imageui(to, at, 255 - read_imageui(from, at) + (uint4)(0, 0, 0, 510));
    })");
  Player player;
  play(player, controlsFor(scene, {{"picture", savedIn(scratch, GreyPicture{{1, 1}, {51}}.bitmap())}}));
  EXPECT_THAT(read<float>(player, "to"),
              ::testing::Pointwise(::testing::FloatNear(1e-6), {0.8F, 0.8F, 0.8F, 2.0F}));
}

TEST(Points, KeepTheirHueHoweverFewOrCrowded) {
  const ScenePtr scene = sceneFrom(R"(
    //@ param color tint = #ff4010
    //@ buffer float2 pos[30]
    //@ view plane center=0,0 height=2
    //@ show points pos color=tint
    kernel void place(global float2* pos) { pos[get_global_id(0)] = get_global_id(0) == 0 ? 0.5f : -0.5f; })");
  Player player;
  play(player, controlsFor(scene));
  const Bitmap picture = player.readPicture();
  int lit = 0;
  for (std::size_t i = 0; i < picture.rgba.size(); i += 4) {
    if (picture.rgba[i] == 0) continue;
    ++lit;
    EXPECT_THAT(std::span(picture.rgba).subspan(i, 3), ElementsAre(0xff, 0x40, 0x10));
  }
  EXPECT_EQ(lit, 2);
}

}  // namespace picture_colors
}  // namespace ks::test
