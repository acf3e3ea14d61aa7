// Choosing, keeping and exporting the user's files.
#include "runtime/open_input.h"
#include "session/unattended.h"

namespace ks::test {
namespace files {

using Files = Unattended;
using Purpose = FileBrowser::Purpose;

TEST_F(Files, TheBrowserListsWhatFitsAsksBeforeReplacingAndNamesWhatIsWrong) {
  for (const char* name : {"b.cl", "A.CL", "c.txt", ".hidden.cl", "sub/d.cl"}) scratch.write(name, "");
  FileBrowser browser({Purpose::Save, "", scratch.path("b.cl"), {".cl"}, {}});
  EXPECT_THAT(namesOf(browser.entries()), ElementsAre("sub", "A.CL", "b.cl"));
  EXPECT_FALSE(browser.choose());
  EXPECT_TRUE(browser.asksToReplace());
  EXPECT_EQ(browser.choose().value().filename(), "b.cl");

  browser.enter(scratch.path("gone"));
  EXPECT_THAT(browser.problem, HasSubstr("gone cannot be read"));
  EXPECT_EQ(browser.entries().size(), 3);
  browser.pick("sub");
  EXPECT_FALSE(browser.choose());
  browser.pick("new");
  EXPECT_EQ(browser.choose(), fs::path(fullPath(scratch.path("sub/new.cl"))));
}

TEST_F(Files, TheLibraryHasEveryShippedSceneAndTheUsersOwnFirst) {
  const fs::path file = saveOwnPreset({.scene = "life", .title = "First"});
  writeFile(file, readFile(file) + "# mine\n");
  renamePreset(file, "My \"glider\"");
  EXPECT_THAT(readFile(file), AllOf(HasSubstr("# mine"), Not(HasSubstr("First"))));

  const std::vector<LibraryEntry> library = gatherLibrary({scratch.path("gone.cl")});
  for (const std::string& scene : shippedSceneNames())
    EXPECT_EQ(std::ranges::count(library, scene, &LibraryEntry::input), 1) << scene;
  const std::vector<LibraryEntry> all = searchLibrary(library, "", "");
  EXPECT_EQ(all.at(0).title, "My \"glider\"");
  EXPECT_EQ(all.at(1).category, kBestCategory);
  EXPECT_EQ(searchLibrary(library, kOwnCategory, "LIFE glid").size(), 1);

  EXPECT_TRUE(isFile(deletePreset(file) / file.filename()));
  EXPECT_THAT(searchLibrary(gatherLibrary({}), kOwnCategory, ""), IsEmpty());
}

TEST_F(Files, ARecentFileThatIsGoneIsAMessageAndSavingAsTakesTheIncludesAlong) {
  scratch.write("green.h", "#define GREEN 1\n");
  open("#include \"green.h\"\n" + countingScene("", "GREEN"));
  session->ui.settings.noteOpened(scratch.path("gone.cl"));
  session->open(scratch.path("gone.cl"));
  EXPECT_THAT(waitForProblem(), HasSubstr("the file is gone"));
  EXPECT_THAT(session->ui.settings.recent, IsEmpty());

  session->browseToSaveAs();
  session->browser->pick(home.path("copy"));
  session->acceptBrowser();
  waitUntil([&] { return playback().playing() && playback().playing()->scene->name == "copy"; });
  EXPECT_TRUE(isFile(home.path("green.h")));
  EXPECT_EQ(session->ui.settings.recent.size(), 1);
}

TEST_F(Files, KeysThatWereNeverSavedAreKeptWhenAnotherSceneOpens) {
  open(countingScene(""));
  waitFrames(1);
  session->animator.addKey("n", "9");
  session->open("desaturate");
  EXPECT_FALSE(session->animator.hasKeys());
  EXPECT_EQ(openInput(gatherLibrary({}).at(0).input).animation.tracks.at("n").at(0).value, "9");
}

TEST_F(Files, KeysThatEditedCodeNoLongerTakesAreKeptToo) {
  open("//@ param float spare = 0\n" + countingScene(""));
  waitFrames(1);
  session->animator.addKey("spare", "9");
  save(countingScene(""));
  waitUntil([&] { return !session->animator.hasKeys(); });
  EXPECT_THAT(readFile(gatherLibrary({}).at(0).input), HasSubstr("spare = ["));
}

TEST_F(Files, AnExportThatFailsOrIsCancelledLeavesWhatWasThere) {
  open(countingScene("if (resolution.x == 77) { " + crashIf("true") + " }"));
  waitFrames(1);
  Exports& exports = session->exports;
  exports.prepareOrder(ExportOrder::Kind::Picture);
  scratch.write("mine.png", "old");
  exports.order.size = {77, 5};
  exports.startOrder();
  EXPECT_THAT(waitForProblem(), AllOf(HasSubstr("mine.png was not exported"), HasSubstr("crashed")));
  exports.order.size = {78, 5};
  exports.startOrder();
  exports.job.reset();
  EXPECT_EQ(readFile("mine.png"), "old");
  exports.order.folder = scratch.path("gone");
  exports.startOrder();
  EXPECT_THAT(waitForProblem(), HasSubstr("gone"));
}

TEST_F(Files, EachPressOfAButtonReachesOneFrame) {
  open(R"(//@ param button kick
//@ buffer int kicks[1]
kernel void tick(global int* kicks, int kick, uint frame) { *kicks += kick; })");
  const auto kicks = [](PlayerHost& host) { return host.call(ReadBuffer{"kicks"}).scalar(0); };
  waitFrames(2);
  for (const int count : {1, 2}) {
    playback().press("kick");
    waitUntil([&] { return ask(kicks) >= count; });
    waitFrames(10);
    EXPECT_EQ(ask(kicks), count);
  }
  EXPECT_THAT(playback().controls().settings, IsEmpty());
}

}  // namespace files
}  // namespace ks::test
