#include "viewer/session/editor/text_model.h"

#include <random>

#include "scene/builtins.h"
#include "scene/scene.h"
#include "support/support.h"
#include "viewer/session/editor/completion.h"

namespace ks::test {
namespace text_model {

using Move = TextModel::Move;

void typeAll(TextModel& model, std::string_view text) {
  for (const char c : text) c == '\n' ? model.newLine() : model.type({&c, 1});
}

TEST(TextModel, TypingKeepsTheIndentAndIsUndoneAWordAtATime) {
  TextModel model;
  typeAll(model, "if (a) {\nb = 1;\n}");
  EXPECT_EQ(model.text(), "if (a) {\n  b = 1;\n}");
  for (int i = 0; i < 3; ++i) model.undo();
  EXPECT_EQ(model.text(), "if (a) {\n  b = ");
  model.redo();
  EXPECT_EQ(model.text(), "if (a) {\n  b = 1;");
}

TEST(TextModel, LinesAreIndentedAndCommentedTogetherAndADeclarationIsCode) {
  const std::string text = "//@ run draw\n\n  x = 1;\nuntouched";
  TextModel model(text);
  model.select(3, text.find("untouched"));
  model.toggleComment();
  EXPECT_EQ(model.text(), "// //@ run draw\n\n//   x = 1;\nuntouched");
  model.toggleComment();
  model.indent();
  EXPECT_EQ(model.text(), "  //@ run draw\n\n    x = 1;\nuntouched");
  model.unindent();
  EXPECT_EQ(model.text(), text);
}

TEST(TextModel, FindingIgnoresLetterCaseButReplacingAllDoesNot) {
  TextModel model("STEPS steps steps");
  ASSERT_TRUE(model.find("steps", 13));
  EXPECT_EQ(model.selected(), "STEPS");
  EXPECT_EQ(model.replaceAll("steps", "steps2"), 2);
  EXPECT_EQ(model.text(), "STEPS steps2 steps2");
  model.undo();
  EXPECT_EQ(model.text(), "STEPS steps steps");
}

TEST(TextModel, BracketsMatchAcrossCommentsAndStrings) {
  TextModel model("f(a[1], \")\", /* )\n) */ b)");
  model.select(2, 2);
  EXPECT_EQ(model.matchingBrackets(), std::pair(std::size_t{1}, model.text().size() - 1));
  model.select(10, 10);
  EXPECT_FALSE(model.matchingBrackets());
}

TEST(TextModel, TheCursorKeepsItsColumnThroughShortAndWrappedLinesAndSplitsNoCharacter) {
  TextModel model("añb cde\n\none two three four five six");
  model.wrapAt(20);
  model.move(Move::Right, false, 5);
  EXPECT_EQ(model.cursor(), 6);
  model.move(Move::Down, false, 3);
  EXPECT_EQ(model.text().substr(model.cursor()), "ive six");  // that row is indented by 4
  model.move(Move::Up, true, 3);
  EXPECT_EQ(model.cursor(), 6);
}

TEST(TextModel, AnyEditsAreUndoneAndRedoneExactlyAndRowsCoverTheText) {
  std::mt19937 random(7);
  const std::string start = "kernel void f() {\n\tint é = 1; /* a\n b */\n}\n";
  TextModel model(start);
  const auto anyMove = [&] { return static_cast<Move>(random() % 10); };
  const std::vector<std::function<void()>> actions{[&] { model.type("ß"); },
                                                   [&] { model.type("}"); },
                                                   [&] { model.insert("a word {"); },
                                                   [&] { model.newLine(); },
                                                   [&] { model.indent(); },
                                                   [&] { model.unindent(); },
                                                   [&] { model.toggleComment(); },
                                                   [&] { model.erase(Move::Left); },
                                                   [&] { model.replaceAll("word", "wörd"); },
                                                   [&] { model.wrapAt(static_cast<int>(random() % 3) * 10); },
                                                   [&] { model.move(anyMove(), random() % 4 == 0); }};
  for (int step = 0; step < 600; ++step) {
    actions[random() % actions.size()]();
    ASSERT_EQ(normalizeText(model.text()), model.text());
    ASSERT_TRUE(startsCharacter(model.text()[model.cursor()]));
    std::string shown;
    for (const TextRow& row : model.layout().rows())
      shown += (row.start > 0 && row.start == row.lineStart ? "\n" : "") +
               model.text().substr(row.start, row.end - row.start);
    ASSERT_EQ(shown, model.text());
  }
  const std::string end = model.text();
  for (int step = 0; step < 600; ++step) model.undo();
  EXPECT_EQ(model.text(), start);
  for (int step = 0; step < 600; ++step) model.redo();
  EXPECT_EQ(model.text(), end);
}

std::vector<std::string> wordsAfter(const std::string& text) {
  static const ScenePtr scene =
      sceneFrom("//@ param float smooth_edge = 1\nkernel void draw(global float4* screen) {}");
  std::vector<std::string> words;
  for (const Completion& one : completionsAt(text, text.size(), scene->spec)) words.push_back(one.word);
  return words;
}

TEST(Completion, OffersWhatFitsThePlaceWithALineOfHelp) {
  using ::testing::Contains;
  EXPECT_THAT(wordsAfter("x = smoo"), ::testing::IsSupersetOf({"smooth_edge", "smoothstep"}));
  EXPECT_EQ(wordsAfter("x = smoo").at(0), "smooth_edge");
  EXPECT_THAT(wordsAfter("//@ pa"), ElementsAre("param"));
  EXPECT_THAT(wordsAfter("//@ param int n = 1 ra"), Contains("range="));
  EXPECT_THAT(wordsAfter("#include \"noi"), ElementsAre("noise.h"));
  EXPECT_THAT(wordsAfter("key_d"), ElementsAre("key_down"));
  EXPECT_THAT(wordsAfter("// smoo"), IsEmpty());
  const std::string call = "c = mix(f(a), ";
  EXPECT_THAT(helpAt(call, call.size()), ::testing::StartsWith("mix("));
  for (const BuiltinSpec& builtin : kBuiltins) {
    const std::string name(builtin.name);
    EXPECT_THAT(wordsAfter(name.substr(0, name.size() - 1)), Contains(name));
  }
}

}  // namespace text_model
}  // namespace ks::test
