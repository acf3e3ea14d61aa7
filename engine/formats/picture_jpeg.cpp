#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// jpeglib.h needs <cstdio>, and jerror.h needs jpeglib.h.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "formats/picture_decoders.h"

namespace ks {
namespace {

class JpegDecoder {
 public:
  explicit JpegDecoder(const Location& where) : where_(where) {
    jpeg_.client_data = this;
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    errors_.emit_message = failIfPixelsAreLost;
  }
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;

  Size readHeader(std::string_view bytes) {
    run([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 2, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
    });
    return {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
  }

  StoredPicture decode(std::string_view bytes) {
    const Size size = readHeader(bytes);
    StoredPicture stored{reservePicture(size, where_), exif()};
    stored.profile = profile();
    stored.holdsInks = jpeg_.num_components == 4;
    jpeg_.out_color_space = stored.holdsInks ? JCS_CMYK : JCS_EXT_RGBA;
    // Adobe's programs store the inks inverted, as we want them.
    const int invert = stored.holdsInks && !jpeg_.saw_Adobe_marker ? 255 : 0;

    std::vector<JSAMPLE> row(4 * static_cast<std::size_t>(size.width));
    JSAMPROW rowStart = row.data();
    run([&] { jpeg_start_decompress(&jpeg_); });
    for (int y = 0; y < size.height; ++y) {
      run([&] { jpeg_read_scanlines(&jpeg_, &rowStart, 1); });
      stored.picture.rgba.resize((y + 1) * row.size());
      std::uint16_t* to = &stored.picture.rgba[y * row.size()];
      for (const JSAMPLE sample : row) *to++ = (sample ^ invert) * 257;
    }
    return stored;
  }

 private:
  std::string exif() const {
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(kExifHeader)) return std::string(data);
    }
    return "";
  }

  std::string profile() {
    JOCTET* bytes = nullptr;
    unsigned length = 0;
    run([&] { jpeg_read_icc_profile(&jpeg_, &bytes, &length); });
    std::string found(bytes, bytes + length);
    std::free(bytes);
    return found;
  }

  // libjpeg reports by longjmp, so `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void run(Calls calls) {
    if (setjmp(escape_)) {
      std::array<char, JMSG_LENGTH_MAX> message{};
      errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
      const int code = errors_.msg_code;
      if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED || code == JERR_IMAGE_TOO_BIG)
        reject(where_, "this kind of JPEG cannot be read ({})", message.data());
      reject(where_, "the picture is damaged or cut short ({})",
             code == JWRN_JPEG_EOF ? "the file is truncated" : message.data());
    }
    calls();
  }

  [[noreturn]] static void fail(j_common_ptr jpeg) {
    std::longjmp(static_cast<JpegDecoder*>(jpeg->client_data)->escape_, 1);
  }

  // Left to itself, libjpeg only warns, and paints what is missing grey.
  static void failIfPixelsAreLost(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
      fail(jpeg);
  }

  const Location& where_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
};

}  // namespace

std::optional<Size> statedJpegSize(std::string_view start) try {
  return JpegDecoder({}).readHeader(start);
} catch (const InputError&) {
  return std::nullopt;
}

StoredPicture decodeJpeg(std::string_view bytes, const Location& where) {
  return JpegDecoder(where).decode(bytes);
}

}  // namespace ks
