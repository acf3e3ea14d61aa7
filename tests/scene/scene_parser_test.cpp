#include <random>

#include "scene/scene_parser.h"
#include "support/support.h"

namespace ks::test {
namespace {

constexpr const char* kEveryVerb = R"(// Dust that swirls. More words.
//@ param int count = 1000 cpu=10 range=1..1e6 log "How many // of them"
//@ param color glow=#ff8000
//@ param choice mode = b choices=a, b define  // a comment
//@ buffer float2 pos [count] pingpong clear=frame
//@ buffer int more[1]
//@ view plane center=-0.6,0 height=2.5 deep wheel=count
//@ setup scatter
//@ repeat log2(count) + 1 while=more
//@   run blur(axis=0, n=len(pos) / 2, from=pos) if=!cpu,mode over=count,2 group=8 cached rate="pairs",count*count
//@ end
//@ show points pos color=glow brightness=2
//@ show screen tonemap=filmic bloom=0.3
//@ samples 16
)";

TEST(SceneParser, ADeclarationWithASpaceInItsMarkerStaysACommentButGetsAWarning) {
  const SceneSpec spec = parseScene(
      "// @param n how many there are\n// //@ samples 4\n// mail me @ run time\n//@ buffer int a[1]\n"
      "// @ check a range=0..1\n  //\t@samples 8\n",
      "s.cl");
  EXPECT_TRUE(spec.checks.buffers.empty());
  EXPECT_EQ(spec.samples, 0);
  ASSERT_EQ(spec.warnings.size(), 2);
  EXPECT_EQ(spec.warnings[0].location.line, 5);
  EXPECT_EQ(spec.warnings[1].location.line, 6);
}

TEST(SceneParser, ReadsEveryVerb) {
  const SceneSpec spec = parseScene(kEveryVerb, "s.cl");
  EXPECT_EQ(spec.summary, "Dust that swirls.");
  ASSERT_EQ(spec.params.size(), 3);
  EXPECT_EQ(spec.params[0].defaultFor(false).integer(), 1000);
  EXPECT_EQ(spec.params[0].defaultFor(true).integer(), 10);
  EXPECT_EQ(spec.params[0].help, "How many // of them");
  EXPECT_THAT(spec.params[1].initial.numbers, ElementsAre(1, 128 / 255.0F, 0));
  EXPECT_EQ(spec.params[2].initial.integer(), 1);
  EXPECT_TRUE(spec.params[2].isMacro);
  EXPECT_EQ(spec.findBuffer("pos_next"), spec.buffers.data());
  EXPECT_EQ(spec.buffers[0].clear, Clear::EachFrame);
  EXPECT_EQ(spec.view.centerX.text(), "-0.6");
  EXPECT_TRUE(spec.view.deep);
  ASSERT_EQ(spec.steps.size(), 2);
  EXPECT_EQ(spec.steps[1].turns.evaluate([](const auto&) { return 1000; }), 11);
  const PassSpec& blur = spec.passes.at(spec.steps[1].body.at(0).pass.value());
  EXPECT_EQ(blur.arguments.at(2).alias, "pos");
  EXPECT_TRUE(blur.conditions.at(0).negated);
  EXPECT_EQ(blur.over.size(), 2);
  EXPECT_EQ(blur.rate.value().unit, "pairs");
  EXPECT_EQ(spec.screen.bloom.constant, 0.3);
  EXPECT_EQ(spec.samples, 16);
}

TEST(SceneParser, EachMistakeIsNamedAtItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "expected a verb"},
      {"parm int a = 1", "2:5: error: unknown verb 'parm'; did you mean 'param'?"},
      {"param flot a = 1", "did you mean 'float'?"},
      {"param int", "expected the parameter's name"},
      {"param int 2a = 1", "is not a name"},
      {"param int time = 1", "is built in"},
      {"param int n = 1", "declared twice"},
      {"param int a", "needs a default"},
      {"param int a = 1.5", "must be a whole number"},
      {"param float a = 0,5", "with a point, not a comma"},
      {"param bool a = maybe", "true or false"},
      {"param float2 a = 1", "two numbers"},
      {"param float3 a = 1,2", "three numbers"},
      {"param color a = #12", "must be a colour"},
      {"param points a = 1,2;3", "points, as in"},
      {"param int a = 5 range=0..3", "from 0 to 3"},
      {"param int a = 1 range=0..3 cpu=9", "from 0 to 3"},
      {"param int a = 1 range=3..0", "a range is LOW..HIGH"},
      {"param int a = 1 range=0..1e12", "must lie within"},
      {"param int a = 1 rang=0..3", "did you mean 'range='?"},
      {"param int a = 1 range=0..3 range=0..4", "given twice"},
      {"param int a = 1 range=", "expected a value"},
      {"param int a = 3 choices=1,2", "one of 1, 2"},
      {"param choice a = rde choices=red,blue", "did you mean 'red'?"},
      {"param choice a", "a choice needs"},
      {"param float a = 1 choices=1,2", "is for an int or a choice"},
      {"param bool a = 1 range=0..1", "is for numbers"},
      {"param int a = 1 opens=.x", "is for a file"},
      {"param int a = 1 log", "needs a range above 0"},
      {"param float2 a = 1,1 define", "'define' is for"},
      {"param int a = 1 \"help", "missing the closing \""},
      {"buffer flaot b[1]", "did you mean 'float'?"},
      {"buffer float3 b[1]", "three lanes"},
      {"buffer float b", "needs a size"},
      {"buffer float b[]", "needs 'from='"},
      {"buffer float b[1", "missing the closing ]"},
      {"buffer float b[1]x", "expected a space after"},
      {"buffer float b)", "unexpected ')'"},
      {"buffer float b[1,1,1,1]", "at most three"},
      {"buffer image b[4]", "a width and a height"},
      {"buffer float b[1] clear=never", "choose from frame, change"},
      {"buffer float b[nn]", "no parameter 'nn'; did you mean 'n'?"},
      {"buffer float b[len(b)]", "declared before"},
      {"buffer float b[len(c)]", "no buffer 'c'"},
      {"buffer float b[] from=picture(f)", "no parameter 'f'"},
      {"buffer float b[1.5]", "only whole numbers"},
      {"buffer float b[n +]", "expected a number or a name"},
      {"buffer float b[n n]", "unexpected 'n'"},
      {"buffer float b[(n n)]", "expected ')'"},
      {"buffer float b[n.depth]", "only .width and .height"},
      {"buffer float b[" + std::string(40, '(') + "1" + std::string(40, ')') + "]", "nest too deeply"},
      {"buffer float b[x]\n//@ param float x = 1", "not a whole number"},
      {"view flat", "choose from plane, orbit"},
      {"view plane center=1", "two numbers"},
      {"view plane height=0", "above 0"},
      {"view plane height=1e-999999", "past the limit"},
      {"view orbit pitch=100", "from -89 to 89"},
      {"view plane wheel=x\n//@ param bool x = 1", "a float or an int"},
      {"show nothing", "unknown thing to show"},
      {"show screen tonemap=filmik", "did you mean 'filmic'?"},
      {"show screen bloom=-1", "at least 0"},
      {"show screen size=4", "a width and a height"},
      {"show screen size=width,4", "can use only"},
      {"show points b\n//@ buffer int b[1]", "float2 or float4, but 'b' holds int"},
      {"show points b color=b\n//@ buffer float2 b[1]", "uchar4 or float4"},
      {"show plot b\n//@ buffer int b[1]", "a plot needs"},
      {"run", "expected a kernel's name"},
      {"run a-b", "not a kernel's name"},
      {"run k(3)", "NAME=VALUE"},
      {"run k(a=1, a=2)", "given twice"},
      {"run k if=fast", "no parameter 'fast'"},
      {"run k rate=n", "a rate is"},
      {"run k cachd", "did you mean 'cached'?"},
      {"repeat 3", "has no 'end'"},
      {"repeat\n//@ end", "the number of turns"},
      {"repeat 3 while=b\n//@ end\n//@ buffer float b[1]", "int or uint"},
      {"end", "has no 'repeat'"},
      {"when n", "this 'when' has no 'end'"},
      {"when\n//@ end", "expected conditions"},
      {"when fast\n//@ run k\n//@ end", "no parameter 'fast'"},
      {"run k over=device.lane", "only .cores and .lanes"},
      {"run k over=min(n", "missing the closing"},
      {"run k each=m", "no parameter 'm'"},
      {"run k cost=m", "no parameter 'm'"},
      {"samples 0", "from 1 to"},
      {"run " + std::string(5000, 'k'), "at most 4000 characters"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { parseScene("//@ param int n = 4\n//@ " + mistake.first, "s.cl"); }),
                AllOf(::testing::StartsWith("s.cl:2:"), HasSubstr(mistake.second)))
        << mistake.first;
  }
}

