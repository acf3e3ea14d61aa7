#include "formats/png_writer.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <zlib.h>

#include "platform/atomic_file.h"

namespace ks {
namespace {

using namespace std::string_literals;

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

// The chunk's type and keyword, the keyword's end, two bytes for "not compressed", and two empty strings.
std::string presetChunkHead() {
  return "iTXtkernelscope-preset" + std::string(5, '\0');
}

std::string bigEndian(std::size_t number) {
  std::string bytes(4, '\0');
  png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(number));
  return bytes;
}

std::string pngChunk(const std::string& typeAndData) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(typeAndData.data());
  return bigEndian(typeAndData.size() - 4) + typeAndData +
         bigEndian(crc32_gzip_refl(0, bytes, typeAndData.size()));
}

// PNG's "Sub" filter: each byte less that of the pixel to its left.
template <std::size_t Channels>
std::vector<std::uint8_t> filteredRows(std::span<const std::uint8_t> rgba, std::size_t width) {
  std::vector<std::uint8_t> rows(rgba.size() / (4 * width) * (1 + Channels * width));
  std::uint8_t* to = rows.data();
  for (const std::uint8_t* row = rgba.data(); row != rgba.data() + rgba.size(); row += 4 * width) {
    *to++ = PNG_FILTER_VALUE_SUB;
    to = std::copy_n(row, Channels, to);
    for (const std::uint8_t* pixel = row + 4; pixel != row + 4 * width; pixel += 4) {
#pragma GCC unroll 4
      for (std::size_t channel = 0; channel < Channels; ++channel)
        *to++ = pixel[channel] - (pixel - 4)[channel];
    }
  }
  return rows;
}

// Deflate blocks that refer to nothing before them, and end on a whole byte without ending the stream.
void appendDeflated(std::string& to, std::vector<std::uint8_t>& bytes) {
  // With no history, ISA-L hashes a register that holds an address, and its output does not always repeat.
  // So the first bytes are stored as they are, and are its history.
  constexpr std::uint32_t kStored = 4;
  to += "\0\x04\0\xFB\xFF"s + std::string(bytes.begin(), bytes.begin() + kStored);

  const auto stream = std::make_unique<isal_zstream>();
  std::vector<std::uint8_t> tables(ISAL_DEF_LVL2_DEFAULT);
  isal_deflate_init(stream.get());
  stream->level = 2;
  stream->level_buf = tables.data();
  stream->level_buf_size = tables.size();
  stream->flush = SYNC_FLUSH;
  isal_deflate_set_dict(stream.get(), bytes.data(), kStored);
  stream->next_in = bytes.data() + kStored;
  stream->avail_in = bytes.size() - kStored;
  std::vector<std::uint8_t> output(1 << 16);
  do {
    stream->next_out = output.data();
    stream->avail_out = output.size();
    if (isal_deflate(stream.get()) != COMP_OK)
      throw std::runtime_error("the picture could not be compressed");
    to.append(reinterpret_cast<const char*>(output.data()), output.size() - stream->avail_out);
  } while (stream->avail_in > 0 || stream->avail_out == 0);
}

struct PngStrip {
  std::string chunk;
  std::uint32_t adler;  // the checksum and the length of what it inflates to
  std::size_t length;
};

PngStrip encodeStrip(std::span<const std::uint8_t> rgba, std::size_t width, bool hasAlpha) {
  std::vector<std::uint8_t> rows = hasAlpha ? filteredRows<4>(rgba, width) : filteredRows<3>(rgba, width);
  std::string data = "IDAT";
  appendDeflated(data, rows);
  return {pngChunk(data), isal_adler32(1, rows.data(), rows.size()), rows.size()};
}

}  // namespace

struct PngWriter::Output {
  std::optional<AtomicFile> file;
  std::uint32_t adler = 1;
};

PngWriter::PngWriter(Pipeline& pipeline, const fs::path& path, Size size, bool hasAlpha,
                     const std::string& preset)
    : pipeline_(pipeline), output_(std::make_shared<Output>()), width_(size.width), hasAlpha_(hasAlpha) {
  if (size.pixels() == 0) throw std::invalid_argument("a PNG needs at least one pixel");
  // Eight bits, the colour type, and the only compression, filtering and order that we use.
  const std::string format{8, static_cast<char>(hasAlpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB), 0, 0,
                           0};
  const std::string head = std::string(kPngSignature) +
                           pngChunk("IHDR" + bigEndian(size.width) + bigEndian(size.height) + format) +
                           (preset.empty() ? "" : pngChunk(presetChunkHead() + preset)) +
                           pngChunk("IDAT\x78\x5E");  // zlib's header
  pipeline_.then([output = output_, path, head] { output->file.emplace(path).write(head); });
}

void PngWriter::writeRows(std::vector<std::uint8_t> rgba) {
  const std::size_t rowBytes = 4 * width_;
  const std::size_t stripBytes = std::max<std::size_t>(1, Pipeline::kJobBytes / rowBytes) * rowBytes;
  if (!leftOver_.empty()) rgba.insert(rgba.begin(), leftOver_.begin(), leftOver_.end());
  const Rows rows = std::make_shared<std::vector<std::uint8_t>>(std::move(rgba));
  std::span<const std::uint8_t> rest = *rows;
  for (; rest.size() >= stripBytes; rest = rest.subspan(stripBytes)) sendStrip(rows, rest.first(stripBytes));
  leftOver_.assign(rest.begin(), rest.end());
}

void PngWriter::sendStrip(const Rows& owner, std::span<const std::uint8_t> rgba) {
  pipeline_.add(
      rgba.size(),
      [owner, rgba, width = width_, hasAlpha = hasAlpha_] { return encodeStrip(rgba, width, hasAlpha); },
      [output = output_](const PngStrip& strip) {
        output->file->write(strip.chunk);
        output->adler = adler32_combine(output->adler, strip.adler, static_cast<z_off_t>(strip.length));
      });
}

void PngWriter::commit() {
  const Rows last = std::make_shared<std::vector<std::uint8_t>>(std::move(leftOver_));
  if (!last->empty()) sendStrip(last, *last);
  pipeline_.then([output = output_] {
    const std::string emptyLastBlock = "\x03\0"s;
    output->file->write(pngChunk("IDAT" + emptyLastBlock + bigEndian(output->adler)) + pngChunk("IEND"));
    output->file->commit();
    output->file.reset();
  });
}

void writePng(Pipeline& pipeline, const fs::path& path, Bitmap bitmap, const std::string& preset) {
  PngWriter writer(pipeline, path, bitmap.size, bitmap.hasAlpha, preset);
  writer.writeRows(std::move(bitmap.rgba));
  writer.commit();
}

void writePng(const fs::path& path, const Bitmap& bitmap, const std::string& preset) {
  Pipeline pipeline;
  writePng(pipeline, path, bitmap, preset);
  pipeline.finish();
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
  const std::string head = presetChunkHead();
  constexpr std::size_t kFraming = 12;  // a chunk's length, type and checksum
  for (std::size_t at = kPngSignature.size(); at + kFraming <= bytes.size();) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data() + at));
    const std::string_view chunk = bytes.substr(at + 4, length + 4);
    if (chunk.starts_with(head)) return std::string(chunk.substr(head.size()));
    at += length + kFraming;
  }
  return std::nullopt;
}

}  // namespace ks
