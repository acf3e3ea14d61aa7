// The program as Windows starts it, and the files as Windows keeps them.
#include <thread>

#include "platform/windows/win32.h"
#include "support/support.h"
// It needs windows.h first.
#include <shellapi.h>

namespace ks::test {
namespace {

// The limit only keeps a failure from hanging.
template <typename Find>
auto waitFor(const Find& find) {
  for (const Stopwatch waited; waited.elapsedMs() < 60'000;
       std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    if (const auto found = find()) return found;
  }
  throw std::runtime_error("waited in vain");
}

HWND visibleWindowOf(DWORD process, const wchar_t* kind) {
  for (HWND window = nullptr; (window = FindWindowExW(nullptr, window, kind, nullptr));) {
    DWORD owner = 0;
    GetWindowThreadProcessId(window, &owner);
    if (owner == process && IsWindowVisible(window)) return window;
  }
  return nullptr;
}

// As Explorer starts it.
class DoubleClicked {
 public:
  explicit DoubleClicked(const std::string& arguments) {
    std::string command = fmt::format("{} {}", shellQuoted(programPath()), arguments);
    STARTUPINFOA start{.cb = sizeof start};
    if (!CreateProcessA(nullptr, command.data(), nullptr, nullptr, FALSE, CREATE_NEW_CONSOLE, nullptr,
                        nullptr, &start, &started_))
      throw std::runtime_error("cannot start the program");
  }
  ~DoubleClicked() { TerminateProcess(started_.hProcess, 1); }

  DWORD id() const { return started_.dwProcessId; }
  HWND waitForWindow(const wchar_t* kind) const {
    return waitFor([&] { return visibleWindowOf(id(), kind); });
  }
  std::string dismissDialog() const {
    constexpr int kTextOfMessageBox = 0xFFFF;
    HWND dialog = waitForWindow(L"#32770");
    std::string text(1000, '\0');
    text.resize(GetDlgItemTextA(dialog, kTextOfMessageBox, text.data(), static_cast<int>(text.size())));
    PostMessageW(dialog, WM_CLOSE, 0, 0);
    return text;
  }
  DWORD exitCode() const {
    DWORD code = STILL_ACTIVE;
    waitFor([&] { return GetExitCodeProcess(started_.hProcess, &code) && code != STILL_ACTIVE; });
    return code;
  }

