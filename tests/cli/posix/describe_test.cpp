#include "base/text.h"
#include "support/support.h"

namespace ks::test {
namespace describing {

// What bash offers for the last word, in a folder that holds "my scene.cl".
std::string offered(const std::vector<std::string>& words) {
  const Scratch scratch;
  scratch.write("my scene.cl", "");
  std::vector<std::string> command{"bash", "-c", R"(
      cd "$0" && source <("$1" describe bash) && COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
      _kernelscope "$1" "${@: -1}" "${@: -2:1}"; IFS='|'; echo -n "${COMPREPLY[*]}")",
                                   scratch.path(), programPath()};
  command.insert(command.end(), words.begin(), words.end());
  const Outcome outcome = run(command);
  return outcome.out + outcome.err;
}

TEST(Completion, BashOffersCommandsOptionsChoicesScenesAndFiles) {
  EXPECT_EQ(offered({"ren"}), "render");
  EXPECT_EQ(offered({"tri"}), "") << "hidden commands stay hidden";
  EXPECT_EQ(offered({"render", "--zo"}), "--zoom-video");
  EXPECT_EQ(offered({"bench", "--zo"}), "");
  EXPECT_EQ(offered({"--transport", ""}), "auto|shared|copy");
  EXPECT_EQ(offered({"render", "--size", ""}), "");
  EXPECT_EQ(offered({"render", "life-m"}), "life-maze");
  EXPECT_EQ(offered({"render", "life", "-o", "my"}), "my scene.cl");
  EXPECT_EQ(offered({"new", "x", "--from", "oc"}), "ocean");
}

TEST(Describe, EveryFormatHasEachOptionThatHelpLists) {
  std::vector<std::string> names;
  for (const char* command : {"--help", "render", "devices"}) {
    const std::string help = kernelscope({command, "--help"}).out;
    for (const std::string_view word : split(help, ' ')) {
      if (word.starts_with("--") && isIdentifier(word.substr(2))) names.emplace_back(word.substr(2));
    }
  }
  ASSERT_GT(names.size(), 20);
  const std::map<std::string, std::string> dashes{
      {"man", "\\-\\-"}, {"bash", "--"}, {"zsh", "--"}, {"fish", "-l "}};
  for (const auto& [format, prefix] : dashes) {
    const std::string text = kernelscope({"describe", format}).out;
    for (const std::string& name : names)
      EXPECT_NE(text.find(prefix + name), std::string::npos) << format << name;
  }
}

}  // namespace describing
}  // namespace ks::test
