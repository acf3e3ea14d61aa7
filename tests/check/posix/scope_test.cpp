// The counts against the textbook's, and the steps against what the kernels must do.
#include "check/checked_scenes.h"
#include "check/oclgrind/installation.h"
#include "check/scope/access_pattern.h"
#include "check/scope/advice.h"
#include "check/scope/cost_check.h"
#include "check/scope/steps.h"

namespace ks::test {
namespace scope {

class UnderOclgrind : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!workerOnOclgrind()) GTEST_SKIP() << "it needs " << kOclgrindIsMissing;
  }

  static CostReport count(const ScenePtr& scene, int lanes = 32) {
    return countCosts(planScopeRun(scene, optionsWith()), lanes, optionsWith());
  }
  static ItemSteps step(const std::string& text, const Shape& item) {
    return stepThroughItem(planScopeRun(sceneFrom(text), optionsWith()), "work", item, 32, optionsWith());
  }
};

const PassCosts& passOf(const CostReport& report, const std::string& kernel, int skipped = 0) {
  for (const PassCosts& pass : report.passes) {
    if (pass.kernel == kernel && skipped-- == 0) return pass;
  }
  throw std::runtime_error("no pass " + kernel);
}

const LineCosts& lineWith(const PassCosts& pass, std::string_view part) {
  for (const LineCosts& line : pass.lines) {
    if (line.text.find(part) != std::string::npos) return line;
  }
  throw std::runtime_error(fmt::format("no line with {} in {}", part, pass.kernel));
}

std::pair<double, double> costOf(const PassCosts& pass, std::string_view part,
                                 MemorySpace space = MemorySpace::Global) {
  const RequestCost cost = lineWith(pass, part).perRequest(space).value();
  return {cost.mean, cost.fewest};
}

using ::testing::Pair;

TEST_F(UnderOclgrind, TheCountsAreTheTextbooks) {
  const CostReport report = count(loadScene(fixture("textbook-costs.cl")));
  ASSERT_THAT(report.findings, IsEmpty());
  const auto pass = [&](const char* kernel, int skipped = 0) -> const PassCosts& {
    return passOf(report, kernel, skipped);
  };
  EXPECT_THAT(costOf(pass("coalesced"), "from["), Pair(4, 4));
  EXPECT_THAT(costOf(pass("strided"), "from["), Pair(8, 4));
  EXPECT_THAT(costOf(pass("strided", 1), "from["), Pair(32, 4));
  EXPECT_THAT(costOf(pass("misaligned"), "from["), Pair(5, 4));
  EXPECT_THAT(costOf(pass("broadcast"), "from["), Pair(1, 1));
  EXPECT_THAT(costOf(pass("gathered"), "from["), Pair(32, 4));
  EXPECT_THAT(costOf(pass("one_field"), "bodies["), Pair(16, 4));
  EXPECT_THAT(costOf(pass("naive"), "to["), Pair(32, 4));
  EXPECT_THAT(costOf(pass("tiled"), "to["), Pair(4, 4));
  EXPECT_THAT(costOf(pass("tiled"), "tile[i][j]", MemorySpace::Local), Pair(32, 1));
  EXPECT_THAT(costOf(pass("padded"), "tile[i][j]", MemorySpace::Local), Pair(1, 1));
  EXPECT_EQ(pass("padded").barriersPerGroup(pass("padded").whole), 1);
  EXPECT_EQ(pass("padded").whole.bytes(), 2 * 64 * 64 * sizeof(float));

  EXPECT_EQ(lineWith(pass("divergent"), "sin").active(32), 0.25);
  EXPECT_EQ(lineWith(pass("divergent"), "sqrt").active(32), 0.75);
  EXPECT_EQ(lineWith(pass("divergent"), "to[").active(32), 1);
  // 1 + 2 + ... + 32 turns of lanes in 32 of the warp; and lane n works in n / 2 + 1 of its own.
  EXPECT_EQ(lineWith(pass("uneven"), "turn += 1").active(32), 528.0 / (32 * 32));
  EXPECT_EQ(lineWith(pass("uneven"), "0.25f").active(32), 272.0 / (32 * 32));
  EXPECT_EQ(pass("uneven").whole.counts.flops, 8 * 272 * 2U);
  EXPECT_EQ(pass("counted").whole.collisions(), 28);
  EXPECT_EQ(pass("counted").whole.accesses(AccessKind::Atomic, std::nullopt), 256U);

  const auto advice = [&](const char* kernel) { return adviseOn(pass(kernel), 32).at(0).text; };
  EXPECT_THAT(advice("naive"), AllOf(HasSubstr("Line 66"), HasSubstr("256 bytes apart")));
  EXPECT_THAT(advice("tiled"), HasSubstr("Pad each row"));
  EXPECT_THAT(advice("padded"), HasSubstr("little waste"));
  EXPECT_THAT(advice("gathered"), HasSubstr("scattered"));
  EXPECT_THAT(advice("uneven"), HasSubstr("27% of the lanes"));

  const PatternDrawing queue = drawPattern(lineWith(pass("tiled"), "tile[i][j]").counts.accesses.at(0));
  EXPECT_EQ(std::ranges::count(queue.boxes, PatternDrawing::Role::Waiting, &PatternDrawing::Box::role), 31);
}

