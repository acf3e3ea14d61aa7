#include <algorithm>

#include "base/text.h"
#include "code/kernel_outline.h"
#include "grey_picture.h"

namespace ks::test {
namespace filter_chains {

// In the manner of files from elsewhere. The names are not in alphabetical order, and the steps do not
// commute.
constexpr const char* kMirrorThenShift = R"(/* Two filters. */
#define size 3
__constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
__kernel void z_mirror(__read_only image2d_t input,
                       __write_only image2d_t output)
{
  int x = get_global_id(0), y = get_global_id(1);
  write_imagef(output, (int2)(x, y), read_imagef(input, sampler, (int2)(get_global_size(0) - 1 - x, y)));
}
kernel void a_shift(write_only image2d_t to, image2d_t from) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, at, read_imagef(from, sampler, at + (int2)(1, 0)));
}
)";

std::vector<std::string> kernelsIn(std::string_view text) {
  return namesOf(outlineKernels(text));
}

TEST(FilterChain, RunsItsKernelsInOrderAtThePicturesOwnSize) {
  const Scratch scratch;
  for (const Size size : {Size{1, 1}, Size{67, 5}}) {
    const Bitmap in = colorNoise(size);
    const Outcome outcome = kernelscope({"render", scratch.write("two.cl", kMirrorThenShift), "--set",
                                         "picture=" + savedIn(scratch, in), "-o", scratch.path("out.png")});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, IsEmpty());
    Bitmap expected = in;
    for (std::size_t i = 0; i < size.pixels(); ++i) {
      const int x = static_cast<int>(i % size.width);
      std::copy_n(&in.rgba[4 * (i - x + std::max(0, size.width - 2 - x))], 4, &expected.rgba[4 * i]);
    }
    EXPECT_EQ(readBitmap(scratch.path("out.png")), expected);
  }
}

TEST(FilterChain, EachStepIsTimedByName) {
  const Scratch scratch;
  Player player;
  play(player,
       controlsFor(sceneFrom(kMirrorThenShift), {{"picture", savedIn(scratch, colorNoise({67, 5}))}}));
  EXPECT_THAT(namesOf(player.lastFrame().spans), ::testing::IsSupersetOf({"z_mirror", "a_shift"}));
  EXPECT_EQ(player.configuration().controls.scene->file().text, kMirrorThenShift);
}

TEST(FilterChain, FiltersWrittenForBytesSeeValuesUpTo255) {
  const Scratch scratch;
  const ScenePtr scene = sceneFrom(R"(
    kernel void invert(read_only image2d_t from, write_only image2d_t to) {
      const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imageui(to, at, 255 - read_imageui(from, nearest, at));
    })");
  Player player;
  play(player, controlsFor(scene, {{"picture", savedIn(scratch, GreyPicture{{2, 1}, {10, 200}}.bitmap())}}));
  EXPECT_THAT(player.readPicture().rgba, ElementsAre(245, 245, 245, 255, 55, 55, 55, 255));
}

TEST(FilterChain, ErrorsNameTheUsersOwnLine) {
  const std::string broken = "\nkernel void f(read_only image2d_t a, write_only image2d_t b) {\n  oops;\n}\n";
  EXPECT_THAT(refusal([&] { Player().apply(controlsFor(sceneFrom(broken))); }), HasSubstr("test.cl:3:"));
  EXPECT_THAT(refusal([&] { sceneFrom(broken + "kernel void g(read_only image2d_t a, float b) {}"); }),
              AllOf(HasSubstr("test.cl:5:"), HasSubstr("but 'g' does not")));
}

TEST(FilterChain, APictureWiderThanTheDevicesImagesIsRefused) {
  const Scratch scratch;
  const int width = static_cast<int>(testDevice().handle.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>()) + 1;
  const Outcome outcome = kernelscope(
      {"render", "cartoon", "--set", "picture=" + savedIn(scratch, colorNoise({width, 1})), "--json"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr(fmt::format("{}x1", width)), HasSubstr("limit")));
}

TEST(FilterChain, AFileThatDeclaresAnythingIsNoChain) {
  EXPECT_THAT(sceneFrom(std::string("//@ samples 2\n") + kMirrorThenShift)->spec.params, IsEmpty());
}

TEST(KernelOutline, SkipsCommentsStringsPrototypesAndAttributes) {
  EXPECT_THAT(kernelsIn(R"(
    // kernel void a() {}
    /* kernel void b() {} */
    #define C kernel void c() \
      {}
    kernel void e(int x);
    constant char* text = "kernel void f() {} /*";
    kernel __attribute__((reqd_work_group_size(8, 8, 1))) void d(int x) { char quote = '"'; }
    __attribute__((vec_type_hint(float4))) kernel void e(int x) {})"),
              ElementsAre("d", "e"));
}

TEST(KernelOutline, FollowsSimpleConditionals) {
  EXPECT_THAT(kernelsIn(R"(
    #define ON
    #if 0
      #ifdef ON
      kernel void a() {}
      #endif
    #elif 1
    kernel void b() {}
    #else
    kernel void c() {}
    #endif
    #ifdef OFF
    kernel void d() {}
    #endif
    #ifdef ON
    kernel void e() {}
    #endif
    #ifdef cl_khr_fp64
    kernel void f() {}
    #else
    kernel void f() {}
    #endif)"),
              ElementsAre("b", "e", "f"));
}

TEST(KernelOutline, AFileBeingTypedYieldsNoKernelThatIsNotThere) {
  const std::string_view text = kMirrorThenShift;
  for (std::size_t length = 0; length < text.size(); ++length)
    EXPECT_THAT(kernelsIn(text.substr(0, length)), ::testing::IsSubsetOf({"z_mirror", "a_shift"}));
}

}  // namespace filter_chains
}  // namespace ks::test
