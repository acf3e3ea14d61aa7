// Does what each page says, in order, in a folder of its own. CONTRIBUTING.md has the conventions.
#include <regex>

#include "manual/pages.h"

namespace ks::test {
namespace {

using Words = std::vector<std::string>;

// The same command, made quick and windowless.
Words shrunk(Words words) {
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  const Words commands{"render",  "bench",  "check", "explain", "learn",
                       "devices", "scenes", "new",   "describe"};
  if (std::ranges::count(commands, words.at(0)) == 0) {
    if (words[0].starts_with("--")) words.emplace_back("threshold");
    words.insert(words.begin(), "render");
  }
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "--frames" || words[i - 1] == "--samples") words[i] = "2";
    if (words[i - 1] == "--size") words[i] = "64x36";
  }
  if (has("--zoom-video")) words.emplace_back("--frames=3");
  if (words[0] == "render" && !has("--size")) words.emplace_back("--size=64x36");
  const bool namesScene = std::ranges::any_of(words, [](const auto& word) { return word.ends_with(".cl"); });
  if (words[0] == "check" && !namesScene && !has("--interop")) words.emplace_back("threshold");
  return words;
}

std::string patched(std::string text, const std::string& diff) {
  std::string before;
  std::string after;
  for (const std::string_view line : split(diff, '\n')) {
    if (line == "@@" || line.empty()) {
      const std::size_t at = text.find(before);
      EXPECT_NE(at, std::string::npos) << before;
      if (at != std::string::npos) text.replace(at, before.size(), after);
      before = after = "";
      continue;
    }
    if (line[0] != '+') before += fmt::format("{}\n", line.substr(1));
    if (line[0] != '-') after += fmt::format("{}\n", line.substr(1));
  }
  return text;
}

class EveryPage : public ::testing::TestWithParam<std::string> {
 protected:
  // The reader's own files.
  EveryPage() {
    fs::current_path(scratch_.path());
    for (const char* name : {"swirl.cl", "mine/a.cl", "kernels/a.cl"}) {
      if (GetParam() != "README.md") scratch_.write(name, readFile(projectRoot() / "kernels/template.cl"));
    }
    scratch_.write("stars.csv", "mass,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0\n1,1,0,0,0,1,0\n");
    scratch_.write("place.kfr", "Re: -0.75\nIm: 0.1\nZoom: 8\n");
    for (const char* name : {"gosperglidergun.rle", "rpentomino.rle"})
      scratch_.write(name, "x = 3, y = 3\nb2o$2o$bo!");
    for (const char* name : {"in.jpg", "scan.png"})
      fs::copy(projectRoot() / "assets/thumbnails/nbody.jpg", name);
    fs::create_directories("class/ada");
  }
  ~EveryPage() override { fs::current_path(fs::temp_directory_path()); }

  void follow(const Listing& listing) {
    if (listing.language == "sh") return runCommands(listing.text);
    std::smatch name;
    const bool isNamed = std::regex_search(listing.lineBefore, name, std::regex("`([^`]+\\.(cl|toml))`:$"));
    if (!isNamed && listing.language != "c" && listing.language != "diff") return;
    if (listing.language != "diff") file_ = isNamed ? name.str(1) : "listing.cl";
    scratch_.write(file_, listing.language == "diff" ? patched(readFile(file_), listing.text) : listing.text);
    if (listing.language == "c fragment") return;
    const Outcome outcome = kernelscope({"render", file_, "--size=64x36", "-o", "listing.png"});
    EXPECT_EQ(outcome.code, 0) << listing.text;
    EXPECT_EQ(outcome.err, "") << listing.text;
  }

 private:
  static void runCommands(const std::string& script) {
    const std::regex command("^(?:\\w+=\\w+ )?(?:kernelscope|scripts/run) +([^#> ][^>]*)");
    for (const std::string_view view : split(script, '\n')) {
      const std::string line(view);
      std::smatch found;
      if (!std::regex_search(line, found, command) || found.str(1) == "--version") continue;
      // The shell takes care of quotes, wildcards and comments.
      const std::string printed = run({"sh", "-c", "printf '%s\\n' " + found.str(1)}).out;
      const auto words = split(trim(printed), '\n');
      const Outcome outcome = kernelscope(shrunk({words.begin(), words.end()}), {"RUSTICL_ENABLE=llvmpipe"});
      // Without a GPU and a display, all that can be shown of these is that their options are taken.
      if (line.find("--interop") != std::string::npos)
        EXPECT_NE(outcome.code, 2) << line << "\n" << outcome.err;
      else
        EXPECT_EQ(outcome.code, 0) << line << "\n" << outcome.err;
    }
  }

  Scratch scratch_;
  std::string file_;
};

TEST_P(EveryPage, HasListingsThatRun) {
  for (const Listing& listing : readPage(GetParam()).listings) follow(listing);
}

Words pagesWithListings() {
  Words names = pageNames();
  std::erase_if(names, [](const std::string& name) {
    return std::ranges::none_of(readPage(name).listings, [](const Listing& listing) {
      return listing.language == "sh" || listing.language == "c";
    });
  });
  return names;
}

INSTANTIATE_TEST_SUITE_P(Manual, EveryPage, ::testing::ValuesIn(pagesWithListings()), [](const auto& page) {
  return std::regex_replace(page.param, std::regex("\\W"), "_");
});

}  // namespace
}  // namespace ks::test
