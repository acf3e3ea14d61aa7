#include <png.h>

#include <algorithm>
#include <bit>

#include "formats/picture_decoders.h"

namespace ks {
namespace {

class PngDecoder {
 public:
  PngDecoder(std::string_view bytes, const Location& where) : rest_(bytes), where_(where) {}
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;

  Size readHeader() {
    run([&] {
      png_set_read_fn(png_, this, supply);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_read_info(png_, info_);
    });
    return {static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_))};
  }

  StoredPicture decode() {
    StoredPicture stored{reservePicture(readHeader(), where_)};
    run([&] { readRows(stored.picture); });

    png_uint_32 length = 0;
    png_bytep exif = nullptr;
    if (png_get_eXIf_1(png_, info_, &length, &exif) != 0)
      stored.exif.assign(kExifHeader).append(reinterpret_cast<const char*>(exif), length);
    png_charp name = nullptr;
    png_bytep profile = nullptr;
    int compression = 0;
    if (png_get_iCCP(png_, info_, &name, &compression, &profile, &length) != 0)
      stored.profile.assign(reinterpret_cast<const char*>(profile), length);
    else if (!png_get_valid(png_, info_, PNG_INFO_sRGB) &&
             png_get_valid(png_, info_, PNG_INFO_gAMA | PNG_INFO_cHRM))
      stored.profile = statedProfile();
    return stored;
  }

 private:
  // What the file leaves unsaid is as in sRGB.
  std::string statedProfile() const {
    double gamma = 1 / 2.2;
    std::array<double, 8> xy{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
    png_get_gAMA(png_, info_, &gamma);
    png_get_cHRM(png_, info_, xy.data(), &xy[1], &xy[2], &xy[3], &xy[4], &xy[5], &xy[6], &xy[7]);
    return profileOf(1 / gamma, xy);
  }

  void readRows(Picture& picture) {
    png_set_expand_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
    if (std::endian::native == std::endian::little) png_set_swap(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t stride = 4 * static_cast<std::size_t>(picture.size.width);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < picture.size.height; ++y) {
        if (pass == 0) picture.rgba.resize((y + 1) * stride);
        png_read_row(png_, reinterpret_cast<png_bytep>(&picture.rgba[y * stride]), nullptr);
      }
    }
    png_read_end(png_, info_);
  }

  // libpng reports by longjmp, so `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void run(Calls calls) {
    if (setjmp(png_jmpbuf(png_))) reject(where_, "the picture is damaged or cut short ({})", problem_);
    calls();
  }

  static void supply(png_structp png, png_bytep to, png_size_t count) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "the file is truncated");
    std::copy_n(rest.begin(), count, to);
    rest.remove_prefix(count);
  }

  [[noreturn]] static void fail(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }

  // Warnings are about chunks that hold no pixels, such as a colour profile with a wrong checksum.
  static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

  std::string_view rest_;
  const Location& where_;
  std::string problem_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::optional<Size> statedPngSize(std::string_view start) try {
  return PngDecoder(start, {}).readHeader();
} catch (const InputError&) {
  return std::nullopt;
}

StoredPicture decodePng(std::string_view bytes, const Location& where) {
  return PngDecoder(bytes, where).decode();
}

}  // namespace ks
