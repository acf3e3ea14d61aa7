#include "base/pipeline.h"

#include <numeric>

#include "support/support.h"

namespace ks::test {
namespace pipelines {

TEST(Pipeline, FirstHalvesOverlapAndSecondHalvesKeepTheirOrder) {
  std::promise<void> secondIsMade;
  std::vector<int> used;
  const auto use = [&](int number) { used.push_back(number); };
  Pipeline pipeline;
  const auto first = [&] {
    secondIsMade.get_future().wait();
    return 0;
  };
  const auto second = [&] {
    secondIsMade.set_value();
    return 1;
  };
  pipeline.add(0, first, use);
  pipeline.add(0, second, use);
  for (int i = 2; i < 400; ++i) pipeline.then([&, i] { use(i); });
  pipeline.finish();
  std::vector<int> expected(400);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(used, expected);
}

TEST(Pipeline, OnlyAFewVastJobsAreHeldAtOnce) {
  const auto held = std::make_shared<int>();
  Pipeline pipeline;
  for (int i = 0; i < 20; ++i) {
    const auto use = [](int) {};
    pipeline.add(
        1 << 30, [held] { return *held; }, use);
    EXPECT_LE(held.use_count(), 4);  // ours, two jobs, and the one that the first of them waits for
  }
}

TEST(Pipeline, AFailureReachesTheCallerAndStopsWhatComesAfterIt) {
  std::vector<int> used;
  const auto work = [&] {
    Pipeline pipeline;
    for (int i = 0; i < 1000; ++i) {
      const auto make = [i] {
        if (i == 3 || i == 5) reject({}, "job {} failed", i);
        return i;
      };
      pipeline.add(0, make, [&](int number) { used.push_back(number); });
    }
    pipeline.finish();
  };
  EXPECT_THAT(refusal(work), HasSubstr("job 3 failed"));
  EXPECT_THAT(used, ElementsAre(0, 1, 2));
}

}  // namespace pipelines
}  // namespace ks::test
