#include <png.h>
#include <support/support.h>

#include "formats/picture.h"

// After <cstdio>, which it needs.
#include <jpeglib.h>

#include "base/embedded.h"

namespace ks::test {
namespace pictures {

using namespace std::string_literals;

struct PngFile {
  Size size;
  int depth = 8;
  int colorType = PNG_COLOR_TYPE_GRAY;
  std::vector<png_byte> rows;  // as the format packs them. Empty: only the start of the file is written
  std::vector<png_color> palette;
  bool interlaced = false;
  std::string exif;
};

std::string encode(PngFile file) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto collect = [](png_structp from, png_bytep data, png_size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
  };
  png_set_write_fn(png, &bytes, collect, [](png_structp) {});
  png_set_IHDR(png, info, file.size.width, file.size.height, file.depth, file.colorType, file.interlaced, 0,
               0);
  if (!file.palette.empty()) png_set_PLTE(png, info, file.palette.data(), std::ssize(file.palette));
  if (!file.exif.empty())
    png_set_eXIf_1(png, info, file.exif.size(), reinterpret_cast<png_bytep>(file.exif.data()));
  png_write_info(png, info);
  if (file.rows.empty()) {
    bytes += "\0\0\1\0IDAT"s;
  } else {
    std::vector<png_bytep> rows(file.size.height);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &file.rows[y * png_get_rowbytes(png, info)];
    png_write_image(png, rows.data());
    png_write_end(png, nullptr);
  }
  png_destroy_write_struct(&png, &info);
  return bytes;
}

// One pixel, as a progressive JPEG.
std::string jpegOf(J_COLOR_SPACE space, std::vector<JSAMPLE> pixel) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&jpeg);
  std::vector<unsigned char> bytes(4096);
  unsigned char* start = bytes.data();
  unsigned long length = bytes.size();
  jpeg_mem_dest(&jpeg, &start, &length);
  jpeg.image_width = jpeg.image_height = 1;
  jpeg.input_components = static_cast<int>(pixel.size());
  jpeg.in_color_space = space;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  JSAMPROW row = pixel.data();
  jpeg_write_scanlines(&jpeg, &row, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return {start, start + length};
}

// A TIFF directory with the one tag.
std::string exifWith(char orientation, bool bigEndian) {
  return bigEndian ? "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0\0\0\0\0"s
                   : "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0\0\0\0\0"s;
}

std::string stillLife() {
  return std::string(findEmbedded("assets/pictures/still-life.jpg").value());
}

std::string stillLifeWith(const std::string& exif) {
  return stillLife().insert(2, "\xFF\xE1\0"s + static_cast<char>(8 + exif.size()) + "Exif\0\0"s + exif);
}

std::vector<int> reds(const Picture& picture) {
  std::vector<int> bytes;
  for (std::size_t i = 0; i < picture.rgba.size(); i += 4) bytes.push_back(picture.rgba[i] / 257);
  return bytes;
}

TEST(Picture, SixteenBitsAreKept) {
  const std::string file = encode({{1, 1}, 16, PNG_COLOR_TYPE_RGB, {0x12, 0x34, 0, 1, 0xFF, 0xFE}});
  EXPECT_THAT(decodePicture(file, "a.png").rgba, ElementsAre(0x1234, 1, 0xFFFE, 0xFFFF));
}

TEST(Picture, PalettesAndGreysBecomeColours) {
  const std::string paletted = encode({{2, 1}, 4, PNG_COLOR_TYPE_PALETTE, {0x10}, {{1, 2, 3}, {255, 0, 0}}});
  EXPECT_THAT(decodePicture(paletted, "a.png").rgba, ElementsAre(65535, 0, 0, 65535, 257, 514, 771, 65535));
  EXPECT_THAT(reds(decodePicture(encode({{4, 1}, 2, PNG_COLOR_TYPE_GRAY, {0x1B}}), "a.png")),
              ElementsAre(0, 85, 170, 255));
  EXPECT_THAT(decodePicture(encode({{1, 1}, 8, PNG_COLOR_TYPE_GA, {2, 1}}), "a.png").rgba,
              ElementsAre(514, 514, 514, 257));
}

