#include <kernelscope/npy.h>

#include <cmath>

#include "formats/bodies.h"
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
           "Two stars,,,\nVZ,name,V_y,vx,Z,y,x,M\n6,\"A, "
           "b\",5,0.125,3,-2.25,1,0.5\n-0.001,,11,10,9,8,7,2",
           "sep=;\nmass;x;y;z;vx;vy;vz\n0,5;1;\xE2\x88\x92"
           "2,25;3;0,125;5;6\n2;7;8;9;10;11;-0,001",
           "\"mass\",\"x\",y,z,vx,vy,vz\n\"0,5\",1,\"-2,25\",3,\"0,125\",5,6\n2,7,8,9,10,11,\"-0,001\"",
           "mass|x|y|z|vx|vy|vz|note\n0.5|1|-2.25|3|0.125|5|6|\nmass|x|y|z|vx|vy|vz|note\n2|7|8|9|10|11|-0."
           "001|b",
           "star name\tmass\tx\ty\tz\tvx\tvy\tvz\nAlpha "
           "A\t0.5\t1\t-2.25\t3\t0.125\t5\t6\nB\t2\t7\t8\t9\t10\t11\t-0.001",
           "Table of mass x y z vx vy vz\nx\t\ty\tz\tvx\tvy\tvz\tm\n# mass x y z vx vy vz are made up\n"
           "1\t-2.25\t3\t0.125\t5\t6\t0.5\n7\t\t8\t9\t10\t11\t-0.001\t2",
           "# name mass x y z vx vy vz\nHD 1, 0.5, 1, -2.25, 3, 0.125, 5, 6\nB, 2, 7, 8, 9, 10, 11, -0.001",
           "1\u00A00,5 1,0 -2,25 3,0 0,125 5,0 6,0\n2 2,0 7,0 8,0 9,0 10,0 11,0 -0,001\u00A0",
           "mass x y z vx vy vz # made up\n0.5,1,-2.25,3,0.125,5,6 // one, \"two\n2,7,8,9,10,11,-0.001\t# "
           "\"three",
           "# columns: x y z vx vy vz mass\n1 -2.25 3 0.125 5 6 0.5\n7 8 9 10 11 -0.001 2",
           "pos_x pos_y pos_z vel_x vel_y vel_z mass id\n1 -2.25 3 0.125 5 6 0.5 1\n7 8 9 10 11 -0.001 2 2",
           "name,mass,x,y,z,vx,vy,vz\n\"A\n\"\"G2V\"\" star\",0.5,1,-2.25,3,0.125,5,6\n12\" "
           "B,2,7,8,9,10,11,-0.001",
           "name,mass,x,y,z,vx,vy,vz\n#1,0.5,1,-2.25,3,0.125,5,6\n# C,1,0,0,0,0,0,0\nComet "
           "#2,2,7,8,9,10,11,-0.001",
           "mass x y z vx vy vz\n------\n0.5 1 -2.25 3 0.125 5 6\n#9 0 0 0 0 0 0\n2 7 8 9 10 11 -0.001 # "
           "last",
       }) {
    SCOPED_TRACE(text);
    ASSERT_EQ(faultIn(text), "");
    EXPECT_TRUE(parseBodies(text, "b").bodies == twoBodies());
  }
}

