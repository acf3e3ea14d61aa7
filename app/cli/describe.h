// The man page and the shells' completions, written from the command line's own definitions.
#pragma once

#include <string>

namespace CLI {
class App;
}

namespace ks {

// `format` is "man", "bash", "zsh" or "fish".
std::string describeCommandLine(const CLI::App& app, const std::string& format);

}  // namespace ks
