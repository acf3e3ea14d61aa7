// Kernels that were written for another host, with only `//@` lines added.
#include <kernelscope/npy.h>

#include "runtime/inspection.h"
#include "scene/suggestions.h"
#include "support/support.h"

namespace ks::test {
namespace arguments {

const std::string kManyKinds = R"(
#ifdef __cplusplus
extern "C" {
#endif
#define ARMS 2
typedef float real;
typedef struct arm { short joint; float3 end; } Arm;
typedef struct __attribute__((packed)) { uchar alive; ulong id; } Tag;
typedef struct { Tag tag; Arm arms[ARMS]; real grid[2][3]; } Robot;
typedef struct { real gain; int2 at; } FLOAT3;
kernel void numbers(global long* out, global real* reals, global float3* wide, global half* halves, char a, ushort b, ulong c, T d, uint2 e, FLOAT3 s) {
  out[0] = a, out[1] = b, out[2] = c, out[3] = e.y, out[4] = s.at.x, out[5] = sizeof(Robot);
  reals[0] = d * s.gain;
  wide[1] = (float3)(1, 2, 3);
  vstore_half(1.5f, 0, halves);
}
kernel void build(global Robot* robots, constant real* reals, local Arm* shared, global bool* again) {
  const int i = get_global_id(0);
  shared[i].joint = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  robots[i].arms[1].joint = shared[3 - i].joint;
  robots[i].arms[1].end.z = reals[0];
  robots[i].tag.id = 1UL << 60 | 1;
  robots[i].grid[1][2] += 1;
  if (i == 0) *again = robots[0].grid[1][2] < 3;
}
)";

std::string manyKinds(const std::string& numbers = "",
                      const std::string& build = "(shared=4) over=4 group=4") {
  return fmt::format(R"(//@ define T=float
//@ param int a = -5
//@ param float gain = 0.5
//@ buffer long out[6]
//@ buffer real reals[1]
//@ buffer float4 wide[2]
//@ buffer half halves[1]
//@ buffer Robot robots[4]
//@ buffer uchar again[1]
//@ run numbers(b=60000, c=8589934592, d=a, e=(1, width), s.at=(7, 8){}) over=1
//@ repeat 9 while=again
//@ run build{}
//@ end
)",
                     numbers, build) +
         kManyKinds;
}

double fieldOf(const HostArray& array, int element, const std::string& name) {
  for (int lane = 0; lane < array.type.lanes; ++lane) {
    if (array.type.nameOfLane(lane) == name) return array.scalar(element * array.type.lanes + lane);
  }
  throw std::runtime_error("no field " + name);
}

TEST(Arguments, TypedefsStructsListsAndLocalPointersGetWhatTheLinesSay) {
  Player player;
  play(player, controlsFor(sceneFrom(manyKinds())));
  const HostArray robots = player.readBuffer("robots");
  EXPECT_THAT(read<std::int64_t>(player, "out"),
              ElementsAre(-5, 60000, 8589934592, 64, 7, robots.type.bytes()));
  EXPECT_THAT(read<float>(player, "reals"), ElementsAre(-2.5));
  EXPECT_EQ(read<float>(player, "wide").at(6), 3);
  EXPECT_EQ(player.readBuffer("halves").scalar(0), 1.5);
  EXPECT_EQ(fieldOf(robots, 1, "arms[1].joint"), 2);
  EXPECT_EQ(fieldOf(robots, 3, "arms[1].end[2]"), -2.5);
  EXPECT_EQ(fieldOf(robots, 2, "grid[1][2]"), 3);
  EXPECT_EQ(inspect(player, {"robots", robots.type.lanes - 1}).statistics.maximum, 3);

  const Scratch scratch;
  writeNpy(scratch.path("r.npy"), robots);
  EXPECT_THAT(readFile(scratch.path("r.npy")),
              HasSubstr("[('tag.alive', '|u1'), ('tag.id', '<u8'), ('', '|V7'), ('arms[0].joint', '<i2')"));
  EXPECT_EQ(readNpyAs(scratch.path("r.npy"), robots.type, robots.shape).bytes, robots.bytes);
}

TEST(Arguments, NoFieldIsLostToAMacroAUnionOrAConditional) {
  Player player;
  play(player, controlsFor(sceneFrom(R"(//@ param int DIM = 2 define
    //@ define FAST
    //@ buffer Body bodies[1]
    #define COMMON short mass;
    typedef struct {
      short id; COMMON
      float x;
    #if DIM == 3
      float z;
    #endif
    #ifdef FAST
      float speed;
    #endif
      union { float f; int i; };
    } Body;
    kernel void fill(global Body* bodies) { bodies->mass = 7; bodies->i = 9; })")));
  const HostArray bodies = player.readBuffer("bodies");
  EXPECT_THAT(namesOf(bodies.type.fields), ElementsAre("id", "bytes_from_2", "x", "speed", "bytes_from_12"));
  EXPECT_EQ(fieldOf(bodies, 0, "bytes_from_2[0]") + fieldOf(bodies, 0, "bytes_from_12[0]"), 16);
}

TEST(Arguments, WhatCannotBeGivenIsRefusedAtItsLine) {
  Player player;
  const auto refused = [&](const std::string& text, const Settings& settings = {}) {
    return refusal([&] { play(player, controlsFor(sceneFrom(text), settings)); });
  };
  EXPECT_THAT(refused(manyKinds(), {{"a", "200"}}), HasSubstr("'a' is 200, which does not fit the char"));
  EXPECT_THAT(refused(manyKinds(", a=gain")), HasSubstr("takes 'a' as char, but it is float"));
  EXPECT_THAT(refused(manyKinds(", a=6364136223846793005")), HasSubstr("would be rounded"));
  EXPECT_THAT(refused(manyKinds(", s.gian=1")), HasSubstr("did you mean 's.gain'"));
  EXPECT_THAT(refused(manyKinds("", " over=4 group=4")), HasSubstr("say how many elements"));
  EXPECT_THAT(refused(manyKinds("", "(shared=4) over=4")), HasSubstr("with 'group='"));
  EXPECT_THAT(refused(manyKinds("", "(shared=100000000) over=4 group=4")),
              AllOf(HasSubstr("test.cl:12:"), HasSubstr("3200000000 bytes of local memory")));
  EXPECT_THAT(
      refused("//@ buffer List all[2]\ntypedef global int* Link;\ntypedef struct {\n  Link next;\n} List;"),
      AllOf(HasSubstr("test.cl:4"), HasSubstr("'next' is a pointer")));
  EXPECT_THAT(refused("//@ buffer Piont all[2]\ntypedef struct { int x; } Point;"),
              HasSubstr("did you mean 'Point'"));
}

TEST(Arguments, ImagesOfIntegersAndOfThreeExtentsComeFromFilesAndGoThroughSamplers) {
  const Scratch scratch;
  HostArray ramp = HostArray::zeros({Scalar::Int}, {4, 2, 2, 2});
  for (std::size_t i = 0; i < ramp.scalarCount(); ++i) ramp.setScalar(i, 1000.0 * i);
  writeNpy(scratch.path("ramp.npy"), ramp);
  Player player;
  play(player, controlsFor(scratch.write("a.cl", R"(//@ buffer image volume[] from=npy("ramp.npy")
    //@ buffer image labels[] format=ushort4 from=npy("ramp.npy")
    //@ buffer image made[2, 2] format=int4
    //@ buffer float out[3]
    //@ sampler smooth filter=linear address=repeat normalized
    //@ run look over=1
    kernel void look(read_only image3d_t volume, read_only image3d_t labels, write_only image2d_t made, sampler_t smooth, sampler_t plain, global float* out) {
      out[0] = read_imagef(volume, smooth, (float4)(1.5f, 0.25f, 0.25f, 0)).x;
      out[1] = read_imageui(labels, plain, (int4)(9, 1, 1, 0)).w;
      out[2] = read_imageui(volume, plain, (int4)(0)).y;
      write_imagei(made, (int2)(1, 1), (int4)(-70000));
    })")));
  EXPECT_THAT(read<float>(player, "out"), ElementsAre(2000, 31000, 255000));
  EXPECT_EQ(read<int>(player, "made").back(), -70000);
}

TEST(Arguments, LaterBuiltinsAndDoublesNeedNoMoreThanTheirNames) {
  if (!testDevice().hasFp64() || testDevice().version < "OpenCL 2") GTEST_SKIP() << "the device lacks them";
  Player player;
  play(player, controlsFor(sceneFrom(R"(//@ param float tenth = 0.1
    //@ param double third = 0.3333333333333333
    //@ buffer double out[2]
    kernel void fill(global double* out, double tenth, double third) {
      work_group_barrier(CLK_GLOBAL_MEM_FENCE);
      out[get_global_linear_id()] = get_global_linear_id() ? third : tenth;
    })")));
  EXPECT_THAT(read<double>(player, "out"), ElementsAre(0.1, 1.0 / 3));
}

TEST(Arguments, APlainFileIsOfferedLinesThatRunIt) {
  const std::string plain = R"(typedef struct { float a; } Options;
    __kernel void scale(__global const unsigned int* in, __global float3* out, __local float* part, const int width, double* unused, Options options) {}
    kernel void turn(global float* in, float angle, int mode, int2 shift) { in[get_global_id(1)] = angle; })";
  EXPECT_THAT(suggestDeclarations(plain),
              AllOf(HasSubstr("//@ buffer uint in[n, n]\n//@ buffer float4 out[n, n]\n"),
                    HasSubstr("//@ buffer Options options[1]\n"),
                    HasSubstr("//@ run scale(part=64, width=n) over=n group=64\n//@ run turn(in=in2, "
                              "shift=(n,n)) over=n,n\n")));
  const std::string one =
      "kernel void add(global float* sum, float by, int count) { if (get_global_id(0) < count) "
      "sum[get_global_id(0)] += by; }";
  const std::string lines = suggestDeclarations(one);
  Player player;
  EXPECT_THAT(refusal([&] { play(player, controlsFor(sceneFrom(one))); }),
              HasSubstr(std::string(trim(lines))));
  play(player, controlsFor(sceneFrom(lines + one)), 2);
  EXPECT_THAT(read<float>(player, "sum"), ::testing::Each(2));
  EXPECT_EQ(offerOfDeclarations(*sceneFrom(lines + one)), "");
  EXPECT_THAT(
      refusal([] { sceneFrom("kernel void k(read_only image2d_t a, write_only image2d_t b, int r) {}"); }),
      HasSubstr("//@ buffer image b[n, n]"));
}

}  // namespace arguments
}  // namespace ks::test