 private:
  PROCESS_INFORMATION started_{};
};

TEST(Desktop, ADoubleClickOpensAWindowWithOurIconAndLeavesNoConsole) {
  const DoubleClicked program("life");
  HWND window = program.waitForWindow(L"GLFW30");
  EXPECT_NE(ExtractIconA(nullptr, programPath().c_str(), 0), nullptr);
  FreeConsole();
  EXPECT_FALSE(AttachConsole(program.id()));
  waitFor(
      [] { return fs::is_directory(fs::path(environmentVariable("LOCALAPPDATA")) / "Kernelscope/cache"); });
  PostMessageW(window, WM_CLOSE, 0, 0);
  EXPECT_EQ(program.exitCode(), 0);
}

TEST(Desktop, WithNoOpenClADialogSaysWhatToInstallAndACommandOnlyPrintsIt) {
  setEnvironmentVariable("KS_OPENCL_DLL", "C:\\absent\\OpenCL.dll");
  const auto saysWhatToInstall = AllOf(HasSubstr("OpenCL.dll was not found"), HasSubstr("graphics card"));
  const DoubleClicked program("");
  EXPECT_THAT(program.dismissDialog(), saysWhatToInstall);
  EXPECT_EQ(program.exitCode(), 3);

  const Outcome printed = kernelscope({"render", "life"});
  EXPECT_EQ(printed.code, 3);
  EXPECT_THAT(printed.err, saysWhatToInstall);
  EXPECT_EQ(kernelscope({"scenes"}).code, 0);
}

TEST(Desktop, ABadFileThatIsDroppedOnTheProgramGetsADialog) {
  const DoubleClicked program("absent.cl");
  EXPECT_THAT(program.dismissDialog(), HasSubstr("absent.cl: error: cannot read the file"));
  EXPECT_EQ(program.exitCode(), 2);
}

TEST(Desktop, MissingProgramsAreNamed) {
  const Scratch scratch;
  const std::string path = "PATH=" + scratch.path();
  EXPECT_THAT(kernelscope({"render", "life", "-o", scratch.path("a.mp4")}, {path}).err, HasSubstr("ffmpeg"));
  EXPECT_THAT(kernelscope({"check", "life", "--sanitize"}, {path}).err, HasSubstr("Oclgrind"));
  const std::string program = scratch.write("bin/ffmpeg.exe", "");
  setEnvironmentVariable("PATH", "C:\\absent;" + scratch.path("bin"));
  EXPECT_EQ(findProgram("ffmpeg"), program);
}

TEST(WindowsFiles, OneThatAnotherProgramHoldsIsNamedAndKept) {
  const Scratch scratch;
  const std::string path = scratch.write("held.csv", "old");
  for (const DWORD sharing : {0, FILE_SHARE_READ}) {
    const Handle held(CreateFileA(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr));
    const auto namesTheCause = AllOf(HasSubstr("held.csv"), HasSubstr("Another program has it open"));
    EXPECT_THAT(refusal([&] { writeFile(path, "new"); }), namesTheCause);
    EXPECT_THAT(refusal([&] { requireWritable(path); }), namesTheCause);
    if (sharing == 0) {
      EXPECT_THAT(refusal([&] { readFile(path); }), namesTheCause);
    }
  }
  EXPECT_EQ(readFile(path), "old");
  EXPECT_THAT(scratch.names(), ElementsAre("held.csv"));
}

TEST(WindowsFiles, APathOnAServerKeepsItsServer) {
  EXPECT_EQ(fullPath(R"(\\server\share\a\..\b.cl)"), R"(\\server\share\b.cl)");
  EXPECT_EQ(pathFrom(R"(C:\mine)", "//server/share/b.cl").string(), "//server/share/b.cl");
  EXPECT_EQ(normalPath(pathFrom(R"(\\server\share\a)", "../b.h")), R"(\\server\share\b.h)");
}

TEST(WindowsFiles, TwoOutputsThatDifferOnlyInCaseAreOne) {
  const Scratch scratch;
  const Outcome outcome =
      kernelscope({"render", "life", "-o", scratch.path("a.png"), "--screenshot", scratch.path("A.PNG")});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("a name of its own"));
}

TEST(WindowsCommands, CheckGivesItsVerdictOnShippedScenesWithPlainLineEnds) {
  const Outcome outcome = kernelscope({"check", "particles", "nbody", "mandelbrot", "blur"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("4 passed, 0 failed, 0 skipped"), Not(HasSubstr("\r"))));
}

TEST(WindowsCommands, ALessonFailsAsHandedOutAndPassesWithItsSolutionSavedByNotepad) {
  const Scratch answers;
  const auto learn = [&](const char* action) {
    return kernelscope({"learn", "1", "--dir", answers.path(), action});
  };
  ASSERT_EQ(learn("--text").code, 0);
  EXPECT_EQ(learn("--check").code, 1);
  const std::string solution = learn("--solution").out;
  answers.write("01-first-pixels.cl",
                fmt::format("\xEF\xBB\xBF{}", fmt::join(split(solution, '\n'), "\r\n")));
  EXPECT_EQ(learn("--check").code, 0);
}

TEST(WindowsCommands, ACrashEndsARenderWithTheKernelsNameAndNoFile) {
  const Scratch scratch;
  const std::string scene =
      scratch.write("wild.cl", "kernel void wild(global float4* screen) { screen[1L << 40] = 1; }");
  const Outcome outcome = kernelscope({"render", scene, "-o", scratch.path("out.png")});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("'wild'"));
  EXPECT_THAT(scratch.names(), ElementsAre("wild.cl"));
}

}  // namespace
}  // namespace ks::test