TEST_F(UnderOclgrind, WideWarpsVectorsStructsAndCallsAreCountedAsAGpuRunsThem) {
  const CostReport report = count(sceneFrom(R"(//@ buffer float4 wide[128]
    //@ buffer Triple triples[129]
    //@ run work over=128 group=64
    typedef struct { float a, b, c; } Triple;
    static inline __attribute__((always_inline)) Triple doubled(Triple t) {
      t.a *= 2;
      return t;
    }
    kernel void work(global float4* wide, global Triple* triples) {
      const int i = get_global_id(0);
      wide[i] = (float4)(i, 1, i, 2);
      wide[i].y = 3;
      Triple own = triples[i];
      int sign = 1;
      if (i % 2 == 0 || i % 4 == 1)
        sign = -1;
      if (i % 8 == 0) own = doubled(own);
      triples[i].b = sign * own.a;
    })"),
                                  64);
  const PassCosts& pass = passOf(report, "work");
  EXPECT_THAT(costOf(pass, "(float4)"), Pair(32, 32));
  EXPECT_EQ(lineWith(pass, "(float4)").perRequest(MemorySpace::Global)->requests, 2U);
  EXPECT_THAT(costOf(pass, ".y = 3"), Pair(32, 8));
  EXPECT_THAT(costOf(pass, "= triples[i]"), Pair(24, 8));
  EXPECT_EQ(lineWith(pass, "sign = -1").active(64), 0.75);
  EXPECT_EQ(lineWith(pass, "t.a *= 2").active(64), 0.125);
}

TEST_F(UnderOclgrind, AKernelThatStraysOrLoopsIsAFinding) {
  const ScenePtr scene = sceneFrom(faultyScene());
  CheckOptions options = optionsWith({{"fault", "crash"}});
  options.frames = 2;
  EXPECT_THAT(countCosts(planScopeRun(scene, options), 32, options).findings.at(0).diagnostic.text(),
              AllOf(HasSubstr("test.cl:12:"), HasSubstr("work-item 70 writes level_next[")));
  options.settings["fault"] = "loop";
  options.seconds = 0.3;
  EXPECT_EQ(countCosts(planScopeRun(scene, options), 32, options).findings.at(0).kind,
            Finding::Kind::Timeout);
}

TEST_F(UnderOclgrind, ACostLineFailsAtTheLineThatBreaksItsBound) {
  const auto check = [](const std::string& line) {
    return checkCosts(
        sceneFrom("//@ buffer float a[32, 32]\n//@ run work group=32,2\n//@ check cost " + line + R"(
      kernel void work(global float* a) {
        a[get_global_id(0) * 32 + get_global_id(1)] = 1;
      })"),
        optionsWith());
  };
  EXPECT_EQ(check("work sectors=32 active=1 writes=1024..1024 barriers=0").status(), Verdict::Status::Passed);
  EXPECT_THAT(check("work sectors=4").explanation(),
              AllOf(HasSubstr("test.cl:5"), HasSubstr("sectors=32, but line 3 allows no more than 4")));
  EXPECT_THAT(check("wrok sectors=4").explanation(), HasSubstr("did you mean 'work'"));
}

