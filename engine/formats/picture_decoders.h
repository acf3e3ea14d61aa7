// One decoder for each format, behind decodePicture. They refuse a file that is cut short.
#pragma once

#include <array>

#include "formats/picture.h"

namespace ks {

// A picture as its file stores it, which may be on its side.
struct StoredPicture {
  Picture picture;
  std::string exif;        // from its "Exif\0\0" on, or empty
  std::string profile;     // ICC, or empty
  bool holdsInks = false;  // as CMYK, with 65535 for no ink
};

// The profile that a PNG's gAMA and cHRM chunks amount to. `chromaticities` are the x and y of white, red,
// green and blue.
std::string profileOf(double gamma, const std::array<double, 8>& chromaticities);
// A profile that cannot be read, or does not suit the pixels, is left out.
void convertToSrgb(StoredPicture& stored);

inline constexpr std::string_view kExifHeader{"Exif\0\0", 6};

StoredPicture decodePng(std::string_view bytes, const Location& where);
StoredPicture decodeJpeg(std::string_view bytes, const Location& where);

// The size that the start of a file states, or nothing if it is damaged or does not get that far.
std::optional<Size> statedPngSize(std::string_view start);
std::optional<Size> statedJpegSize(std::string_view start);

// Refuses a file whose start states a size past the limit, without reading the rest.
void requirePictureFits(std::string_view start, const Location& where);

// A picture with room reserved and no rows yet, so that a header's claims cost nothing until they come true.
// Refuses a size past the limit.
Picture reservePicture(Size size, const Location& where);

}  // namespace ks
