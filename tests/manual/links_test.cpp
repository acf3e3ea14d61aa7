#include <regex>

#include "base/embedded.h"
#include "manual/pages.h"

namespace ks::test {
namespace {

std::vector<std::string> matchesOf(const std::regex& pattern, const std::string& text) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

// As GitHub and GitLab make them from headings.
std::set<std::string> anchorsOf(const Page& page) {
  std::set<std::string> anchors;
  for (const std::string& line : page.prose) {
    if (!line.starts_with('#')) continue;
    std::string anchor = lowercase(line.substr(line.find(' ') + 1));
    std::erase_if(anchor, [](char c) { return !isNameCharacter(c) && c != ' ' && c != '-'; });
    std::ranges::replace(anchor, ' ', '-');
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Manual, EveryLinkLeadsToAFileAndItsHeadingAndEveryPageIsInTheReadme) {
  const std::regex link(R"(\]\(([^)]+)\))");
  std::vector<std::string> listed{"README.md"};
  for (const std::string& name : pageNames()) {
    for (const std::string& target : matchesOf(link, join(readPage(name).prose, "\n"))) {
      if (target.starts_with("https://")) continue;
      const auto parts = split(target, '#');
      const fs::path file = parts[0].empty() ? fs::path(name) : fs::path(name).parent_path() / parts[0];
      const bool isThere = fs::exists(projectRoot() / file) &&
                           (parts.size() == 1 || anchorsOf(readPage(file)).contains(std::string(parts[1])));
      EXPECT_TRUE(isThere) << name << " links to " << target;
      if (name == "README.md") listed.push_back(file);
    }
  }
  EXPECT_THAT(listed, ::testing::IsSupersetOf(pageNames()));
}

TEST(Manual, ThePathsThatItNamesAndThePagesThatTheCodeNamesExist) {
  const std::regex path("`((?:app|assets|engine|kernels|scripts|tests)/[a-z_/.-]*)[` ]");
  for (const std::string& name : pageNames()) {
    for (const std::string& named : matchesOf(path, join(readPage(name).prose, "\n")))
      EXPECT_TRUE(fs::exists(projectRoot() / named)) << name << " names " << named;
  }
  const std::regex page("(docs/[a-z/-]+\\.md)");
  for (const char* folder : {"app", "engine", "include", "kernels", "scripts"}) {
    for (const auto& entry : fs::recursive_directory_iterator(projectRoot() / folder)) {
      const std::string text = entry.is_regular_file() ? readFile(entry.path()) : "";
      if (text.find("docs/") == std::string::npos) continue;
      for (const std::string& named : matchesOf(page, text))
        EXPECT_TRUE(fs::exists(projectRoot() / named)) << entry.path() << " names " << named;
    }
  }
}

TEST(Manual, HasEveryKernelHeaderAndSource) {
  const std::string headers = readFile(projectRoot() / "docs/reference/kernel-headers.md");
  for (const EmbeddedFile& file : listEmbedded("kernels/include/"))
    EXPECT_THAT(headers, HasSubstr(fs::path(file.path).filename()));
  const std::string sources = readFile(projectRoot() / "docs/reference/sources.md");
  for (const auto& entry : fs::directory_iterator(projectRoot() / "engine/sources")) {
    if (entry.path().stem() == "source") continue;
    EXPECT_THAT(sources, HasSubstr(entry.path().stem().string() + "("));
  }
}

}  // namespace
}  // namespace ks::test
