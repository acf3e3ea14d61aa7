#include "formats/picture.h"

#include <libexif/exif-data.h>

#include <cstring>
#include <memory>

#include "base/embedded.h"
#include "base/text.h"
#include "formats/picture_decoders.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks {
namespace {

constexpr const char* kSamplePicture = "assets/pictures/still-life.jpg";

// From 1 to 8. Metadata that cannot be read is no reason to refuse the pixels, so it counts as 1, upright.
int exifOrientation(const std::string& exif) {
  if (exif.empty()) return 1;
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()), exif.size()),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Picture turnedUpright(Picture stored, int orientation) {
  if (orientation == 1) return stored;
  const bool transposed = orientation >= 5;
  const bool lastColumnFirst = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool lastRowFirst = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const auto [width, height] = stored.size;
  Picture upright{transposed ? Size{height, width} : stored.size,
                  std::vector<std::uint16_t>(stored.rgba.size())};
  for (int y = 0; y < height; ++y) {
    const std::size_t row = lastRowFirst ? height - 1 - y : y;
    for (int x = 0; x < width; ++x) {
      const std::size_t column = lastColumnFirst ? width - 1 - x : x;
      const std::size_t to = transposed ? column * height + row : row * width + column;
      const std::size_t from = static_cast<std::size_t>(y) * width + x;
      std::memcpy(&upright.rgba[4 * to], &stored.rgba[4 * from], 4 * sizeof(std::uint16_t));
    }
  }
  return upright;
}

Picture resampled(const Picture& picture, Size size) {
  Picture small{size};
  for (std::size_t y = 0; y < static_cast<std::size_t>(size.height); ++y) {
    const std::size_t row = y * picture.size.height / size.height * picture.size.width;
    for (std::size_t x = 0; x < static_cast<std::size_t>(size.width); ++x) {
      const std::uint16_t* pixel = &picture.rgba[4 * (row + x * picture.size.width / size.width)];
      small.rgba.insert(small.rgba.end(), pixel, pixel + 4);
    }
  }
  return small;
}

void requireRoomFor(Size size, const Location& where) {
  if (size.pixels() > kMostPixelsRead)
    reject(where, "the picture is {}x{}; the limit is 1 gigapixel", size.width, size.height);
  constexpr double kBytesPerPixel = 24;  // as decoded, and as float4 on its way to the device
  const double needed = kBytesPerPixel * size.pixels();
  const double memory = static_cast<double>(totalMemory());
  if (memory > 0 && needed > memory) {
    reject(where, "the picture is {}x{} and needs {} to read; the limit is this computer's memory, {}",
           size.width, size.height, formatBytes(needed), formatBytes(memory));
  }
}

}  // namespace

void requirePictureFits(std::string_view start, const Location& where) {
  if (const auto size = start.starts_with("\x89PNG") ? statedPngSize(start) : statedJpegSize(start))
    requireRoomFor(*size, where);
}

Picture reservePicture(Size size, const Location& where) {
  requireRoomFor(size, where);
  Picture picture{size};
  picture.rgba.reserve(4 * size.pixels());
  return picture;
}

Picture decodePicture(std::string_view bytes, const std::string& file) {
  const Location where{file};
  const bool isPng = bytes.starts_with("\x89PNG");
  if (bytes.empty()) reject(where, "the file is empty, not a PNG or JPEG picture");
  if (!isPng && !bytes.starts_with("\xFF\xD8")) reject(where, "this is not a PNG or JPEG picture");
  StoredPicture stored = isPng ? decodePng(bytes, where) : decodeJpeg(bytes, where);
  convertToSrgb(stored);
  return turnedUpright(std::move(stored.picture), exifOrientation(stored.exif));
}

Picture readPicture(const fs::path& path) {
  requirePictureFits(readFileStart(path), {path.string()});
  return decodePicture(readFile(path), path.string());
}

Picture readPictureOrSample(const std::string& path, std::optional<Size> sampleSize) {
  if (!path.empty()) return readPicture(path);
  const Picture sample = decodePicture(findEmbedded(kSamplePicture).value(), kSamplePicture);
  return sampleSize ? resampled(sample, *sampleSize) : sample;
}

HostArray pictureAs(const Picture& picture, const BufferSpec& buffer) {
  const bool floats = buffer.type.isStoredLike({Scalar::Float, 4});
  const bool luma = buffer.type.isStoredLike({Scalar::UShort});
  if (buffer.type.isUnmeasured() || (!floats && !luma && !buffer.type.isStoredLike({Scalar::UChar, 4})))
    reject(buffer.location,
           "a picture fills a buffer of uchar4, float4 or image, or of ushort with its luma");
  HostArray array = HostArray::zeros(buffer.type, {picture.size.width, picture.size.height});
  const std::uint16_t* from = picture.rgba.data();
  const std::uint16_t* const end = from + picture.rgba.size();
  if (floats) {
    for (float* to = array.as<float>().data(); from != end; ++from) *to++ = *from / 65535.0F;
  } else if (luma) {
    // Rec. 709, in integers, so that a grey keeps its value exactly. Mid grey shows through, unlike either
    // black or white ink.
    for (std::uint16_t* to = array.as<std::uint16_t>().data(); from != end; from += 4) {
      const std::uint32_t own = (2126 * from[0] + 7152 * from[1] + 722 * from[2] + 5000) / 10000;
      *to++ = (own * from[3] + 32768U * (65535U - from[3])) / 65535;
    }
  } else {
    for (std::uint8_t* to = array.as<std::uint8_t>().data(); from != end; ++from) *to++ = (*from + 128) / 257;
  }
  return array;
}

}  // namespace ks
