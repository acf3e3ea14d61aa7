#include "support/tiny_course.h"
#include "viewer/live_window.h"

namespace ks::test {
namespace lesson_window {

class LessonWindow : public LiveWindow {
 protected:
  void openLesson(int number, double seconds = 60) {
    WindowRequest request{.trialSeconds = seconds};
    request.lesson = LessonRequest{course, scratch.path("answers"), number};
    open(kFirstScene, {}, request);
    waitForVerdict();
  }
  void waitForVerdict() {
    waitUntil([&] { return !lab().classroom->isChecking() && !lab().code.isTrying(); });
  }
  void saveElsewhere(const std::string& code) {
    writeFile(lab().classroom->answerPath(), code);
    waitUntil([&] { return lab().classroom->isChecking(); });
    waitForVerdict();
  }
  const Verdict& verdict() { return lab().classroom->verdict().value(); }

  // From a corner of one of the layout's windows: negative offsets count from the right or the bottom.
  void clickIn(const char* name, float x, float y) {
    viewer->screenshot();
    const ImGuiWindow* panel = ImGui::FindWindowByName(name);
    moveTo({panel->Pos.x + x + (x < 0 ? panel->Size.x : 0), panel->Pos.y + y + (y < 0 ? panel->Size.y : 0)});
    xdotool({"click", "1"});
  }
  std::vector<int> stageColor() {
    const Bitmap shot = viewer->screenshot();
    const glm::ivec2 at = lab().stage.value().corner + 10;
    const auto pixel = shot.rgba.begin() + 4 * (at.y * shot.size.width + at.x);
    return {pixel, pixel + 3};
  }

  std::string course = writeTinyCourse(scratch);
};

TEST_F(LessonWindow, AnEditIsCheckedOnSavingPlaysOnTheStageAndCountsAsProgress) {
  openLesson(2);
  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::WrongValue);
  EXPECT_TRUE(lab().classroom->pictures[2]);
  waitUntil([&] { return stageColor() == std::vector{0, 255, 0}; });

  std::string& text = lab().code.documents.front().text;
  text.erase(text.find(".yxzw"), 5);
  xdotool({"key", "ctrl+s"});
  waitUntil([&] { return stageColor() == std::vector{255, 0, 0}; });
  EXPECT_EQ(verdict().status(), Verdict::Status::Passed);
  EXPECT_EQ(lab().canvas(), lab().stage->size);

  lab().code.documents.front().text += "// not saved yet";
  clickIn("result", -40, 22);  // Next lesson
  EXPECT_EQ(lab().classroom->lesson().number, 1);
  EXPECT_THAT(readFile(scratch.path("answers/10-paint.cl")), HasSubstr("// not saved yet"));
  clickIn("lesson", 60, -24);  // Open hint
  clickIn("lesson", -60, -24);
  EXPECT_EQ(lab().tool, Tool::Solution);
  EXPECT_EQ(parseProgress(readFile(scratch.path("answers/progress.toml")), ""),
            (CourseProgress{{kDoubleLesson, {false, 1}}, {kPaintLesson, {true, 0}}}));

  lab().open(scratch.path("answers/10-paint.cl"));  // as an ordinary scene
  EXPECT_FALSE(lab().classroom);
  xdotool({"key", "F1"});
  EXPECT_EQ(lab().code.documents.front().saved.path, scratch.path("answers/2-double.cl"));
}

TEST_F(LessonWindow, AnAnswerThatCrashesHangsOrWritesAstrayOpensButIsNeverPlayed) {
  const std::string declarations = "//@ param int offset = 1\n//@ buffer int out[20]\n";
  scratch.write("answers/2-double.cl", declarations + kCrashingDoubling);
  openLesson(1, 2);
  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::Crash);
  saveElsewhere(declarations + kEndlessDoubling);
  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::Timeout);

  saveElsewhere(declarations + doublingKernel("out[i + 1] = offset;"));
  EXPECT_THAT(lab().code.problems, IsEmpty()) << "a trial alone lets this through";
  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::OutOfBounds);

  saveElsewhere(declarations + doublingKernel("out[i] = nonsense;"));
  EXPECT_EQ(verdict().findings.at(0).diagnostic.location.line, 4);
  EXPECT_EQ(lab().controls().scene, blankScene());
}

TEST_F(LessonWindow, AnAnswerThatCrashesOnlyAtAnotherSizeOrSettingIsNotGivenIt) {
  const std::string code = R"(//@ param int offset = 1
//@ buffer int out[20]
kernel void twice(global int* out, int offset, int2 resolution) {
  if (offset == 9 || resolution.y == 700) *(volatile global int*)(8L * offset) = 1;
  out[get_global_id(0)] = 2 * get_global_id(0) + offset;
})";
  scratch.write("answers/2-double.cl", code);
  openLesson(1);
  const auto playing = [&] { return lab().status.configuration->controls; };
  waitUntil([&] { return playing().scene != blankScene() && playing().size == lab().stage->size; });
  const auto waitForRefusal = [&] {
    lab().notices.clear();
    waitUntil([&] { return !lab().notices.empty(); });
    EXPECT_THAT(lab().notices.back().text, HasSubstr("crashed"));
  };
  lab().set("offset", "9");
  waitForRefusal();
  EXPECT_THAT(lab().controls().settings, IsEmpty());
  lab().set("offset", "3");
  waitUntil([&] { return playing().settings.contains("offset"); });

  const Size safe = playing().size;
  lab().showsPanel = false;  // which gives the scene the whole window
  viewer->screenshot();
  waitForRefusal();
  EXPECT_EQ(playing().size, safe);
}

TEST_F(LessonWindow, AnySceneCanBeCheckedForRacesWhichAreMarkedAtTheirLines) {
  if (!isOnPath("oclgrind")) GTEST_SKIP() << "Oclgrind is not installed";
  const std::string declarations = "//@ param int offset = 1\n//@ buffer int out[20]\n";
  const std::string path = scratch.write("racy.cl", declarations + doublingKernel("out[0] += i;"));
  open(path);
  xdotool({"key", "ctrl+r", "ctrl+r"});
  EXPECT_FALSE(lab().races.isRunning());

  xdotool({"key", "ctrl+r"});
  waitUntil([&] { return lab().races.verdict().has_value(); });
  EXPECT_EQ(lab().races.verdict()->findings.at(0).kind, Finding::Kind::Race);
  viewer->screenshot();
  EXPECT_EQ(lab().editor.problemsShown.at(0).location.line, 4);

  writeFile(path, declarations + kRightDoubling);
  waitUntil([&] { return !lab().races.verdict(); });
  xdotool({"key", "ctrl+r"});
  waitUntil([&] { return lab().races.verdict().has_value(); });
  EXPECT_EQ(lab().races.verdict()->status(), Verdict::Status::Passed);
}

}  // namespace lesson_window
}  // namespace ks::test
