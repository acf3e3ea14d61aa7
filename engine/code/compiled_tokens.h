// The tokens that a compiler would see, as far as can be told without one. Macros are not expanded. Of the
// conditionals it follows #if 0, #if 1, and #ifdef and #ifndef of the file's own macros; of any other it
// reads every branch.
#pragma once

#include "code/tokenizer.h"

namespace ks {

// Without directives, line ends and attributes.
std::vector<Token> compiledTokens(std::string_view text);

}  // namespace ks