TEST(SceneParser, ReportsEveryBadLineAtOnce) {
  EXPECT_THAT(refusal([] { parseScene("//@ view plane\n//@ view plane\n//@ nonsense", "s.cl"); }),
              AllOf(HasSubstr("s.cl:2:5: error: a scene has only one 'view'"), HasSubstr("s.cl:3:")));
}

TEST(SceneParser, RefusesMoreDeclarationsThanItsLimit) {
  std::string text;
  for (int i = 0; i < 1001; ++i) text += "//@ run k\n";
  EXPECT_THAT(refusal([&] { parseScene(text, "s.cl"); }), HasSubstr("at most 1000 declarations"));
}

TEST(SceneParser, DamagedTextIsEitherReadOrRefusedWithItsLine) {
  std::mt19937 random(7);
  const std::string_view kNoise = "=,()[]\"!. \n/@-0a";
  for (int trial = 0; trial < 500; ++trial) {
    std::string text = kEveryVerb;
    for (int edit = 0; edit < 3; ++edit)
      text.replace(random() % text.size(), random() % 3, random() % 2, kNoise[random() % kNoise.size()]);
    const std::string message = refusal([&] { parseScene(text, "s.cl"); });
    EXPECT_TRUE(message.empty() || message.starts_with("s.cl:")) << message;
  }
}

TEST(Expressions, FollowThePrecedenceOfC) {
  const auto value = [](const char* text) {
    return Expression(text, {}).evaluate([](const auto&) { return 10; });
  };
  EXPECT_EQ(value("2 + 3 * n - 7 / 2"), 29);
  EXPECT_EQ(value("n + 6 >> 1 + 1"), 4);
  EXPECT_EQ(value("log2(8) * 10 + log2(9) + log2(1)"), 34);
  EXPECT_THAT(refusal([&] { value("1 / (n - 10)"); }), HasSubstr("divides by zero"));
  EXPECT_THAT(refusal([&] { value("1 >> (0 - 1)"); }), HasSubstr("negative"));
  EXPECT_THAT(refusal([&] { value("1e15 * 1e15"); }), HasSubstr("too large"));
}

TEST(ShippedScenes, AllParseAndHaveASummary) {
  for (const std::string& name : shippedSceneNames())
    EXPECT_THAT(loadScene(name)->spec.summary, ::testing::EndsWith(".")) << name;
}

}  // namespace
}  // namespace ks::test
