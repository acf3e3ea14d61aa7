#include "formats/png_writer.h"

#include <kernelscope/diagnostic.h>
#include <png.h>

#include "platform/atomic_file.h"

namespace ks {
namespace {

constexpr const char* kPresetKeyword = "kernelscope-preset";

}  // namespace

struct PngWriter::State {
  State(const fs::path& path, Size pictureSize) : file(path), size(pictureSize) {}
  ~State() { png_destroy_write_struct(&png, &info); }

  // libpng is C, so it reports by longjmp, and only collects its output for us to write afterwards.
  template <typename Calls>
  void run(Calls calls) {
    if (setjmp(png_jmpbuf(png))) throw std::runtime_error("libpng could not encode the picture");
    calls();
    file.write(output);
    output.clear();
  }

  static void collect(png_structp from, png_bytep bytes, png_size_t count) {
    static_cast<State*>(png_get_io_ptr(from))->output.append(reinterpret_cast<const char*>(bytes), count);
  }

  AtomicFile file;
  Size size;
  std::string output;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
};

PngWriter::PngWriter(const fs::path& path, Size size, bool hasAlpha, const std::string& preset)
    : state_(std::make_unique<State>(path, size)) {
  state_->run([&, png = state_->png, info = state_->info] {
    png_set_write_fn(png, state_.get(), State::collect, [](png_structp) {});
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, size.width, size.height, 8, hasAlpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Several times as fast as the defaults, for files about a tenth larger.
    png_set_compression_level(png, 2);
    png_set_filter(png, 0, PNG_FILTER_SUB);
    const png_text text{.compression = PNG_ITXT_COMPRESSION_NONE,
                        .key = const_cast<char*>(kPresetKeyword),
                        .text = const_cast<char*>(preset.c_str())};
    if (!preset.empty()) png_set_text(png, info, &text, 1);
    png_write_info(png, info);
    if (!hasAlpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
  });
}

PngWriter::~PngWriter() = default;

void PngWriter::writeRows(std::span<const std::uint8_t> rgba) {
  const std::size_t stride = 4 * static_cast<std::size_t>(state_->size.width);
  for (std::size_t at = 0; at < rgba.size(); at += stride)
    state_->run([&] { png_write_row(state_->png, &rgba[at]); });
}

void PngWriter::commit() {
  state_->run([&] { png_write_end(state_->png, nullptr); });
  state_->file.commit();
}

void writePng(const fs::path& path, const Bitmap& bitmap, const std::string& preset) {
  PngWriter writer(path, bitmap.size, bitmap.hasAlpha, preset);
  writer.writeRows(bitmap.rgba);
  writer.commit();
}

std::string encodePng(const Bitmap& bitmap) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(bitmap.size.width),
                  .height = static_cast<png_uint_32>(bitmap.size.height),
                  .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, bitmap.rgba.data(), 0, nullptr))
    throw std::runtime_error("libpng could not encode the picture");
  bytes.resize(size);
  return bytes;
}

bool endsAsPng(const fs::path& path) {
  constexpr std::string_view kLastChunk = "IEND\xAE\x42\x60\x82";
  return fileEndsWith(path, kLastChunk);
}

std::optional<std::string> findPngPreset(std::string_view bytes) {
  // After the keyword: its end, two bytes for "not compressed", and two empty strings.
  const std::string head = "iTXt" + std::string(kPresetKeyword) + std::string(5, '\0');
  constexpr std::size_t kSignature = 8;
  constexpr std::size_t kFraming = 12;  // a chunk's length, type and checksum
  for (std::size_t at = kSignature; at + kFraming <= bytes.size();) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data() + at));
    const std::string_view chunk = bytes.substr(at + 4, length + 4);
    if (chunk.starts_with(head)) return std::string(chunk.substr(head.size()));
    at += length + kFraming;
  }
  return std::nullopt;
}

}  // namespace ks
