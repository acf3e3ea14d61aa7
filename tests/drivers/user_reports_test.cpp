// What people have reported of drivers and other OpenCL programs. Each test is named for its public report;
// docs/internals/layer.md lists them. None is reproduced on the hardware named: the layer plays its
// part.
#include <clocale>

#include "drivers/test_layer.h"

namespace ks::test {
namespace user_reports {

using UserReport = UnderLayer;

TEST_F(UserReport, OpenClSdk116_GlOnAnotherGpuMeansCopyingAndNamesBothDevices) {
  for (const std::string fault : {"fail=clGetGLContextInfoKHR:-1000", "refuse=-1000"}) {
    const LayerOutcome outcome = openWindow("share," + fault, {gradient});
    expectFallback(outcome, "(-1000)");
    EXPECT_THAT(outcome.json().value("transport_reason", ""),
                AllOf(HasSubstr("OpenGL runs on llvmpipe"), HasSubstr(outcome.json().value("device", "?"))));
  }
}

TEST_F(UserReport, OpenCv26304_AnyErrorAtContextWrapAcquireOrReleaseFallsBack) {
  expectFallback(openWindow("share,refuse=-9999", {drift}),
                 "clCreateContext failed with a driver's own error (-9999)");
  for (const std::string call : {"clCreateFromGLBuffer", "clCreateFromGLTexture", "clEnqueueAcquireGLObjects",
                                 "clEnqueueReleaseGLObjects"}) {
    expectFallback(openWindow("share,fail=" + call + ":-9999", {drift}),
                   call + " failed with a driver's own error (-9999)");
  }
}

TEST_F(UserReport, ComputeRuntime659_WhereOnlyEglSharesAGpuGetsEglAndARefusalFallsBack) {
  const LayerOutcome onGpu = openWindow("share=egl,gpu", {gradient});
  ASSERT_EQ(onGpu.code, 0) << onGpu.err;
  EXPECT_EQ(onGpu.json()["transport"], "shared");
  EXPECT_EQ(onGpu.counts.violations, 0);
  expectFallback(openWindow("share=egl", {gradient}), "cannot share with");
}

TEST_F(UserReport, RocmRuntime133_SharedObjectsThatReadAsZerosFailTheSelfTest) {
  expectFallback(openWindow("share,zeros=textures", {gradient}), "wrote to a shared texture");
  expectFallback(openWindow("share,zeros=buffers", {gradient}), "wrote to a shared buffer");
}

TEST_F(UserReport, ComputeRuntime667_CopyMakesNoSharingCallThatCouldHang) {
  const LayerOutcome outcome =
      openWindow("share,hang=sharing", {drift, "--transport=copy", "--renderer=points"});
  expectFallback(outcome, "it was asked for");
  EXPECT_GT(outcome.counts.objectsMade, 0);
  EXPECT_EQ(outcome.counts.sharingCalls, 0);
}

// The layer demands those symbols in every test that shares.
TEST_F(UserReport, ComputeRuntime808_IntelIsNotAskedToShareIfItWouldMissAGlSymbol) {
  const std::string intel = "share,gpu,vendor=Intel(R) Corporation";
  EXPECT_EQ(openWindow(intel, {gradient}).json()["transport"], "shared");
  scratch.write("broken/libEGL.so.1", "");
  const LayerOutcome outcome = openWindow(intel, {gradient}, {"LD_LIBRARY_PATH=" + scratch.path("broken")});
  expectFallback(outcome, "needs libEGL.so.1");
  EXPECT_EQ(outcome.counts.sharingCalls, 0);
}

TEST_F(UserReport, LegacyRocm992_KernelsRunApartFromGlUnlessTheyShare) {
  EXPECT_EQ(render("crash-with-gl", {drift}, {display().variable()}).code, 0);
  EXPECT_EQ(openWindow("share,crash-with-gl", {drift, "--transport=copy"}).code, 0);
  EXPECT_EQ(openWindow("share,crash-with-gl", {drift}).code, 128 + SIGSEGV);
}

TEST_F(UserReport, LuxMark19_APlatformWithNoDeviceIsSkipped) {
  const LayerOutcome other =
      render("", {gradient}, {"POCL_DEVICES=none", "RUSTICL_ENABLE=llvmpipe", "KS_DEVICE"});
  EXPECT_EQ(other.code, 0) << other.err;
  // It may also succeed and leave the count unwritten.
  for (const char* modes : {"fail=clGetDeviceIDs:-1", "swallow=clGetDeviceIDs"}) {
    expectMessage(render(modes, {gradient}), 3, "no OpenCL device was found");
    expectMessage(openWindow(modes, {gradient}), 3, "no OpenCL device was found");
  }
}

TEST_F(UserReport, Itk1555_AContextThatStaysDeadIsOneMessageAndNoHang) {
  const std::string lost = "the device may have been lost, as after a kernel that runs too long";
  expectMessage(render("lose=clFinish@4:-36", {drift, "--frames=9"}), 1, lost);
  expectMessage(openWindow("lose=drift@3", {drift}), 1, lost);
  expectMessage(openWindow("share,lose=drift@3", {drift}), 1, lost);
}

// EveryScene runs the shipped scenes at this limit.
TEST_F(UserReport, ExercisesSolutions66_AWorkGroupOverTheLimitIsNamedWithTheLimit) {
  const std::string wide = scratch.write(
      "wide.cl",
      "//@ run wide group=16,16\nkernel void wide(global float4* screen) { barrier(CLK_LOCAL_MEM_FENCE); }");
  const LayerOutcome outcome = render("group=64", {wide});
  expectMessage(outcome, 2, "allows 1 to 64 work-items");
  EXPECT_THAT(outcome.err, HasSubstr("wide.cl:1:"));
  EXPECT_EQ(render("group=64,gpu", {drift}).code, 0);
}

TEST_F(UserReport, OpenCv8991_ADecimalCommaInTheLocaleDoesNotReachTheCompiler) {
  if (!fs::exists("/usr/share/i18n/locales/de_DE")) GTEST_SKIP() << "the package 'locales' is not installed";
  ASSERT_EQ(run({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch.path("comma")}).code, 0);
  setenv("LOCPATH", scratch.path().c_str(), 1);
  ASSERT_TRUE(std::setlocale(LC_NUMERIC, "comma"));
  unsetenv("LOCPATH");
  EXPECT_EQ(std::to_string(0.5), "0,500000");
  setLayerModes("");
  Player player;
  play(player, controlsFor(sceneFrom("//@ param float X = 0.25 define\n//@ buffer float x[1]\n"
                                     "kernel void k(global float* x) { *x = (X); }"),
                           {{"X", "0.5"}}));
  std::setlocale(LC_NUMERIC, "C");
  EXPECT_THAT(read<float>(player, "x"), ElementsAre(0.5F));
}

TEST_F(UserReport, John2222_AnIncludeIsFoundInAPathWithSpaces) {
  scratch.write("my kernels/the gradient.h", kGradientScene);
  const std::string scene = scratch.write("my kernels/a scene.cl", "#include \"the gradient.h\"\n");
  ASSERT_EQ(render("", {scene, "-o", scratch.path("out.png")}).code, 0);
  EXPECT_EQ(readBitmap(scratch.path("out.png")).rgba.at(4 * 50), 50);
}

TEST_F(UserReport, ClSparse141_WithNoFp64FloatCodeBuildsAndDoublesAreNamed) {
  const LayerOutcome outcome = openWindow("share,no-fp64", smallSettingsFor("nbody", scratch));
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  const std::string buffer =
      scratch.write("buffer.cl", "//@ buffer double x[1]\nkernel void k(global double* x) {}");
  expectMessage(render("no-fp64", {buffer}), 2, "no double precision (cl_khr_fp64), which 'x' needs");
  const std::string variable =
      scratch.write("variable.cl", "kernel void k(global float4* screen) {\n  double x; }");
  expectMessage(render("no-fp64", {variable}), 2, "variable.cl:2:");
}

TEST_F(UserReport, FluidX3d132_ABufferOverTheCapGetsTheLargestCountThatFits) {
  for (const char* modes : {"cap=1048576", "cap=1048576,lazy"}) {
    expectMessage(render(modes, {drift, "--set=count=131073"}), 2, "lower 'count' to 131072 or less");
    EXPECT_EQ(render(modes, {drift, "--set=count=131072"}).code, 0);
  }
  expectMessage(openWindow("share,cap=1048576", {drift, "--set=count=131073"}), 2,
                "lower 'count' to 131072 or less");
  // A driver may also refuse what its own figures allow.
  expectMessage(render("fail=clCreateBuffer:-61", {drift, "--set=count=131072"}), 1, "lower 'count'");
}

}  // namespace user_reports
}  // namespace ks::test
