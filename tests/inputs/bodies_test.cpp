#include "inputs/bodies.h"

#include <cmath>

#include "inputs/npy.h"
#include "support/support.h"

namespace ks::test {
namespace body_files {

std::vector<Body> twoBodies() {
  return {{0.5F, {1, -2.25F, 3}, {0.125F, 5, 6}}, {2, {7, 8, 9}, {10, 11, -0.001F}}};
}

std::string faultIn(const std::string& bytes) {
  return refusal([&] { parseBodies(bytes, "b"); });
}

std::string npyOf(std::int64_t columns, const std::vector<double>& numbers) {
  HostArray array = HostArray::zeros({Scalar::Double}, {columns, std::ssize(numbers) / columns});
  std::ranges::copy(numbers, array.as<double>().begin());
  const Scratch scratch;
  writeNpy(scratch.path("b.npy"), array);
  return readFile(scratch.path("b.npy"));
}

TEST(Bodies, FilesAsPeopleSaveThemReadLikeTheCleanOne) {
  for (const char* text : {
           "-1 0.5 1 -2.25 3  0.125 5 6\n-1 2 7 8 9 10 11 -1e-3\n\n",
           "\xEF\xBB\xBF  1\t0.5\t1\t-2.25\t3\t.125\t5\t6\r\n\r\n2\t2\t7\t8\t9\t10\t11\t-1D-3",
           "Cluster 7, run of 2026\n# made up\n1 0,5 1 -2,25 3 0,125 5 6 # first\n% more\n2 2 7 8 9 10 11 "
           "-0,001",
           "1,0.5,1,-2.25,3,0.125,5,6\n2,2,7,8,9,10,11,-0.001\n",
           "1, 0.5, 1, -2.25, 3, 0.125, 5, 6\n2, 2, 7, 8, 9, 10, 11, -0.001\n",
           "mass,x,y,z,vx,vy,vz\n0.5,1,-2.25,3,0.125,5,6\n,,,,,,\n2,7,8,9,10,11,-0.001,\n",
           "Two stars,,,\nVZ,name,V_y,vx,Z,y,x (pc),M\n6,\"A, "
           "b\",5,0.125,3,-2.25,1,0.5\n-0.001,,11,10,9,8,7,2",
           "sep=;\nmass;x;y;z;vx;vy;vz\n0,5;1;\xE2\x88\x92"
           "2,25;3;0,125;5;6\n2;7;8;9;10;11;-0,001",
           "\"mass\",\"x\",y,z,vx,vy,vz\n\"0,5\",1,\"-2,25\",3,\"0,125\",5,6\n2,7,8,9,10,11,\"-0,001\"",
           "mass|x|y|z|vx|vy|vz|note\n0.5|1|-2.25|3|0.125|5|6|\nmass|x|y|z|vx|vy|vz|note\n2|7|8|9|10|11|-0."
           "001|b",
           "star name\tmass\tx\ty\tz\tvx\tvy\tvz\nAlpha "
           "A\t0.5\t1\t-2.25\t3\t0.125\t5\t6\nB\t2\t7\t8\t9\t10\t11\t-0.001",
           "# columns: x y z vx vy vz mass\n1 -2.25 3 0.125 5 6 0.5\n7 8 9 10 11 -0.001 2",
           "mass (kg) x y z vx vy vz\n0.5 1 -2.25 3 0.125 5 6\n2 7 8 9 10 11 -0.001",
       }) {
    SCOPED_TRACE(text);
    ASSERT_EQ(faultIn(text), "");
    EXPECT_TRUE(parseBodies(text, "b") == twoBodies());
  }
}

TEST(Bodies, ABadRowIsRefusedWithItsLineAndCause) {
  const std::string good = "1 1 0 0 0 0 0 0\n\n";
  const std::string header = "mass,x,y,z,vx,vy,vz\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {good + "2 1 0 0 0 0 0", "b:3: error: this row has 7 values, not 8"},
      {"2 1 0 0 0 0 0\n" + good, "b:1: error: this row has 7 values, not 8"},
      {"1 heavy 0 0 0 0 0 0\n" + good, "b:1: error: mass is 'heavy'"},
      {good + "2 1 0 NaN 0 0 0 0", "b:3: error: y is 'NaN'"},
      {"1 nan nan nan nan nan nan nan\n" + good, "b:1: error: mass is 'nan'"},
      {good + "2 -1 0 0 0 0 0 0", "b:3: error: the mass is -1"},
      {good + "2 1 1e30 0 0 0 0 0", "b:3: error: x is 1e+30, but the limit is 1e+15"},
      {good + "the end", "b:3: error: this row has 2 values"},
      {header + "1,0,0\n", "b:2: error: this row has 3 values, but the header on line 1 names 7"},
      {header + "#DIV/0!,0,0,0,0,0,0\n1,0,0,0,0,0,0", "b:2: error: mass is '#DIV/0!'"},
      {header + "1,0,,0,0,0,0\n", "b:2: error: y is ''"},
      {header + "a,b,c,d,e,f,g\n1,0,0,0,0,0,0\n", "b:2: error: mass is 'a'"},
      {header + "0,5,0,0,0,0,0,0\n", "with decimal commas"},
      {"mass;x;y;z;vx;vy;vz\n0.5;1,234;0;0;0;0;0", "b:2: error: x is '1,234', but earlier numbers"},
      {"mass,x,y,z,vx,vy\n1,0,0,0,0,0", "b:1: error: the header has no column 'vz'"},
      {"mass,x,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0,0", "more than one column 'x'"},
      {"a,b,c,d,e,f,g,h\n1,1,0,0,0,0,0,0", "b:1: error: the header has no column 'mass'"},
      {header, "there are no bodies"},
      {"", "there are no bodies"},
      {std::string("GIF89a\0\0", 8), "neither text nor a .npy file"},
      {std::string(100'000, '1'), "b:1: error: a line has at most"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(faultIn(text), HasSubstr(message)) << text.substr(0, 80);
}

TEST(Bodies, AnArrayIsReadByItsNumberOfColumns) {
  EXPECT_TRUE(parseBodies(npyOf(7, {0.5, 1, -2.25, 3, 0.125, 5, 6, 2, 7, 8, 9, 10, 11, -0.001}), "b") ==
              twoBodies());
  EXPECT_TRUE(parseBodies(npyOf(8, {-1, 0.5, 1, -2.25, 3, 0.125, 5, 6}), "b").at(0) == twoBodies()[0]);
  EXPECT_TRUE(parseBodies(npyOf(4, {1, 2, 3, 4}), "b").at(0) == (Body{4, {1, 2, 3}, {}}));
}

TEST(Bodies, ABadArrayIsRefusedWithItsRow) {
  EXPECT_THAT(faultIn(npyOf(3, {1, 2, 3, 4, 5, 6})), HasSubstr("shape (2, 3)"));
  EXPECT_THAT(faultIn(npyOf(4, {0, 0, 0, 1, 0, NAN, 0, 1})), HasSubstr("row 1, counting from 0, y is nan"));
  EXPECT_THAT(faultIn(npyOf(7, {})), HasSubstr("there are 0 bodies"));
}

TEST(Bodies, TheNbabelSampleHasUnitMass) {
  const auto file = sample("bodies/input1k");
  if (!file) GTEST_SKIP() << "the sample files are missing";
  const std::vector<Body> bodies = parseBodies(readFile(*file), *file);
  double mass = 0;
  for (const Body& body : bodies) mass += body.mass;
  EXPECT_EQ(bodies.size(), 1024U);
  EXPECT_NEAR(mass, 1, 1e-6);
}

}  // namespace body_files
}  // namespace ks::test