TEST_F(UnderOclgrind, AStretchEndsAtEachBarrierAndEachCountThatFailsIsDrawn) {
  const auto check = [](const std::string& bounds) {
    return checkCosts(
        sceneFrom("//@ buffer int a[64]\n//@ run work group=32\n//@ check cost work " + bounds + R"(
      kernel void work(global int* a) {
        local int tile[32];
        int me = get_local_id(0), sum = 0;
        tile[me] = a[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me == 0) for (int k = 0; k < 32; ++k) sum += tile[k];
        if (me == 0) atomic_add(a + get_global_id(0), sum);
      })"),
        optionsWith());
  };
  EXPECT_EQ(check("stretch=33..33 local_reads=64..64 local_writes=64..64 global_atomics=2..2").explanation(),
            "");
  const Verdict failed = check("stretch=8 depth=8 active=0.9 sectors=1 local_reads=8 \"Share it out.\"");
  ASSERT_EQ(failed.findings.size(), 5);
  for (const Finding& finding : failed.findings) {
    EXPECT_THAT(finding.diagnostic.message, HasSubstr("). Share it out [with"));
    const std::vector<std::uint8_t>& bytes = finding.illustration.value().picture.rgba;
    EXPECT_GT(std::ranges::count(bytes, 214), 100) << finding.diagnostic.message;  // some of it is green
  }
}

TEST_F(UnderOclgrind, TwoAtomicsInARowRaceWhereOneDoesNot) {
  const auto check = [](const std::string& update) {
    return sanitizeScene(sceneFrom(R"(//@ buffer int top[1] clear=frame
      //@ run work over=32 group=32
      //@ check races order
      //@ check top tolerance=0
      kernel void work(global int* top) {
        const int mine = (get_global_id(0) + 9) % 32;
        )" + update + "}"),
                         optionsWith());
  };
  EXPECT_EQ(check("atomic_max(top, mine);").explanation(), "");
  EXPECT_EQ(check("for (int seen = 0, now; seen < mine && (now = atomic_cmpxchg(top, seen, mine)) != seen;) "
                  "seen = now;")
                .explanation(),
            "");
  EXPECT_THAT(check("if (mine > atomic_add(top, 0)) atomic_xchg(top, mine);").explanation(),
              HasSubstr("top[0] ends as 31 if the work-items run one after another"));
}

TEST_F(UnderOclgrind, AVectorIsUnwrittenIfALaneThatIsUsedIs) {
  const auto check = [](const std::string& use) {
    return sanitizeScene(sceneFrom(R"(//@ buffer float out[4]
      //@ run work group=4
      //@ check races unwritten
      kernel void work(global float* out) {
        local float4 tile[4];
        const int me = get_local_id(0);
        tile[me].w = 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[me] = )" + use + ";}"),
                         optionsWith());
  };
  EXPECT_EQ(check("tile[3 - me].w").explanation(), "");
  EXPECT_THAT(check("length(tile[3 - me])").explanation(), HasSubstr("unwritten memory"));
}

std::string valueAt(const ItemSteps& steps, std::size_t step, const char* name) {
  const NamedValue* found = findNamed(steps.trace.steps.at(step).values, name);
  return found ? found->value : "unset";
}

TEST_F(UnderOclgrind, StepsHaveTheLinesTheirValuesTheLanesAndLocalMemory) {
  const ItemSteps steps = step(R"(//@ buffer int out[128]
    //@ run work group=64
    int twice(int n) { return 2 * n; }
    kernel void work(global int* out) {
      local int tile[64];
      int l = get_local_id(0), sum;
      tile[l] = twice(l);
      barrier(CLK_LOCAL_MEM_FENCE);
      sum = 0;
      if (!(l & 1) && l > 33)
        for (int k = 0; k < 2; ++k) sum += tile[k + 1];
      out[get_global_id(0)] = sum;
    })",
                               {64 + 34});
  std::vector<int> lines;
  for (const Location& place : steps.places) lines.push_back(place.line);
  ASSERT_THAT(lines, ElementsAre(6, 7, 3, 7, 8, 9, 10, 11, 11, 11, 12));
  EXPECT_EQ(steps.trace.lane, 2);
  EXPECT_EQ(valueAt(steps, 0, "l") + valueAt(steps, 0, "sum"), "34unset");
  EXPECT_EQ(valueAt(steps, 2, "n") + valueAt(steps, 2, "l"), "34unset");
  EXPECT_EQ(valueAt(steps, 4, "sum"), "unset");
  EXPECT_EQ(valueAt(steps, 7, "sum") + valueAt(steps, 8, "sum") + valueAt(steps, 10, "k"), "26unset");
  EXPECT_EQ(steps.localMemoryAt(3).begin()->second, (std::map<std::int64_t, std::string>{{34, "68"}}));
  EXPECT_EQ(steps.localMemoryAt(4).begin()->second.at(63), "126");
  EXPECT_EQ(steps.trace.steps[6].active, 0xFFFFFFFFU);
  EXPECT_EQ(steps.trace.steps[6].taken, 0x55555554U);
  EXPECT_EQ(steps.trace.steps[8].active, 0x55555554U);
  EXPECT_EQ(steps.describe(steps.trace.steps[10].accesses.at(0)), "writes out[98] = 6");
}

