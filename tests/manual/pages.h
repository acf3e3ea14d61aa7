// The manual, read as far as its tests need: pages, their listings and their prose.
#pragma once

#include "support/support.h"

namespace ks::test {

struct Listing {
  std::string language;  // all that follows the opening fence
  std::string text;
  std::string lineBefore;  // the last line of prose
};

struct Page {
  std::vector<std::string> prose;
  std::vector<Listing> listings;
};

inline fs::path projectRoot() {
  return fs::canonical(fixture("../.."));
}

// From the project's root.
inline std::vector<std::string> pageNames() {
  std::vector<std::string> names{"README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md"};
  for (const auto& entry : fs::recursive_directory_iterator(projectRoot() / "docs")) {
    if (entry.path().extension() == ".md") names.push_back(entry.path().lexically_relative(projectRoot()));
  }
  std::ranges::sort(names);
  return names;
}

inline Page readPage(const fs::path& path) {
  const std::string text = readFile(projectRoot() / path);
  Page page;
  bool isInListing = false;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).starts_with("```")) {
      isInListing = !isInListing;
      if (isInListing) page.listings.push_back({std::string(trim(line).substr(3)), "", page.prose.back()});
    } else if (isInListing) {
      page.listings.back().text += fmt::format("{}\n", line);
    } else if (!line.empty()) {
      page.prose.emplace_back(line);
    }
  }
  return page;
}

}  // namespace ks::test