TEST(Bodies, ABadRowIsRefusedWithItsLineAndCause) {
  const std::string good = "1 1 0 0 0 0 0 0\n\n";
  const std::string header = "mass,x,y,z,vx,vy,vz\n";
  const std::string named = "name," + header + "A,2,-1,0,0,0,1,0\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {good + "2 1 0 0 0 0 0", "b:3: error: this row has 7 values, not 8"},
      {"2 1 0 0 0 0 0\n" + good, "b:1: error: this row has 7 values, not 8"},
      {"1 heavy 0 0 0 0 0 0\n" + good, "b:1: error: mass is 'heavy'"},
      {good + "2 1 0 NaN 0 0 0 0", "b:3: error: y is 'NaN'"},
      {"1 nan nan nan nan nan nan nan\n" + good, "b:1: error: mass is 'nan'"},
      {good + "2 -1 0 0 0 0 0 0", "b:3: error: mass of body 2 is -1; it must be a number from 0 to 1e+37"},
      {good + "2 1 1e31 0 0 0 0 0", "b:3: error: x of body 2 is 1e+31; it must be a number from -1e+30 to"},
      {good + "the end", "b:3: error: this row has 2 values"},
      {header + "1,0,0\n", "b:2: error: this row has 3 values, but the header on line 1 names 7"},
      {header + "#DIV/0!,0,0,0,0,0,0\n1,0,0,0,0,0,0", "b:2: error: this may be a body or a comment"},
      {header + "1,0,,0,0,0,0\n", "b:2: error: y is ''"},
      {header + "a,b,c,d,e,f,g\n1,0,0,0,0,0,0\n", "b:2: error: mass is 'a'"},
      {header + "0,5,0,0,0,0,0,0\n", "with decimal commas"},
      {"mass;x;y;z;vx;vy;vz\n0.5;1,234;0;0;0;0;0", "b:2: error: x is '1,234', but earlier numbers"},
      {"mass,x,y,z,vx,vy\n1,0,0,0,0,0", "b:1: error: the header has no column 'vz'"},
      {"mass,x,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0,0", "more than one column 'x'"},
      {"a,b,c,d,e,f,g,h\n1,1,0,0,0,0,0,0", "b:1: error: the header has no column 'mass'"},
      {"r1 r2 r3 u v w mass id\n1 2 3 0 0 0 5 1", "b:1: error: the header has no column 'x'"},
      {"# r1 r2 r3 u v w mass id\n1 2 3 0 0 0 5 1", "b:1: error: the header has no column 'x'"},
      {"r1 r2 r3 u v w mass id\n1 2 3 0 0 0 5 1 # Sun", "b:1: error: the header has no column 'x'"},
      {"0.5 2 3 0 0 0 5 1", "b:1: error: the id is 0.5"},
      {named + "#B,1,1,0,0,0,0,0", "b:3: error: this may be a body or a comment"},
      {named + "\"B\nb\",1,1,0,0,0,0,0\nC,x,0,0,0,0,0,0", "b:5: error: mass is 'x'"},
      {named + "\"B,1,1,0,0,0,0,0\nC,1,2,0,0,0,0,0", "b:3: error: a quote on this line is never closed"},
      {named + "Total:,3,0,0,0,0,0,0\nB,1,1,0,0,0,0,0", "b:3: error: this row seems to sum up"},
      {named + "B,1,1,0,0,0,4,0\nSumme,3,0,0,0,0,5,0", "b:4: error: this row seems to sum up"},
      {"mass (kg),x,y,z,vx,vy,vz\n1,0,0,0,0,0,0", "b:1: error: x has no unit"},
      {header + "lb,m,m,m,m/s,m/s,m/s\n1,0,0,0,0,0,0",
       "b:2: error: mass is in 'lb', which has no known unit"},
      {header + "kg,m,m,m,m,m,m\n1,0,0,0,0,0,0", "vx is in 'm', which has no known unit of time"},
      {header + "kg,m,km,m,m/s,m/s,m/s\n1,0,0,0,0,0,0", "y is in 'km', but x is in 'm'"},
      {header + "kg,pc,pc,pc,km/s,km/s,km/s\n1,0,0,0,0,0,0", "vx is in 'km/s', but x is in 'pc'"},
      {header + "kg,m,m,m,m/s,m/s,m/h\n1,0,0,0,0,0,0", "vz is in 'm/h', but vx is in 'm/s'"},
      {header, "there are no bodies"},
      {"", "there are no bodies"},
      {std::string("GIF89a\0\0", 8), "neither text nor a .npy file"},
      {std::string(100'000, '1'), "b:1: error: a line has at most"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(faultIn(text), HasSubstr(message)) << text.substr(0, 80);
}

TEST(Bodies, ACentralBodyAsHeavyAsTheRestIsNoTotal) {
  EXPECT_EQ(faultIn("m,x,y,z,vx,vy,vz\n1,1,0,0,0,1,0\n1,-1,0,0,0,-1,0\n2,0,0,0,0,0,0"), "");
}

TEST(Bodies, UnitsInTheHeaderOrBelowItGiveG) {
  const auto gravity = [](const std::string& header, const char* row = "\n1,0,0,0,0,0,0") {
    return parseBodies(header + row, "b").gravity.value_or(-1);
  };
  const std::string names = "mass,x,y,z,vx,vy,vz";
  EXPECT_EQ(gravity(names), -1);
  EXPECT_DOUBLE_EQ(gravity(names + "\nkg,m,m,m,m/s,m/s,m/s"), 6.6743e-11);
  EXPECT_DOUBLE_EQ(gravity(names + "\n# g,cm,cm,cm,cm/s,cm/s,cm/s"), 6.6743e-8);
  // The square of Gauss's constant.
  EXPECT_NEAR(gravity("m [M_sun],x [au],y [au],z [au],vx [au/d],vy [AU/day],\"vz\n[au d^-1]\""),
              0.01720209895 * 0.01720209895, 1e-12);
  EXPECT_NEAR(
      gravity("# m (Msun) x (pc) y (pc) z (pc) vx (pc Myr-1) vy (pc/Myr) vz(pc/Myr)", "\n1 0 0 0 0 0 0"),
      4.4985e-3, 1e-7);
}

TEST(Bodies, AnArrayIsReadByItsNumberOfColumns) {
  EXPECT_TRUE(
      parseBodies(npyOf(7, {0.5, 1, -2.25, 3, 0.125, 5, 6, 2, 7, 8, 9, 10, 11, -0.001}), "b").bodies ==
      twoBodies());
  EXPECT_TRUE(parseBodies(npyOf(8, {-1, 0.5, 1, -2.25, 3, 0.125, 5, 6}), "b").bodies.at(0) == twoBodies()[0]);
  EXPECT_TRUE(parseBodies(npyOf(4, {1, 2, 3, 4}), "b").bodies.at(0) == (Body{4, {1, 2, 3}, {}}));
}

TEST(Bodies, ABadArrayIsRefusedWithItsRow) {
  EXPECT_THAT(faultIn(npyOf(3, {1, 2, 3, 4, 5, 6})), HasSubstr("shape (2, 3)"));
  EXPECT_THAT(faultIn(npyOf(4, {0, 0, 0, 1, 0, NAN, 0, 1})), HasSubstr("y of body 2 is nan"));
  EXPECT_THAT(faultIn(npyOf(7, {})), HasSubstr("shape (0, 7)"));
}

TEST(Bodies, TheNbabelSampleHasUnitMass) {
  const auto file = sample("bodies/input1k");
  if (!file) GTEST_SKIP() << "the sample files are missing";
  const std::vector<Body> bodies = parseBodies(readFile(*file), *file).bodies;
  double mass = 0;
  for (const Body& body : bodies) mass += body.mass;
  EXPECT_EQ(bodies.size(), 1024U);
  EXPECT_NEAR(mass, 1, 1e-6);
}

}  // namespace body_files
}  // namespace ks::test
