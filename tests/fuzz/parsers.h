// Every parser of ours behind one signature, for libFuzzer (scripts/fuzz) and for the mutation test.
#pragma once

#include <span>
#include <string_view>

namespace ks::fuzz {

struct Parser {
  std::string_view name;  // also its folder in seeds/
  // Throws an InputError if it refuses the bytes, and a std::logic_error if what it read breaks a promise.
  void (*read)(std::string_view bytes);
};

std::span<const Parser> parsers();

// Whether the parser took the bytes. Any failure but a refusal with a message escapes.
bool feed(const Parser& parser, std::string_view bytes);

}  // namespace ks::fuzz
