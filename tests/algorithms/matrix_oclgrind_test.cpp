#include "support/support.h"

namespace ks::test {
namespace matrix_oclgrind {

TEST(UnderOclgrind, ProductsTransposesAndFourierTransformsHaveNoRacesOrStrayAccesses) {
  if (run({"sh", "-c", "command -v oclgrind"}).code != 0) GTEST_SKIP() << "oclgrind is not installed";
  const std::string tests =
      "--gtest_filter=Fft.The?puKernel*:MatrixProduct.Each*:MatrixProduct.TheCpu*:Transpose.*:"
      "MatrixOf/Float.Arithmetic*:Matrix.Searches*";
  const Outcome outcome = run(
      {"oclgrind", "--data-races", "--check-api", fs::read_symlink("/proc/self/exe"), tests}, {"KS_DEVICE"});
  EXPECT_THAT(outcome.out, HasSubstr("[  PASSED  ] 7 tests"));
  EXPECT_EQ(outcome.err, "");
}

}  // namespace matrix_oclgrind
}  // namespace ks::test
