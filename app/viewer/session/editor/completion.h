// What may be typed at a place in a scene's code, each with a line of help.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/scene_spec.h"

namespace ks {

struct Completion {
  std::string word;  // as it goes into the text
  std::string form;  // "mix(a, b, share)"
  std::string help;
};

// Where the word that ends at `place` starts.
std::size_t startOfWord(std::string_view text, std::size_t place);
// Those that go on from that word, the scene's own first. There are none in a comment.
std::vector<Completion> completionsAt(std::string_view text, std::size_t place, const SceneSpec& spec);
// "mix(a, b, share): From a at 0...", inside such a call; or else "".
std::string helpAt(std::string_view text, std::size_t place);

}  // namespace ks
