#include "formats/zip_writer.h"

#include <kernelscope/diagnostic.h>
#include <minizip/zip.h>

namespace ks {

ZipWriter::ZipWriter(const fs::path& path)
    : path_(path),
      file_(path),
      archive_(zipOpen64(file_.temporaryPath().string().c_str(), APPEND_STATUS_CREATE)) {
  require(archive_ != nullptr);
}

ZipWriter::~ZipWriter() {
  if (archive_) zipClose(archive_, nullptr);
}

void ZipWriter::add(const std::string& name, std::initializer_list<std::string_view> parts) {
  constexpr int kStored = 0;
  constexpr std::size_t kBlock = 1 << 20;
  const zip_fileinfo firstOfAllDates{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  std::size_t bytes = 0;
  for (const std::string_view part : parts) bytes += part.size();
  require(zipOpenNewFileInZip64(archive_, name.c_str(), &firstOfAllDates, nullptr, 0, nullptr, 0, nullptr,
                                kStored, 0, bytes >= UINT32_MAX) == ZIP_OK);
  for (const std::string_view part : parts) {
    for (std::size_t at = 0; at < part.size(); at += kBlock)
      require(zipWriteInFileInZip(archive_, &part[at], std::min(kBlock, part.size() - at)) == ZIP_OK);
  }
  require(zipCloseFileInZip(archive_) == ZIP_OK);
}

void ZipWriter::commit(const char* comment) {
  require(zipClose(std::exchange(archive_, nullptr), comment) == ZIP_OK);
  file_.commit();
}

void ZipWriter::require(bool worked) const {
  if (!worked) reject({path_.string()}, "cannot write the file: {}", std::generic_category().message(errno));
}

}  // namespace ks
