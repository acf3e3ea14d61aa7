#include "check/baseline.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "inputs/npy.h"

namespace ks {
namespace {

constexpr int kBaselineVersion = 1;
constexpr const char* kManifestName = "baseline.json";

fs::path baselineFile(const fs::path& home, const Snapshot& snapshot, std::string_view ending) {
  return home / fmt::format("{}-{}{}", snapshot.run + 1, snapshot.buffer, ending);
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

std::optional<Finding> differenceFrom(const fs::path& file, const Snapshot& snapshot) {
  try {
    const HostArray expected = readNpyAs(file, snapshot.contents.type, snapshot.contents.shape);
    return findDifference(Finding::Kind::Baseline, snapshot, expected, "the baseline");
  } catch (const InputError& error) {
    return Finding{Finding::Kind::Baseline, error.diagnostics().front()};
  }
}

// Returns what to tell the user.
std::string saveDifference(const fs::path& picture, const Evidence& evidence) {
  try {
    writePng(picture, evidence.sideBySide());
    return fmt::format("Expected, actual and their difference are drawn in {}", picture.string());
  } catch (const InputError&) {
    return "The baseline's folder cannot take a picture of the difference; --html shows it";
  }
}

void compareSnapshot(const fs::path& home, const std::vector<std::string>& recorded, const Snapshot& snapshot,
                     Examination& examination) {
  auto finding = differenceFrom(baselineFile(home, snapshot, ".npy"), snapshot);
  if (!finding) return;
  const SmallRun& run = examination.runs[snapshot.run];
  std::string& message = (*finding = run.stamp(*finding)).diagnostic.message;
  if (snapshot.run < recorded.size() && recorded[snapshot.run] != run.description)
    message += fmt::format(". It was recorded with {}", recorded[snapshot.run]);
  if (finding->evidence)
    message += ". " + saveDifference(baselineFile(home, snapshot, "-difference.png"), *finding->evidence);
  examination.verdict.findings.push_back(std::move(*finding));
}

}  // namespace

void recordBaseline(const fs::path& folder, Examination& examination) {
  Verdict& verdict = examination.verdict;
  const fs::path home = ensureFolder(folder / verdict.scene);
  // The manifest goes first and comes back last, so that a baseline that is half old is no baseline.
  requireWritable(home / kManifestName);
  fs::remove(home / kManifestName);
  for (const Snapshot& snapshot : examination.snapshots) {
    writeNpy(baselineFile(home, snapshot, ".npy"), snapshot.contents);
    fs::remove(baselineFile(home, snapshot, "-difference.png"));
  }
  if (verdict.picture) writePng(home / "picture.png", *verdict.picture);
  nlohmann::ordered_json manifest{{"version", kBaselineVersion}, {"device", verdict.device}};
  for (const SmallRun& run : examination.runs) manifest["runs"].push_back(run.description);
  writeFile(home / kManifestName,
            manifest.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  verdict.verified.push_back("recorded in " + home.string());
}

void compareWithBaseline(const fs::path& folder, Examination& examination) {
  Verdict& verdict = examination.verdict;
  const fs::path home = folder / verdict.scene;
  try {
    if (!isFile(home / kManifestName))
      reject({home.string()}, "there is no baseline for '{}'; make one with --record", verdict.scene);
    const std::vector<std::string> recorded = readManifest(home / kManifestName);
    for (const Snapshot& snapshot : examination.snapshots)
      compareSnapshot(home, recorded, snapshot, examination);
  } catch (const InputError& error) {
    verdict.findings.push_back({Finding::Kind::Baseline, error.diagnostics().front()});
  }
  if (verdict.findings.empty()) verdict.verified.emplace_back("matches its baseline");
}

}  // namespace ks