TEST(Picture, GreyAndCmykJpegsBecomeColours) {
  EXPECT_THAT(decodePicture(jpegOf(JCS_GRAYSCALE, {200}), "a.jpg").rgba,
              ElementsAre(200 * 257, 200 * 257, 200 * 257, 65535));
  EXPECT_THAT(decodePicture(jpegOf(JCS_CMYK, {255, 100, 0, 51}), "a.jpg").rgba,
              ElementsAre(51 * 257, 20 * 257, 0, 65535));
}

TEST(Picture, InterlacingChangesNothing) {
  PngFile file{{11, 9}};
  for (int i = 0; i < 99; ++i) file.rows.push_back(i);
  const Picture plain = decodePicture(encode(file), "a.png");
  file.interlaced = true;
  EXPECT_EQ(decodePicture(encode(file), "a.png").rgba, plain.rgba);
}

TEST(Picture, AllEightExifOrientationsComeOutUpright) {
  const std::vector<std::vector<int>> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                              {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                              {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    const Picture picture = decodePicture(
        encode({.size = {3, 2}, .rows = {1, 2, 3, 4, 5, 6}, .exif = exifWith(orientation, orientation % 2)}),
        "a.png");
    EXPECT_EQ(reds(picture), upright[orientation - 1]) << +orientation;
    EXPECT_EQ(picture.size.width, orientation < 5 ? 3 : 2);
  }
}

TEST(Picture, AJpegTakenOnItsSideIsTurned) {
  const Picture stored = decodePicture(stillLife(), "a.jpg");
  const Picture turned = decodePicture(stillLifeWith(exifWith(6, true)), "a.jpg");
  EXPECT_EQ(turned.size, (Size{720, 1280}));
  EXPECT_EQ(turned.rgba[4 * 719], stored.rgba[0]);
}

TEST(Picture, BrokenExifIsIgnored) {
  EXPECT_EQ(decodePicture(stillLifeWith(exifWith(6, true).substr(0, 12)), "a.jpg").size, (Size{1280, 720}));
  EXPECT_EQ(decodePicture(stillLifeWith(exifWith(9, true)), "a.jpg").size, (Size{1280, 720}));
}

TEST(Picture, AFileCutShortIsRefusedWhereverItEnds) {
  const std::string png = encode({.size = {3, 2}, .rows = {1, 2, 3, 4, 5, 6}});
  for (std::size_t length = 4; length < png.size(); ++length) {
    EXPECT_THAT(refusal([&] { decodePicture(png.substr(0, length), "a.png"); }),
                AllOf(HasSubstr("a.png"), HasSubstr("truncated")));
  }
  const std::string jpeg = stillLife();
  for (const std::size_t length : {std::size_t{2}, std::size_t{100}, jpeg.size() / 2, jpeg.size() - 20})
    EXPECT_THAT(refusal([&] { decodePicture(jpeg.substr(0, length), "a.jpg"); }), HasSubstr("truncated"));
  EXPECT_THAT(refusal([&] { decodePicture(jpeg.substr(0, 9000) + "\xFF\xD9", "a.jpg"); }),
              HasSubstr("cut short"));
}

TEST(Picture, AnOversizedPictureIsRefusedFromItsHeader) {
  EXPECT_THAT(refusal([] {
                decodePicture(encode({{100000, 100000}}), "a.png");
              }),
              HasSubstr("100000x100000; the limit is 1 gigapixel"));
  std::string jpeg = stillLife();
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");
  EXPECT_THAT(refusal([&] { decodePicture(jpeg, "a.jpg"); }),
              HasSubstr("60000x60000; the limit is 1 gigapixel"));
}

TEST(Picture, OtherFilesAreRefused) {
  EXPECT_THAT(refusal([] { decodePicture("GIF89a", "a.png"); }), HasSubstr("not a PNG or JPEG"));
  EXPECT_THAT(refusal([] { decodePicture("", "a.png"); }), HasSubstr("empty"));
}

TEST(Picture, PublicSamplesAreRead) {
  const std::vector<std::pair<std::string, Size>> files{{"pictures/basi6a08.png", {32, 32}},
                                                        {"pictures/basn2c16.png", {32, 32}},
                                                        {"pictures/basn3p04.png", {32, 32}},
                                                        {"pictures/rocket.jpg", {640, 427}},
                                                        {"segmentation/donut.png", {330, 322}}};
  for (const auto& [name, size] : files) {
    const auto path = sample(name);
    if (!path) GTEST_SKIP() << "no samples";
    EXPECT_EQ(readPicture(*path).size, size);
  }
}

}  // namespace pictures
}  // namespace ks::test
