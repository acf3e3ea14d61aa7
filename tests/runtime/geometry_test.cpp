// Geometry with no view, so that positions are pixels and areas are known.
#include <glm/vec4.hpp>
#include <numbers>
#include <numeric>

#include "gl/shader_program.h"
#include "runtime/snapshot.h"
#include "scene/scene.h"
#include "support/support.h"

namespace ks::test {
namespace geometry {

using Points = std::vector<glm::vec4>;
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

class Drawing : public ::testing::Test {
 protected:
  // All scenes have one kernel, which is compiled once.
  Controls controlsOf(const std::string& declarations) const {
    return controlsFor(
        makeScene({"idle.cl", "kernel void idle(global int* unused) {}\n"},
                  SourceFile{scratch.path("declared.cl"), declarations + "//@ buffer int unused[1]\n"}));
  }
  void open(const std::string& declarations, const Points& positions) {
    Controls controls = controlsOf(declarations);
    controls.restarts = ++opened;
    player.apply(controls);
    write(player, "pos", positions);
  }
  glm::vec4 at(int x, int y) { return read<glm::vec4>(player, "screen").at(64 * y + x); }
  // In pixels.
  double area() {
    const auto light = read<glm::vec4>(player, "screen");
    return std::accumulate(light.begin(), light.end(), 0.0,
                           [](double sum, glm::vec4 pixel) { return sum + pixel.a; });
  }

  Scratch scratch;
  Player player;
  int opened = 0;
};

TEST_F(Drawing, EachKindCoversItsArea) {
  const Points corners{{10, 10, 0, 0}, {40, 10, 0, 0}, {10, 30, 0, 0}, {40, 30, 0, 0}};
  const double disc = std::numbers::pi * 16;
  for (const auto& [shape, line, expected] : std::vector<std::tuple<const char*, const char*, double>>{
           {"4", "mesh pos", 300},
           {"2, 2", "mesh pos", 600},
           {"4", "lines pos width=4", 2 * (30 * 4 + disc / 4)},
           {"4, 1", "lines pos width=2", (60 + std::hypot(30, 20)) * 2},
           {"4", "sprites pos size=8", 4 * disc},
           {"4", "instances sphere at=pos size=8", 4 * disc},
           {"4", "instances cube at=pos size=8", 4 * 64}}) {
    open(fmt::format("//@ buffer float4 pos[{}]\n//@ show {}\n", shape, line), corners);
    EXPECT_NEAR(area(), expected, 0.06 * expected) << line;
  }
}

TEST_F(Drawing, ASlantingEdgeIsSmoothAndTheTopRowComesFirst) {
  open("//@ buffer float4 pos[3]\n//@ show mesh pos\n", {{0, 0, 0, 0}, {0, 20, 0, 0}, {80, 0, 0, 0}});
  const auto light = read<glm::vec4>(player, "screen");
  EXPECT_EQ(light.at(64 + 1).a, 1);
  double error = 0;
  for (int x = 8; x < 56; ++x) {
    double covered = 0;
    for (int y = 0; y < 48; ++y) covered += light.at(64 * y + x).a;
    error += std::abs(covered - (20 - (x + 0.5) / 4)) / 48;
  }
  EXPECT_LT(error, 0.12) << "a staircase is off by 0.25";
}

TEST_F(Drawing, TheNearerHidesTheFurtherInAnyOrderAndAGlowAddsItsLight) {
  const std::string sprites = R"(//@ buffer float4 pos[3]
//@ buffer float4 ball[1]
//@ buffer float4 lamp[1]
//@ show sprites lamp size=40 color=0,0,1 glow
//@ show sprites ball size=10 color=0,1,0
//@ show mesh pos color=1,0,0
)";
  open(sprites, {{-100, -100, 0, 0}, {400, -100, 0, 0}, {-100, 400, 0, 0}});
  for (const float z : {-20.0F, 20.0F}) {
    write(player, "ball", Points{{15, 24, z, 0}});
    write(player, "lamp", Points{{45, 24, z, 0}});
    EXPECT_EQ(at(15, 24).g > at(15, 24).r, z > 0);
    EXPECT_EQ(at(45, 24).b > 0.9, z > 0);
    EXPECT_GT(at(45, 24).r, 0.4);
  }
}

TEST_F(Drawing, SoftEdgesLeaveNoHolesInASurfaceThatIsListedAfterThem) {
  open(R"(//@ buffer float4 pos[3]
//@ buffer float4 ends[2]
//@ show sprites ends size=0.5
//@ show lines ends
//@ show mesh pos
)",
       {{-100, -100, 0, 0}, {400, -100, 0, 0}, {-100, 400, 0, 0}});
  write(player, "ends", Points{{10, 10, 9, 0}, {50, 30, 9, 0}});
  EXPECT_NEAR(area(), 64 * 48, 0.5);
}

