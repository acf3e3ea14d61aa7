#include <png.h>

#include <random>

#include "support/support.h"

namespace ks::test {
namespace png_writing {

// Noise, which grows when it is compressed, or runs, which have matches from the first byte on.
Bitmap testPicture(Size size, bool hasAlpha, bool isNoise) {
  Bitmap bitmap{size, std::vector<std::uint8_t>(4 * size.pixels()), hasAlpha};
  std::minstd_rand random(size.width);
  for (std::size_t i = 0; i < bitmap.rgba.size(); ++i)
    bitmap.rgba[i] = !hasAlpha && i % 4 == 3 ? 255 : isNoise ? random() >> 8 : i / 4000;
  return bitmap;
}

// libpng verifies both checksums.
std::vector<std::uint8_t> decodedByLibpng(const std::string& bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size())) << image.message;
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint8_t> rgba(PNG_IMAGE_SIZE(image));
  EXPECT_TRUE(png_image_finish_read(&image, nullptr, rgba.data(), 0, nullptr)) << image.message;
  EXPECT_EQ(image.warning_or_error, 0U) << image.message;
  return rgba;
}

TEST(PngWriter, EveryShapeReadsBackWhole) {
  const Scratch scratch;
  // One pixel, less than a strip, just two strips, a last strip of one row, and rows longer than a strip.
  for (const Size size : {Size{1, 1}, {2, 1}, {1, 70}, {512, 1024}, {512, 513}, {300'000, 2}}) {
    for (const bool hasAlpha : {false, true}) {
      const Bitmap bitmap = testPicture(size, hasAlpha, hasAlpha != (size.height == 513));
      writePng(scratch.path("x.png"), bitmap, "π");
      const std::string bytes = readFile(scratch.path("x.png"));
      EXPECT_TRUE(decodedByLibpng(bytes) == bitmap.rgba) << size.width << "x" << size.height;
      EXPECT_EQ(findPngPreset(bytes), "π");
    }
  }
}

TEST(PngWriter, TheBytesDoNotDependOnTheBandsInWhichRowsArrive) {
  const Scratch scratch;
  const Bitmap bitmap = testPicture({700, 900}, false, false);
  writePng(scratch.path("whole.png"), bitmap);
  for (const std::ptrdiff_t rows : {1, 450}) {
    Pipeline pipeline;
    PngWriter writer(pipeline, scratch.path("bands.png"), bitmap.size, false, "");
    for (auto at = bitmap.rgba.begin(); at != bitmap.rgba.end(); at += rows * 2800)
      writer.writeRows({at, at + rows * 2800});
    writer.commit();
    pipeline.finish();
    EXPECT_TRUE(readFile(scratch.path("bands.png")) == readFile(scratch.path("whole.png"))) << rows;
  }
}

}  // namespace png_writing
}  // namespace ks::test
