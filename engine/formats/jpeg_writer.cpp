#include "formats/jpeg_writer.h"

#include <kernelscope/diagnostic.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// clang-format off
#include <jpeglib.h>  // it needs <cstdio>
// clang-format on

namespace ks {

struct JpegWriter::State {
  explicit State(fs::path file) : path(std::move(file)) {}
  ~State() {
    jpeg_destroy_compress(&jpeg);
    std::free(bytes);
  }

  // libjpeg leaves by longjmp, so `calls` must own nothing.
  template <typename Calls>
  void run(const Calls& calls) {
    if (setjmp(wayOut) == 0) return calls();
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors.format_message(reinterpret_cast<j_common_ptr>(&jpeg), message.data());
    bytes = nullptr;  // it may have been freed for a larger block
    reject({path.string()}, "cannot write the JPEG: {}", message.data());
  }

  fs::path path;
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  std::jmp_buf wayOut{};
  unsigned char* bytes = nullptr;
  unsigned long byteCount = 0;
};

bool isJpegName(const fs::path& path) {
  return hasSuffix(path, ".jpg") || hasSuffix(path, ".jpeg");
}

void writeJpeg(const fs::path& path, const Bitmap& bitmap) {
  JpegWriter writer(path, bitmap.size);
  writer.writeRows(bitmap.rgba);
  writer.commit();
}

void writeJpeg(Pipeline& pipeline, const fs::path& path, Bitmap bitmap) {
  const std::size_t bytes = bitmap.rgba.size();
  auto encode = [path, picture = std::move(bitmap)] {
    auto writer = std::make_unique<JpegWriter>(path, picture.size);
    writer->writeRows(picture.rgba);
    return writer;
  };
  pipeline.add(bytes, std::move(encode), [](const std::unique_ptr<JpegWriter>& writer) { writer->commit(); });
}

JpegWriter::JpegWriter(const fs::path& path, Size size) : state_(std::make_unique<State>(path)) {
  constexpr int kQuality = 93;
  jpeg_compress_struct& jpeg = state_->jpeg;
  jpeg.client_data = state_.get();
  jpeg.err = jpeg_std_error(&state_->errors);
  jpeg.err->error_exit = [](j_common_ptr failed) {
    std::longjmp(static_cast<State*>(failed->client_data)->wayOut, 1);
  };
  state_->run([&] {
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &state_->bytes, &state_->byteCount);
    jpeg.image_width = size.width;
    jpeg.image_height = size.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, kQuality, TRUE);
    // Colour at full resolution, or a thin thread would lose its own.
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
  });
}

JpegWriter::~JpegWriter() {
  // Only a finished picture's block is known for sure, so end the one that is under way.
  if (state_->bytes) state_->jpeg.dest->term_destination(&state_->jpeg);
}

void JpegWriter::writeRows(std::span<const std::uint8_t> rgba) {
  for (std::size_t at = 0; at < rgba.size(); at += std::size_t{4} * state_->jpeg.image_width) {
    auto* row = const_cast<JSAMPLE*>(&rgba[at]);
    state_->run([&] { jpeg_write_scanlines(&state_->jpeg, &row, 1); });
  }
}

void JpegWriter::commit() {
  state_->run([&] { jpeg_finish_compress(&state_->jpeg); });
  writeFile(state_->path, {reinterpret_cast<const char*>(state_->bytes), state_->byteCount}, Flush::ToSystem);
}

}  // namespace ks