TEST_F(Drawing, ACountedSheetIgnoresItsLaterRowsAndAGlowShowsInAPictureWithAlpha) {
  open("//@ buffer float4 pos[2, 3]\n//@ buffer uint n[1]\n//@ show mesh pos count=n\n",
       {{0, 0, 0, 0}, {60, 0, 0, 0}, {0, 40, 0, 0}, {60, 40, 0, 0}, {0, 41, 90, 0}, {60, 41, 90, 0}});
  write(player, "n", std::vector{5});
  EXPECT_NEAR(area(), 60 * 40, 5);
  EXPECT_EQ(at(30, 38), at(30, 2));
  open("//@ buffer float4 pos[1]\n//@ show sprites pos glow\n//@ show screen alpha\n", {{10.5, 10.5, 0, 0}});
  EXPECT_GT(player.readPicture(Alpha::Keep).rgba.at(4 * (64 * 10 + 10) + 3), 150);
}

TEST_F(Drawing, ASceneThatStartsPausedHasItsGeometry) {
  player.apply(controlsFor(sceneFrom(R"(//@ buffer float2 pos[1]
//@ show sprites pos
kernel void place(global float2* pos, float time) { *pos = 20 + time; })")));
  player.advance(0);
  EXPECT_EQ(at(20, 20).a, 1);
}

TEST_F(Drawing, WhatHasABadIndexOrPositionIsLeftOutAndACountStaysInItsBuffer) {
  const Points corners{{10, 10, 0, 0}, {40, 10, 0, 0},  {10, 30, 0, 0},
                       {40, 30, 0, 0}, {kNan, 0, 0, 0}, {0, INFINITY, 0, 0}};
  for (const auto& [line, each, corner] :
       {std::tuple{"mesh pos", 300.0, 3}, {"lines pos width=2", 63.0, 2}}) {
    open(fmt::format("//@ buffer float4 pos[6]\n//@ buffer int indices[{}]\n//@ buffer int n[1]\n"
                     "//@ show {} indices=indices count=n\n",
                     2 * corner, line),
         corners);
    const auto areaWith = [&, whole = corner == 3](int last, int count) {
      write(player, "indices", whole ? std::vector{0, 1, 2, 1, 2, last} : std::vector{0, 1, 2, last});
      write(player, "n", std::vector{count});
      return area();
    };
    for (const int last : {4, 5, 6, -1, 2'000'000'000})
      EXPECT_NEAR(areaWith(last, 6), each, 6) << line << last;
    for (const auto& [count, drawn] :
         {std::pair{-5, 0}, {0, 0}, {corner + 1, 1}, {2 * corner, 2}, {INT_MAX, 2}})
      EXPECT_NEAR(areaWith(3, count), drawn * each, 8) << line << count;
  }
  for (const char* line : {"sprites pos", "instances cube at=pos"}) {
    open(fmt::format("//@ buffer float4 pos[2]\n//@ show {} size=9\n", line), {corners[4], corners[5]});
    EXPECT_EQ(area(), 0) << line;
  }
}

TEST_F(Drawing, OwnShadersTakeBuffersAndParametersByName) {
  scratch.write("a.vert",
                "\xEF\xBB\xBF// As pasted from a page, and saved on Windows.\r\n\xC2\xA0 "
                R"(in vec3 position; in uint heat; out float warmth; uniform mat4 camera;
void main() { warmth = float(heat); gl_Position = camera * vec4(position, 1); })");
  scratch.write("a.frag", R"(#version 330 core
in float warmth; out vec4 result; uniform int level; uniform vec4 paint; uniform float unset = 2;
void main() { result = vec4(warmth, level, unset * paint.b, paint.a); })");
  open(R"(//@ param int level = 5
//@ param color paint = 0,0,0.25
//@ buffer float4 pos[3]
//@ buffer uint heat[3]
//@ show mesh pos vertex="a.vert" fragment="a.frag"
)",
       {{0, 0, 0, 0}, {60, 0, 0, 0}, {0, 40, 0, 0}});
  write(player, "heat", std::vector{3, 3, 3});
  EXPECT_EQ(at(5, 5), glm::vec4(3, 5, 0.5, 1));
  EXPECT_THAT(player.warnings(), IsEmpty());
}

TEST_F(Drawing, MistakesAreRefusedAtTheirLinesAndTheOldPictureStays) {
  const std::string buffers = "//@ buffer float4 pos[3]\n//@ buffer float few[2]\n";
  open(buffers + "//@ show mesh pos\n", {{10, 10, 0, 0}, {40, 10, 0, 0}, {10, 30, 0, 0}});
  scratch.write("broken.glsl", "\n\nfloat f() { return oops; }\n");
  for (const auto& [line, shader, place, message] : std::vector<std::array<std::string, 4>>{
           {"mesh few", "", "declared.cl:3", "needs a buffer of float2 or float4, but 'few' holds float"},
           {"mesh pos indices=few", "", "declared.cl:3", "'indices=' needs a buffer of uint"},
           {"mesh pos count=few", "", "declared.cl:3", "'count=' needs a buffer of uint or int"},
           {"sprites pos size=few", "", "declared.cl:3",
            "'few' has 2 elements, which is too few for the 3 of 'pos'"},
           {"mesh pos count=2", "", "declared.cl:3", "'count=' takes a buffer"},
           {"mesh pos color=orange", "", "declared.cl:3", "#ff8000"},
           {"mesh pos fragment=\"x\"", "void mainImage() {}", "x:1", "needs a 'void main()'"},
           {"mesh pos fragment=\"x\"", "\nout vec3 color; void main() {}", "x:2", "gives a vec4"},
           {"instances cone", "", "declared.cl:3", "at=pos"},
           {"mesh pos fragment=\"gone.frag\"", "", "declared.cl:3", "cannot find 'gone.frag'"},
           {"mesh pos fragment=\"x\"", "#include \"broken.glsl\"\nvoid main() {}", "broken.glsl:3", "oops"},
           {"mesh pos fragment=\"x\"", "\nuniform float tim;", "x:2", "did you mean 'time'?"},
           {"mesh pos fragment=\"x\"", "uniform vec3 time;", "x:1", "'time' is 1 number"},
           {"mesh pos vertex=\"x\"", "\nin vec3 positon;", "x:2", "did you mean 'position'?"},
           {"mesh pos vertex=\"x\"", "in ivec4 pos;", "x:1", "'pos' holds floats"},
           {"mesh pos vertex=\"x\"", "void main() { gl_Position = vec4(1); }", "x:1", "takes 'vec3 place'"},
           {"mesh pos fragment=\"x\"", "\nin vec3 plac;", "x:2", "did you mean 'place'?"}}) {
    scratch.write("x", shader.find("main") == std::string::npos ? shader + "void main() {}" : shader);
    const std::string declarations = fmt::format("{}//@ show {}\n", buffers, line);
    EXPECT_THAT(refusal([&] { player.apply(controlsOf(declarations)); }),
                AllOf(HasSubstr(place), HasSubstr(message)));
  }
  EXPECT_NEAR(area(), 300, 6);
}

TEST_F(Drawing, GeometryLiesOverTheScreenButNeverBecomesPartOfIt) {
  player.apply(controlsFor(sceneFrom(R"(//@ buffer float4 pos[1]
//@ show sprites pos size=20 color=1,0,0
kernel void brighten(global float4* screen, int2 resolution) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)].y += 0.25f;
})")));
  for (int frame = 0; frame < 2; ++frame) player.renderFrame();
  EXPECT_GT(at(2, 2).r, 0.3);
  player.restore(player.snapshot());
  write(player, "pos", Points{{40, 24, 0, 0}});
  EXPECT_EQ(at(2, 2), glm::vec4(0, 0.5, 0, 0));
}

TEST(ShaderLogs, OfEachMakersCompilerAreRead) {
  const SourceText source({"a.frag", "1\n2\n3\n"});
  for (const char* log :
       {"0:3(7): error: no good", "0(3) : error C1008: no good", "ERROR: 0:3: no good\r\nERROR: 1 error"}) {
    const std::vector<Diagnostic> errors = readShaderLog(log, source, 1);
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_EQ(errors[0].location.line, 2);
    EXPECT_EQ(errors[0].message, "no good");
  }
}

}  // namespace geometry
}  // namespace ks::test
