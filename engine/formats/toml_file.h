// TOML as our files use it: errors become Diagnostics, and each file states its format's version.
#pragma once

#include <kernelscope/diagnostic.h>
#include <toml++/toml.h>

#include <string>
#include <string_view>

namespace ks {

toml::table parseToml(std::string_view text, const std::string& file);
Location locationOf(const toml::node& node, const std::string& file);

// Refuses a file with no `version`, or one from a later Kernelscope. `kind` is such as "preset".
void requireVersion(const toml::table& table, int newest, std::string_view kind, const std::string& file);

std::string tomlQuoted(const std::string& text);

}  // namespace ks
