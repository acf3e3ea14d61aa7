#include "course/upload_names.h"
#include "formats/zip_archive.h"
#include "support/zip_writer.h"

namespace ks::test {
namespace submissions {

using Lines = std::vector<std::string>;

const std::vector<Lesson>& fourLessons() {
  static const std::vector<Lesson> lessons{
      {1, "01-x.cl"}, {2, "part-1.cl"}, {3, "part-2.cl"}, {4, "04-host.c"}};
  return lessons;
}

Submissions readClass(const Lines& paths) {
  return readSubmissions(paths, fourLessons());
}

// "name id: file file"
Lines rollOf(const Submissions& found) {
  Lines roll;
  for (const Student& student : found.students) {
    std::string& line = roll.emplace_back(fmt::format("{} {}:", student.name, student.id));
    for (const SubmittedFile& file : student.files) line += " " + portablePath(file.name);
  }
  return roll;
}

// As a folder and as a ZIP, which must read the same.
Lines rollOfExport(const NamedFiles& files) {
  const Scratch scratch;
  for (const auto& [name, bytes] : files) scratch.write("export/" + name, bytes);
  Lines roll = rollOf(readClass({scratch.path("export")}));
  EXPECT_EQ(rollOf(readClass({scratch.write("export.zip", zipOf(files))})), roll);
  return roll;
}

TEST(Exports, OfCanvasAreFlatWithTheStudentInEachName) {
  EXPECT_THAT(rollOfExport({{"ada_101_9001_01-x.cl", ""},
                            {"ada_101_9002_02_y-1.cl", ""},
                            {"ada_202_9003_01-x.cl", ""},
                            {"de_la_cruz_LATE_303_9004_all.zip",
                             zipOf({{"work/01-x.cl", ""}, {"__MACOSX/work/._01-x.cl", ""}})}}),
              ElementsAre("ada 101: 01-x.cl 02_y-1.cl", "ada 202: 01-x.cl",
                          "de_la_cruz 303: all.zip all.zip/01-x.cl"));
}

TEST(Exports, OfMoodleHaveAFolderForEachStudentOrNone) {
  EXPECT_THAT(rollOfExport({{"Ada Ñ_11_assignsubmission_file_/01-x.cl", ""},
                            {"Ada Ñ_11_assignsubmission_onlinetext_/text.html", ""},
                            {"Ben_B_12_assignsubmission_file/a/01-x.cl", ""},
                            {"Cy_13_assignsubmission_file__a.h", ""}}),
              ElementsAre("Ada Ñ 11: 01-x.cl text.html", "Ben_B 12: a/01-x.cl", "Cy 13: _a.h"));
}

TEST(Exports, AreNotSeenInAStudentsOwnFolderOrAZipOfSuchFolders) {
  const Scratch scratch;
  scratch.write("ada/01-x.cl", "");
  scratch.write("ada/01-x_2026_10_05.cl", "");
  scratch.write("ada/shot_2024_01_a.png", "");
  const std::string both =
      scratch.write("class.zip", zipOf({{"class/ben/01-x.cl", ""}, {"class\\cy\\01-x.cl", ""}}));
  const std::string one = scratch.write("di.zip", zipOf({{"work/01-x.cl", ""}, {"work/old/01-x.cl", ""}}));
  EXPECT_THAT(rollOf(readClass({scratch.path("ada"), one})),
              ElementsAre("ada : 01-x.cl 01-x_2026_10_05.cl shot_2024_01_a.png", "di : 01-x.cl old/01-x.cl"));
  EXPECT_THAT(rollOf(readClass({both})), ElementsAre("ben : 01-x.cl", "cy : 01-x.cl"));
  const std::string sorted = scratch.write("eve.zip", zipOf({{"src/01-x.cl", ""}, {"pictures/a.png", ""}}));
  EXPECT_THAT(rollOf(readClass({sorted})), ElementsAre("eve : src/01-x.cl pictures/a.png"));
}

TEST(Zips, ThatAreDamagedLeadOutsideOrUnpackTooFarAreRefusedByName) {
  const auto whyRefused = [](const std::string& bytes) {
    return refusal([&] { unzip(bytes, "class.zip", 4096); });
  };
  const std::string sound = zipOf({{"a.cl", "kernel void one() {} kernel void two() {}"}});
  EXPECT_EQ(whyRefused(sound), "");
  EXPECT_THAT(whyRefused(sound.substr(0, sound.size() - 30)),
              HasSubstr("class.zip: error: the ZIP is cut short"));
  EXPECT_THAT(whyRefused("text"), HasSubstr("not a ZIP"));
  std::string flipped = sound;
  flipped[40] ^= 1;
  EXPECT_THAT(whyRefused(flipped), HasSubstr("'a.cl' does not match its checksum"));
  for (const char* name : {"../a.cl", "a/../../b.cl", "/etc/a.cl", "C:\\a.cl", "..\\a.cl"})
    EXPECT_THAT(whyRefused(zipOf({{name, ""}})), HasSubstr("names a path outside itself")) << name;
  EXPECT_THAT(whyRefused(zipOf({{"a", std::string(4000, 'a')}, {"b", std::string(100, 'b')}})),
              HasSubstr("more than the limit of 4"));
}

TEST(Zips, OfOneStudentThatAreUnfitCostNobodyElse) {
  const Scratch scratch;
  const Submissions found =
      readClass({scratch.write("export.zip", zipOf({{"ada_1_2_all.zip", "PK"}, {"ben_3_4_01-x.cl", ""}}))});
  EXPECT_THAT(found.students.at(0).problems.at(0).text(),
              HasSubstr("ada_1_2_all.zip: error: the ZIP is cut short"));
  EXPECT_THAT(found.students.at(1).problems, IsEmpty());
  EXPECT_EQ(readClass({scratch.write("ada_1_2_all.zip", "PK"), scratch.write("ben_3_4_01-x.cl", "")})
                .students.size(),
            2);
}

// For each lesson, the files that are taken for it.
Lines matchesAmong(const Lines& names) {
  Student student;
  for (const std::string& name : names) student.files.push_back({name});
  Lines matches;
  for (const auto& files : findAnswers(fourLessons(), student)) {
    std::string& line = matches.emplace_back();
    for (const SubmittedFile* file : files) line += portablePath(file->name) + ";";
  }
  return matches;
}

TEST(UploadNames, MatchTheLessonThatTheyWereMadeFrom) {
  for (const std::string name : {"01-x (1).cl", "01-x(12).cl", "01-x-1.cl", "01-X.cl.txt", "01_x - Copy.cl",
                                 "01-x.cl (2).txt", "01-x.txt", "ada-01-x.cl", "01.cl", "work/01-x.cl"})
    EXPECT_THAT(matchesAmong({name}), ElementsAre(name + ";", "", "", ""));
  EXPECT_THAT(matchesAmong({"part-2-1.cl", "04-host (1).c"}),
              ElementsAre("", "", "part-2-1.cl;", "04-host (1).c;"));
  EXPECT_THAT(matchesAmong({"01-x-difference.png", "01-x.cl~", "01-x.h", "01-notes.txt", "part.cl",
                            "04-host.cl", "-", ")"}),
              ::testing::Each(""));
}

TEST(UploadNames, ThatAreEquallyGoodAreAllReported) {
  EXPECT_EQ(matchesAmong({"01-x.cl", "01-x (1).cl"})[0], "01-x.cl;01-x (1).cl;");
  EXPECT_EQ(matchesAmong({"old/01-x.cl", "01-helpers.cl", "01-x.cl"})[0], "01-x.cl;");
  EXPECT_EQ(matchesAmong({"01-x.cl", "01-x-final.cl"})[0], "01-x.cl;01-x-final.cl;");
}

}  // namespace submissions
}  // namespace ks::test
