#include "code/glsl_habits.h"

#include "scene/scene.h"
#include "support/support.h"

namespace ks::test {
namespace {

TEST(GlslHabits, EachCompileErrorSaysWhatToWrite) {
  Player player;
  const std::string errors = refusal([&] {
    player.apply(controlsFor(sceneFrom(R"(kernel void draw(global float4* screen) {
  float2 uv = 1;
  uv.x = fract(uv.x);
  uv.x = mod(uv.x, 2.0f);
  vec3 color;
  uv = uv * 4.0;
  uv = float2(1, 2);
  uv.x = iTime;
})")));
  });
  for (const char* hint :
       {"x - floor(x)", "x - y * floor(x / y)", "it is float3", "(float2)(...)", "'float time'"})
    EXPECT_THAT(errors, HasSubstr(hint));
  if (testDevice().hasFp64()) {
    EXPECT_THAT(errors, HasSubstr("write 4.0f"));
  }
}

TEST(GlslHabits, AVectorWithoutItsTypeGetsAWarningAndOtherCommasDoNot) {
  const auto warningsOf = [](const std::string& code) {
    return findCommaVectors(SourceText({"a.cl", "\n" + code}));
  };
  for (const char* code :
       {"float3 c = (1, 0.5f, 0);", "return (a, f(b, c));", "c *= 2 * (x + 1, -y);", "f((1, 2), 3);"})
    EXPECT_EQ(warningsOf(code).size(), 1U) << code;
  EXPECT_EQ(warningsOf("c = (1, 2);").at(0).location, (Location{"a.cl", 2, 5}));
  for (const char* code :
       {"c = (float3)(1, 0.5f, 0);", "c = (f(a, b));", "for (i = 0, j = 1;;) {}", "x = (i++, j);",
        "x = (t = f(), t);", "CALL(f, (a, b));", "__attribute__((a, b)) int x;", "// c = (1, 2)", "))(("})
    EXPECT_THAT(warningsOf(code), IsEmpty()) << code;
  for (const std::string& name : shippedSceneNames())
    EXPECT_THAT(findCommaVectors(loadScene(name)->source), IsEmpty()) << name;
  Player player;
  player.apply(
      controlsFor(sceneFrom("kernel void draw(global float4* screen) { screen[0].xyz = (1, 0.5f, 0); }")));
  EXPECT_THAT(player.warnings().at(0).message, HasSubstr("(float3)"));
}

}  // namespace
}  // namespace ks::test
