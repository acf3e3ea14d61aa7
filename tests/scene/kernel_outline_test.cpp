#include "code/kernel_outline.h"
#include "support/support.h"

namespace ks::test {
namespace {

TEST(GroupBlindKernels, AreThoseThatCanReachNothingAboutTheirGroup) {
  const std::string plain = "kernel void plain(global int* x) { x[get_global_id(0)] = LANE; } // barrier\n";
  const std::string tiled = "kernel void tiled(global int* x) { if (x) { *x = 0; } local int y[4]; }\n";
  EXPECT_THAT(groupBlindKernels(plain + tiled), ElementsAre("plain"));
  EXPECT_THAT(groupBlindKernels(tiled + plain), ElementsAre("plain"));
  for (const char* reachable : {"#define LANE get_local_id(0)\n", "int lane() { return get_group_id(0); }\n",
                                "kernel void k() {\n#define LANE get_local_size(0)\n}\n",
                                "#define LANE (k(), 0)\nkernel void k() { barrier(0); }\n"}) {
    EXPECT_THAT(groupBlindKernels(reachable + plain), IsEmpty()) << reachable;
  }
}

}  // namespace
}  // namespace ks::test
