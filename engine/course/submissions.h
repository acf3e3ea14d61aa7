// Reads what a class has handed in: folders, ZIPs, and the exports of Canvas and Moodle. Nothing is unpacked
// to disk.
#pragma once

#include <memory>
#include <span>

#include "course/course.h"

namespace ks {

struct SubmittedFile {
  fs::path name;     // as the student named it, from their own folder
  std::string path;  // where the teacher finds it
  std::shared_ptr<const std::string> unzipped;

  std::string read(std::uint64_t limit = kSceneFileLimit) const {
    return unzipped ? *unzipped : readFile(path, limit);
  }
};

struct Student {
  std::string name;  // a folder's, or its whole path where two have the same
  std::string id;    // the platform's, in an export
  std::string folder;
  std::vector<SubmittedFile> files;
  std::vector<Diagnostic> problems;  // such as a ZIP of theirs that is refused
};

struct Submissions {
  std::vector<Student> students;
  std::vector<Diagnostic> warnings;
};

// Each path is an export, or else one student's work. A ZIP among them that is unfit is an InputError.
Submissions readSubmissions(const std::vector<std::string>& paths, std::span<const Lesson> lessons);

}  // namespace ks
