#include "formats/npz.h"

#include <kernelscope/diagnostic.h>
#include <kernelscope/npy.h>
#include <minizip/unzip.h>

#include <array>

namespace ks {
namespace {

constexpr std::string_view kArrayEnding = ".npy";
constexpr std::size_t kZipBlock = 1 << 20;

constexpr const char* kOwnComment = "Kernelscope";

}  // namespace

bool isOwnNpz(const fs::path& path) {
  return fileEndsWith(path, kOwnComment);
}

NpzReader::NpzReader(const fs::path& path)
    : file_(path.string()), archive_(unzOpen64(file_.c_str()), unzClose) {
  if (!archive_) {
    if (!readFileStart(path).starts_with("PK") && !readFile(path).empty())
      reject({file_}, "this is not a .npz file, or its start is damaged");
    reject({file_}, "the file is cut short or damaged: the list of its arrays is missing");
  }
  int status = unzGoToFirstFile(archive_.get());
  for (; status == UNZ_OK; status = unzGoToNextFile(archive_.get())) {
    std::array<char, 1024> text{};
    unz_file_info64 entry{};
    unzGetCurrentFileInfo64(archive_.get(), &entry, text.data(), text.size() - 1, nullptr, 0, nullptr, 0);
    const std::string_view name = text.data();
    if (name.ends_with(kArrayEnding))
      sizes_[std::string(name.substr(0, name.size() - kArrayEnding.size()))] = entry.uncompressed_size;
  }
  if (status != UNZ_END_OF_LIST_OF_FILE)
    reject({file_}, "the file is damaged: the list of its arrays cannot be read");
}

HostArray NpzReader::read(const std::string& name) {
  void* archive = archive_.get();
  const bool isOpen = unzLocateFile(archive, (name + std::string(kArrayEnding)).c_str(), 1) == UNZ_OK &&
                      unzOpenCurrentFile(archive) == UNZ_OK;
  std::string bytes;
  std::string block(kZipBlock, '\0');
  for (int count = 0; isOpen && (count = unzReadCurrentFile(archive, block.data(), block.size())) > 0;)
    bytes.append(block, 0, count);
  if (!isOpen || unzCloseCurrentFile(archive) != UNZ_OK || bytes.size() != sizes_.at(name))
    reject({file_}, "the file is damaged: '{}' does not match its checksum", name);
  return parseNpy(bytes, file_);
}

void NpzWriter::add(const std::string& name, const HostArray& array) {
  zip_.add(name + std::string(kArrayEnding),
           {npyHeader(array), {reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()}});
}

void NpzWriter::commit() {
  zip_.commit(kOwnComment);
}

}  // namespace ks
