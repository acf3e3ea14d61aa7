#include "course/upload_names.h"

#include <algorithm>

#include "base/text.h"

namespace ks {
namespace {

constexpr const char* kDigitCharacters = "0123456789";

// In lower case, with one kind of dash.
std::string evenedOut(std::string_view name) {
  std::string even = lowercase(name);
  std::ranges::replace_if(
      even, [](char c) { return c == '_' || c == ' '; }, '-');
  return even;
}

// Takes off one of the things that a browser, an editor or a platform adds: ".txt", " (1)", "-1", " - Copy".
bool shortenOnce(std::string& name) {
  const std::size_t before = name.size();
  const std::size_t number =
      name.find_last_not_of(kDigitCharacters, name.size() - (name.ends_with(')') ? 2 : 1));
  if (number != std::string::npos && number + 1 < name.size() &&
      name[number] == (name.ends_with(')') ? '(' : '-'))
    name.resize(number);
  for (const std::string_view ending : {".txt", ".cl", ".c", ".h", "-copy"}) {
    if (name.size() == before && name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  name.resize(name.find_last_not_of('-') + 1);
  return name.size() < before;
}

// The name as it stands, then ever shorter.
std::vector<std::string> readingsOf(const fs::path& file) {
  std::vector<std::string> readings{evenedOut(file.filename().string())};
  for (std::string name = readings[0]; shortenOnce(name);) readings.push_back(name);
  return readings;
}

std::optional<std::int64_t> leadingNumber(const std::string& name) {
  return parseInteger(name.substr(0, name.find_first_not_of(kDigitCharacters)));
}

struct Match {
  std::size_t lesson = 0;
  bool isByNumberAlone = false;
};

std::optional<Match> matchOf(std::span<const Lesson> lessons, const fs::path& file) {
  const std::vector<std::string> readings = readingsOf(file);
  std::vector<std::size_t> ofItsKind;
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    const std::string ending = lowercase(fs::path(lessons[i].fileName).extension().string());
    const auto hasEnding = [&](const std::string& name) { return name.ends_with(ending); };
    if (std::ranges::any_of(readings, hasEnding) || hasSuffix(file, ".txt")) ofItsKind.push_back(i);
  }
  for (const std::string& reading : readings) {
    for (const std::size_t i : ofItsKind) {
      if (reading == evenedOut(lessons[i].name())) return Match{i};
    }
  }
  // Such as ada-01-rings.cl, 01-ring.cl and 01.cl, if only one lesson fits. Notes may be called so too.
  if (hasSuffix(file, ".txt") && readings[0].find(".c") == std::string::npos) return std::nullopt;
  std::erase_if(ofItsKind, [&](std::size_t i) {
    const std::string name = evenedOut(lessons[i].name());
    return readings[0].find(name) == std::string::npos &&
           !(leadingNumber(name) && leadingNumber(name) == leadingNumber(readings[0]));
  });
  if (ofItsKind.size() != 1) return std::nullopt;
  return Match{ofItsKind[0], readings[0].find(evenedOut(lessons[ofItsKind[0]].name())) == std::string::npos};
}

}  // namespace

std::vector<std::vector<const SubmittedFile*>> findAnswers(std::span<const Lesson> lessons,
                                                           const Student& student) {
  // What lies at the top of a folder wins over backups further down, and a name over a number.
  using Rank = std::pair<bool, std::ptrdiff_t>;
  std::vector<Rank> best(lessons.size(), {true, PTRDIFF_MAX});
  std::vector<std::vector<const SubmittedFile*>> answers(lessons.size());
  for (const SubmittedFile& file : student.files) {
    const std::optional<Match> match = matchOf(lessons, file.name);
    if (!match) continue;
    const bool isUploadedZip = hasSuffix(*file.name.begin(), ".zip") && !student.id.empty();
    const Rank rank{match->isByNumberAlone,
                    std::distance(file.name.begin(), file.name.end()) - (isUploadedZip ? 1 : 0)};
    if (rank < best[match->lesson]) answers[match->lesson].clear();
    best[match->lesson] = std::min(best[match->lesson], rank);
    if (rank == best[match->lesson]) answers[match->lesson].push_back(&file);
  }
  return answers;
}

std::vector<const SubmittedFile*> findUploadedInclude(const Student& student, const SubmittedFile& answer,
                                                      const fs::path& name) {
  const fs::path wanted = (answer.name.parent_path() / name).lexically_normal();
  const std::string stem = evenedOut(name.stem().string());
  std::vector<const SubmittedFile*> near;
  for (const SubmittedFile& file : student.files) {
    // In an export, my-1.h is a later my.h.
    if (file.name == wanted && (student.id.empty() || !hasSuffix(name, ".h"))) return {&file};
    if (file.name.parent_path() == wanted.parent_path() && hasSuffix(name, ".h") &&
        file.name.filename().string().find(".h") != std::string::npos &&
        std::ranges::count(readingsOf(file.name), stem) > 0)
      near.push_back(&file);
  }
  return near;
}

}  // namespace ks
