#include "support/tiny_course.h"
#include "viewer/live_window.h"

namespace ks::test {
namespace lesson_window {

class LessonWindow : public LiveWindow {
 protected:
  void openLesson(int number, double seconds = 60) {
    WindowRequest request{.timeout = seconds};
    request.lesson = LessonRequest{course, scratch.path("answers"), number};
    open(kFirstScene, {}, request);
    waitForVerdict();
  }
  void waitForVerdict() {
    waitUntil([&] { return !workspace().course.classroom->isChecking() && !playback().isLoading(); });
  }
  void saveElsewhere(const std::string& code) {
    writeFile(workspace().course.classroom->answerPath(), code);
    waitUntil([&] { return workspace().course.classroom->isChecking(); });
    waitForVerdict();
  }
  const Verdict& verdict() { return workspace().course.classroom->verdict().value(); }

  // From a corner of one of the layout's windows: negative offsets count from the right or the bottom.
  void clickIn(const char* name, float x, float y) {
    viewer->screenshot();
    const ImGuiWindow* panel = ImGui::FindWindowByName(name);
    moveTo({panel->Pos.x + x + (x < 0 ? panel->Size.x : 0), panel->Pos.y + y + (y < 0 ? panel->Size.y : 0)});
    xdotool({"click", "1"});
  }
  std::vector<int> viewportColor() {
    const Bitmap shot = viewer->screenshot();
    const glm::ivec2 at = workspace().ui.viewport.value().corner + 10;
    const auto pixel = shot.rgba.begin() + 4 * (at.y * shot.size.width + at.x);
    return {pixel, pixel + 3};
  }

  std::string course = writeTinyCourse(scratch);
};

TEST_F(LessonWindow, AnEditIsCheckedOnSavingPlaysInTheViewportAndCountsAsProgress) {
  openLesson(2);
  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::WrongValue);
  EXPECT_TRUE(workspace().course.classroom->picturedFinding());
  waitUntil([&] { return viewportColor() == std::vector{0, 255, 0}; });

  std::string& text = workspace().editor.code.documents.front().text;
  text.erase(text.find(".yxzw"), 5);
  xdotool({"key", "ctrl+s"});
  waitUntil([&] { return viewportColor() == std::vector{255, 0, 0}; });
  waitForVerdict();
  EXPECT_EQ(verdict().status(), Verdict::Status::Passed);
  EXPECT_EQ(playback().canvas(), workspace().ui.viewport->size);

  workspace().editor.code.documents.front().text += "// not saved yet";
  click("Next lesson");
  EXPECT_EQ(workspace().course.classroom->lesson().number, 1);
  EXPECT_THAT(readFile(scratch.path("answers/10-paint.cl")), HasSubstr("// not saved yet"));
  clickIn("lesson", 60, -24);  // Open hint
  clickIn("lesson", -60, -24);
  EXPECT_EQ(workspace().ui.tool, Tool::Solution);
  EXPECT_EQ(parseProgress(readFile(scratch.path("answers/progress.toml")), ""),
            (CourseProgress{{kDoubleLesson, {false, 1}}, {kPaintLesson, {true, 0}}}));

  workspace().open(scratch.path("answers/10-paint.cl"));  // as an ordinary scene
  EXPECT_FALSE(workspace().course.classroom);
  xdotool({"key", "F1"});
  EXPECT_EQ(workspace().editor.code.documents.front().saved.path, scratch.path("answers/2-double.cl"));
}

TEST_F(LessonWindow, AnAnswerThatCrashesHangsOrWritesAstrayOpensAndIsToldSo) {
  const std::string declarations = "//@ param int offset = 1\n//@ buffer int out[20]\n";
  scratch.write("answers/2-double.cl", declarations + kCrashingDoubling);
  openLesson(1, 2);
  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::Crash);
  saveElsewhere(declarations + kEndlessDoubling);
  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::Timeout);

  saveElsewhere(declarations + doublingKernel("out[i + 1] = offset;"));

  EXPECT_EQ(verdict().findings.at(0).kind, Finding::Kind::OutOfBounds);

  saveElsewhere(declarations + doublingKernel("out[i] = nonsense;"));
  EXPECT_EQ(verdict().findings.at(0).diagnostic.location.line, 4);
  saveElsewhere(declarations + kRightDoubling);
  EXPECT_EQ(verdict().status(), Verdict::Status::Passed);
  waitUntil([&] { return playback().playing()->scene->file().text.ends_with(kRightDoubling); });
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
  const auto playing = [&] { return playback().status.configuration->controls; };
  waitUntil(
      [&] { return playing().scene != blankScene() && playing().size == workspace().ui.viewport->size; });
  waitFrames(4);
  const auto waitForRefusal = [&] {
    workspace().notices = {};
    waitUntil([&] { return !workspace().notices.shown().empty(); });
    EXPECT_THAT(workspace().notices.shown().back().text, HasSubstr("crashed"));
  };
  playback().set("offset", "9");
  waitForRefusal();
  EXPECT_THAT(playback().controls().settings, IsEmpty());
  playback().set("offset", "3");
  waitUntil([&] { return playing().settings.contains("offset"); });
  waitFrames(4);

  const Size safe = playing().size;
  workspace().ui.showsPanel = false;  // which gives the scene the whole window
  viewer->screenshot();
  waitForRefusal();
  EXPECT_EQ(playing().size, safe);
}

TEST_F(LessonWindow, AnySceneCanBeCheckedForRacesWhichAreMarkedAtTheirLines) {
  if (findProgram("oclgrind").empty()) GTEST_SKIP() << "Oclgrind is not installed";
  const std::string declarations = "//@ param int offset = 1\n//@ buffer int out[20]\n";
  const std::string path = scratch.write("racy.cl", declarations + doublingKernel("out[0] += i;"));
  open(path);
  xdotool({"key", "ctrl+r", "ctrl+r"});
  EXPECT_FALSE(workspace().editor.races.isRunning());

  xdotool({"key", "ctrl+r"});
  waitUntil([&] { return workspace().editor.races.verdict().has_value(); });
  EXPECT_EQ(workspace().editor.races.verdict()->findings.at(0).kind, Finding::Kind::Race);
  viewer->screenshot();
  EXPECT_EQ(workspace().editor.state.problemsShown.at(0).location.line, 4);

  writeFile(path, declarations + kRightDoubling);
  waitUntil([&] { return !workspace().editor.races.verdict(); });
  xdotool({"key", "ctrl+r"});
  waitUntil([&] { return workspace().editor.races.verdict().has_value(); });
  EXPECT_EQ(workspace().editor.races.verdict()->status(), Verdict::Status::Passed);
}

}  // namespace lesson_window
}  // namespace ks::test
