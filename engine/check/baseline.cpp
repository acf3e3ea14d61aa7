#include "check/baseline.h"

#include <kernelscope/npy.h>

#include <nlohmann/json.hpp>

#include "base/text.h"

namespace ks {
namespace {

constexpr int kBaselineVersion = 1;
constexpr const char* kManifestName = "baseline.json";
constexpr const char* kPictureName = "picture.png";

fs::path baselineFile(const fs::path& home, const CheckedBuffer& checked, std::string_view ending) {
  return home / fmt::format("{}-{}{}", checked.run + 1, checked.buffer, ending);
}

// How each run was set when it was recorded.
std::vector<std::string> readManifest(const fs::path& path) {
  const auto manifest = nlohmann::json::parse(readTextFile(path, kSceneFileLimit), nullptr, false);
  const auto version = manifest.find("version");
  const auto runs = manifest.find("runs");
  if (version != manifest.end() && version->is_number() && *version > kBaselineVersion)
    reject({path.string()}, "a newer Kernelscope recorded this baseline; upgrade, or record it again");
  if (version == manifest.end() || runs == manifest.end() || !runs->is_array() ||
      !std::all_of(runs->begin(), runs->end(), [](const nlohmann::json& run) { return run.is_string(); }))
    reject({path.string()}, "this baseline is damaged; record it again with --record");
  return runs->get<std::vector<std::string>>();
}

std::optional<Finding> differenceFrom(const fs::path& file, const CheckedBuffer& checked, BaselineOf owner) {
  try {
    const HostArray expected = readNpyAs(file, checked.contents.type, checked.contents.shape);
    if (owner == BaselineOf::Solution)
      return findDifference(Finding::Kind::WrongValue, checked, expected, "the solution");
    return findDifference(Finding::Kind::Baseline, checked, expected, "the baseline");
  } catch (const InputError& error) {
    return Finding{Finding::Kind::Baseline, error.diagnostics().front()};
  }
}

// Returns what to tell the user.
std::string saveDifference(const fs::path& picture, const DifferenceImages& images) {
  try {
    writePng(picture, images.sideBySide());
    return fmt::format("Expected, actual and their difference are drawn in {}", picture.string());
  } catch (const InputError&) {
    return "The baseline's folder cannot take a picture of the difference; --html shows it";
  }
}

void compareBuffer(const fs::path& home, const std::vector<std::string>& recorded,
                   const CheckedBuffer& checked, CheckResult& result, BaselineOf owner) {
  auto finding = differenceFrom(baselineFile(home, checked, ".npy"), checked, owner);
  if (!finding) return;
  const TestCase& run = result.runs[checked.run];
  std::string& message = (*finding = run.stamp(*finding)).diagnostic.message;
  if (checked.run < recorded.size() && recorded[checked.run] != run.description)
    message += fmt::format(". It was recorded with {}", recorded[checked.run]);
  if (finding->images && owner == BaselineOf::User)
    message += ". " + saveDifference(baselineFile(home, checked, "-difference.png"), *finding->images);
  result.verdict.findings.push_back(std::move(*finding));
}

}  // namespace

std::vector<fs::path> baselineFilesOf(const fs::path& folder, const std::string& scene) {
  std::vector<fs::path> files;
  std::error_code noFolder;
  for (const auto& entry : fs::directory_iterator(folder / scene, noFolder)) {
    const std::string name = entry.path().filename().string();
    const bool isOfRun = parseInteger(name.substr(0, name.find('-'))).has_value();
    if (isOfRun || name == kPictureName || name == kManifestName) files.push_back(entry.path());
  }
  return files;
}

void recordBaseline(const fs::path& folder, CheckResult& result) {
  Verdict& verdict = result.verdict;
  if (!result.whyNoPicture.empty()) {
    verdict.skipReason = "nothing is recorded, since " + result.whyNoPicture;
    return;
  }
  const fs::path home = ensureFolder(folder / verdict.scene);
  // The manifest goes first and comes back last, so that a baseline that is half old is no baseline.
  requireWritable(home / kManifestName);
  fs::remove(home / kManifestName);
  for (const CheckedBuffer& checked : result.checkedBuffers) {
    writeNpy(baselineFile(home, checked, ".npy"), checked.contents);
    fs::remove(baselineFile(home, checked, "-difference.png"));
  }
  if (verdict.picture) writePng(home / kPictureName, *verdict.picture);
  nlohmann::ordered_json manifest{{"version", kBaselineVersion}, {"device", verdict.device}};
  for (const TestCase& run : result.runs) manifest["runs"].push_back(run.description);
  writeFile(home / kManifestName,
            manifest.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  verdict.verified.push_back("recorded in " + home.string());
}

void compareWithBaseline(const fs::path& folder, CheckResult& result, BaselineOf owner) {
  Verdict& verdict = result.verdict;
  const fs::path home = folder / verdict.scene;
  std::size_t known = result.runs.size();
  std::string extent;
  try {
    if (!isFile(home / kManifestName))
      reject({home.string()}, "there is no baseline for '{}'; make one with --record", verdict.scene);
    const std::vector<std::string> recorded = readManifest(home / kManifestName);
    // A later release may add cases to a shipped scene, always at the end.
    const bool isShipped = result.runs.at(0).configuration.controls.scene->file().embedded;
    if (isShipped && !recorded.empty() && recorded.size() < result.runs.size()) {
      known = recorded.size();
      extent = fmt::format(" in the {} of {} cases that it has", known, result.runs.size());
    }
    for (const CheckedBuffer& checked : result.checkedBuffers) {
      if (checked.run < known) compareBuffer(home, recorded, checked, result, owner);
      if (owner == BaselineOf::Solution && !verdict.findings.empty()) break;
    }
  } catch (const InputError& error) {
    verdict.findings.push_back({Finding::Kind::Baseline, error.diagnostics().front()});
  }
  if (!result.whyNoPicture.empty())
    verdict.skipReason = "only its buffers are compared with the baseline, since " + result.whyNoPicture;
  else if (verdict.findings.empty())
    verdict.verified.push_back(owner == BaselineOf::User ? "matches its baseline" + extent
                                                         : "matches the solution's results");
}

}  // namespace ks