TEST_F(UnderOclgrind, ALongTraceIsCutAndAWorkItemOutsideTheRangeIsRefused) {
  const std::string scene =
      "//@ buffer int out[8]\n//@ run work\nkernel void work(global int* out) { for (int k = 0; k < 11000; "
      "++k) out[get_global_id(0)] += k; }";
  const ItemSteps steps = step(scene, {3});
  EXPECT_EQ(steps.places.size(), kMostSteps);
  EXPECT_THAT(steps.note, HasSubstr("cut"));
  EXPECT_THAT(refusal([&] { step(scene, {8}); }),
              AllOf(HasSubstr("test.cl:2:"), HasSubstr("no work-item 8")));
}

TEST_F(UnderOclgrind, TheWriterOfAnElementIsFoundWhereverItIsAndSeesWhatItLastRead) {
  Player player;
  const Controls controls = controlsFor(sceneFrom(R"(//@ buffer int cells[600] pingpong
    kernel void work(global const int* cells, global int* cells_next) {
      const int i = get_global_id(0), before = cells[i];
      cells_next[599 - i] = before + 1;
    })"));
  play(player, controls, 5);
  const ItemSteps steps =
      stepThroughWriter(player.configuration(), player.snapshot(), "cells", 10, optionsWith());
  EXPECT_THAT(steps.item, ElementsAre(589));
  EXPECT_EQ(steps.describe(steps.trace.steps.back().accesses.at(0)), "writes cells_next[10] = 5");
}

// The body starts at line 5.
std::string sanitized(const std::string& flags, const std::string& body) {
  return sanitizeScene(
             sceneFrom("//@ buffer int cells[16]\n//@ run work group=16\n//@ check races " + flags + R"(
      kernel void work(global int* cells) { int l = get_local_id(0); local int tile[2][16];
)" + body + "}"),
             optionsWith())
      .explanation();
}

TEST_F(UnderOclgrind, AReadOfUnwrittenMemoryIsFoundIfItMattersOrIfALineAsks) {
  const std::string half =
      "if (l < 8) tile[1][l] = l; barrier(CLK_LOCAL_MEM_FENCE);\n const int seen = tile[1][l];";
  EXPECT_THAT(sanitized("", half + "cells[l] = seen;"),
              AllOf(HasSubstr("test.cl:6:"), HasSubstr("work-item 8 reads tile[1][8]")));
  EXPECT_EQ(sanitized("", half + "if (l < 8) cells[l] = seen;"), "");
  EXPECT_THAT(sanitized("unwritten", half + "if (l < 8) cells[l] = seen;"), HasSubstr("tile[1][8]"));
  EXPECT_THAT(sanitized("unwritten", "int sum; sum += l; cells[l] = sum;"),
              HasSubstr("reads sum, which it has not set"));
}

TEST_F(UnderOclgrind, WritesOfOneValueRaceOnlyIfALineAsksAndAWrongFenceIsNamed) {
  EXPECT_EQ(sanitized("", "cells[0] = 1;"), "");
  EXPECT_THAT(sanitized("same_value", "cells[0] = 1;"), HasSubstr("Even if they write one value"));
  EXPECT_THAT(sanitized("", "tile[1][l] = l;\n barrier(CLK_GLOBAL_MEM_FENCE);\n cells[l] = tile[1][15 - l];"),
              AllOf(HasSubstr("writes tile[1]["), HasSubstr("barrier at line 6 has the wrong fence"),
                    HasSubstr("needs CLK_LOCAL_MEM_FENCE")));
  EXPECT_THAT(sanitized("", "barrier(CLK_GLOBAL_MEM_FENCE); tile[1][l] = l;\n cells[l] = tile[1][15 - l];"),
              HasSubstr("Put a barrier between the two"));
}

}  // namespace scope
}  // namespace ks::test
