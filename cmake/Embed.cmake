# Run by ks_embed: turns the files named in OUTPUT.list into one C++ file.
file(READ ${OUTPUT}.list entries)
list(LENGTH entries count)
set(rows "")
foreach(entry ${entries})
  string(REGEX MATCH "^([^=]*)=(.*)$" _ "${entry}")
  set(name "${CMAKE_MATCH_1}")
  file(SIZE "${CMAKE_MATCH_2}" size)
  file(READ "${CMAKE_MATCH_2}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <array>
#include \"base/embedded.h\"
std::span<const ks::EmbeddedFile> ks::embedded::${GROUP}() {
  static constexpr std::array<EmbeddedFile, ${count}> files{{
${rows}  }};
  return files;
}
")
