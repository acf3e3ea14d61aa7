#include "formats/zip_archive.h"

#include <kernelscope/diagnostic.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/text.h"

namespace ks {
namespace {

struct ByteStream {
  std::string_view bytes;
  std::uint64_t at = 0;
};

// minizip reads through these, as it would through those of a FILE.
zlib_filefunc64_def callsOn(ByteStream& stream) {
  zlib_filefunc64_def calls{.opaque = &stream};
  calls.zopen64_file = [](void* self, const void* /*name*/, int /*mode*/) { return self; };
  calls.zclose_file = calls.zerror_file = [](void* /*self*/, void* /*file*/) { return 0; };
  calls.ztell64_file = [](void* self, void* /*file*/) -> ZPOS64_T {
    return static_cast<ByteStream*>(self)->at;
  };
  calls.zread_file = [](void* self, void* /*file*/, void* into, uLong size) -> uLong {
    auto& [bytes, at] = *static_cast<ByteStream*>(self);
    const std::size_t count = at < bytes.size() ? bytes.copy(static_cast<char*>(into), size, at) : 0;
    at += count;
    return count;
  };
  calls.zseek64_file = [](void* self, void* /*file*/, ZPOS64_T offset, int origin) -> long {
    auto& [bytes, at] = *static_cast<ByteStream*>(self);
    at = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? at
                   : origin == ZLIB_FILEFUNC_SEEK_END ? bytes.size()
                                                      : 0);
    return 0;
  };
  return calls;
}

bool climbsOut(const std::string& name) {
  return name.starts_with('/') || name.find(':') == 1 || std::ranges::count(split(name, '/'), "..") > 0;
}

// Calls visit(name, size) with the archive at each entry in turn.
template <typename Visit>
void forEachEntry(unzFile archive, const std::string& file, Visit visit) {
  constexpr unsigned kEncrypted = 1;
  unz_global_info64 whole{};
  unzGetGlobalInfo64(archive, &whole);
  if (whole.number_entry > kMostFilesUnzipped)
    reject({file}, "the ZIP holds more files than the limit of {}", kMostFilesUnzipped);
  std::string text(UINT16_MAX, '\0');
  for (std::uint64_t i = 0; i < whole.number_entry; ++i) {
    unz_file_info64 entry{};
    if ((i == 0 ? unzGoToFirstFile : unzGoToNextFile)(archive) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive, &entry, text.data(), text.size(), nullptr, 0, nullptr, 0) != UNZ_OK)
      reject({file}, "the ZIP is damaged: the list of its files cannot be read");
    std::string name = text.substr(0, entry.size_filename);
    std::ranges::replace(name, '\\', '/');
    if (climbsOut(name)) reject({file}, "the ZIP names a path outside itself: '{}'", excerpt(name));
    if ((entry.flag & kEncrypted) != 0)
      reject({file}, "'{}' needs a password; unpack the ZIP first", excerpt(name));
    if (!name.ends_with('/')) visit(name, entry.uncompressed_size);
  }
}

}  // namespace

std::vector<ZippedFile> unzip(std::string_view bytes, const std::string& file, std::uint64_t limit) {
  if (bytes.starts_with("PK\5\6")) return {};  // empty, which minizip takes for damage
  ByteStream stream{bytes};
  zlib_filefunc64_def calls = callsOn(stream);
  const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen2_64("", &calls), unzClose);
  if (!archive) {
    reject({file}, "{}",
           bytes.starts_with("PK") ? "the ZIP is cut short or damaged: the list of its files is missing"
                                   : "this is not a ZIP, or it is damaged");
  }
  std::uint64_t room = limit;
  forEachEntry(archive.get(), file, [&](const std::string& name, std::uint64_t size) {
    if (size > room)
      reject({file}, "the ZIP unpacks to more than the limit of {}, at '{}'", formatBytes(limit),
             excerpt(name));
    room -= size;
  });
  std::vector<ZippedFile> files;
  forEachEntry(archive.get(), file, [&](const std::string& name, std::uint64_t size) {
    std::string contents(size, '\0');
    if (unzOpenCurrentFile(archive.get()) != UNZ_OK)
      reject({file}, "'{}' is damaged, or packed by a method other than deflate; unpack the ZIP first",
             excerpt(name));
    const int count = unzReadCurrentFile(archive.get(), contents.data(), size);
    if (unzCloseCurrentFile(archive.get()) != UNZ_OK || std::cmp_not_equal(count, size))
      reject({file}, "the ZIP is damaged: '{}' does not match its checksum", excerpt(name));
    files.push_back({name, std::move(contents)});
  });
  return files;
}

}  // namespace ks
