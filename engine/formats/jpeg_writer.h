// Writes a JPEG, band by band if need be. It has no alpha and carries no preset.
#pragma once

#include <kernelscope/bitmap.h>

#include <memory>
#include <span>

#include "base/pipeline.h"
#include "platform/files.h"

namespace ks {

bool isJpegName(const fs::path& path);

void writeJpeg(const fs::path& path, const Bitmap& bitmap);
// The same, as a job.
void writeJpeg(Pipeline& pipeline, const fs::path& path, Bitmap bitmap);

class JpegWriter {
 public:
  JpegWriter(const fs::path& path, Size size);
  ~JpegWriter();

  // Whole rows of RGBA, from the top.
  void writeRows(std::span<const std::uint8_t> rgba);
  // Until this is called, nothing appears under the file's name.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ks
