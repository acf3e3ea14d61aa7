#include "course/submissions.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"
#include "course/export_names.h"
#include "formats/zip_archive.h"

namespace ks {
namespace {

constexpr int kDeepestFolder = 6;
constexpr std::uint64_t kMostBytesOfOneStudent = 32 << 20;

using SubmittedFiles = std::vector<SubmittedFile>;

bool mayHoldCode(const SubmittedFile& file) {
  return std::ranges::any_of(std::array{".cl", ".c", ".txt", ".zip"},
                             [&](const char* ending) { return hasSuffix(file.name, ending); });
}

// What systems and editors leave behind.
bool isLitter(const fs::path& name) {
  return std::any_of(name.begin(), name.end(), [](const fs::path& part) {
    return (part.string().starts_with('.') && part != ".") || part == "__MACOSX";
  });
}

SubmittedFiles filesInZip(const SubmittedFile& zip, std::uint64_t limit) {
  SubmittedFiles files;
  for (ZippedFile& file : unzip(zip.read(limit), zip.path, limit)) {
    const std::string name = printable(file.name);
    if (name.empty() || isLitter(name)) continue;
    files.push_back({normalPath(name), zip.path + "/" + name,
                     std::make_shared<const std::string>(std::move(file.bytes))});
  }
  return files;
}

SubmittedFiles filesInFolder(const fs::path& folder) {
  SubmittedFiles files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const fs::path name = entry->path().lexically_relative(folder);
    if (isLitter(name) || entry.depth() >= kDeepestFolder) entry.disable_recursion_pending();
    // A link could lead to another student's work, or to the solutions.
    if (isLitter(name) || !isFile(entry->path()) ||
        leadsOutside(realPath(entry->path()).lexically_relative(realPath(folder))))
      continue;
    files.push_back({name, entry->path().string()});
    if (files.size() > kMostFilesUnzipped)
      reject({folder.string()}, "the folder holds more files than the limit of {}", kMostFilesUnzipped);
  }
  if (error) reject({folder.string()}, "cannot read the folder: {}", error.message());
  std::ranges::sort(files, {}, &SubmittedFile::path);
  return files;
}

// Without the folders that hold all of a ZIP.
SubmittedFiles unwrapped(SubmittedFiles files) {
  const auto isInFirstFolder = [&](const SubmittedFile& file) {
    return file.name.has_parent_path() && *file.name.begin() == *files[0].name.begin();
  };
  while (!files.empty() && std::ranges::all_of(files, isInFirstFolder)) {
    for (SubmittedFile& file : files) file.name = file.name.lexically_relative(*file.name.begin());
  }
  return files;
}

class Register {
 public:
  // One path that `standsAlone` may hold a folder for each student. Among several, each is a student.
  Register(std::span<const Lesson> lessons, bool standsAlone)
      : lessons_(lessons), standsAlone_(standsAlone) {}

  void add(const std::string& path) {
    const std::string name = folderName(path);
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
      SubmittedFiles files = filesInFolder(fullPath(path));
      if (ownerOf(fs::path(name) / "file", lessons_)) {  // one of Moodle's, as `export/*` gives them
        for (SubmittedFile& file : files) file.name = name / file.name;
      }
      return addFiles(name, path, files);
    }
    if (!isFile(path))
      reject({path},
             "there is no such folder or ZIP; --grade takes an export, or one folder of answers for each "
             "student");
    const SubmittedFile file{name, fullPath(path)};
    if (ownerOf(name, lessons_) && !(standsAlone_ && hasSuffix(path, ".zip"))) return addExport({file});
    if (!hasSuffix(path, ".zip"))
      return warn(path, "this is a file, not a student's folder, so it is left out");
    const SubmittedFiles files = filesInZip(file, kMostBytesUnzipped);
    addFiles(file.name.stem().string(), path, isExport(files) ? files : unwrapped(files));
  }

  Submissions finish() {
    std::map<std::string, int> namesakes;
    for (const Student& student : found_.students) namesakes[student.name] += student.id.empty() ? 1 : 0;
    for (std::size_t i = 0; i < found_.students.size(); ++i) {
      Student& student = found_.students[i];
      if (student.id.empty() && namesakes[student.name] > 1) student.name = givenAs_.at(i);
      unpackUploads(student);
    }
    return std::move(found_);
  }

 private:
  void warn(const std::string& path, const char* message) {
    found_.warnings.push_back({{path}, message, Severity::Warning});
  }

  void addStudent(const std::string& name, const std::string& path, const SubmittedFiles& files) {
    givenAs_[found_.students.size()] = path;
    found_.students.push_back({name, "", fullPath(path), files});
  }

  void addExport(const SubmittedFiles& files) {
    for (SubmittedFile file : files) {
      const std::optional<Owner> owner = ownerOf(file.name, lessons_);
      if (!owner) {
        warn(file.path, "this file's name does not say whose it is, so it is left out");
        continue;
      }
      const auto [place, isNew] = places_.try_emplace({owner->name, owner->id}, found_.students.size());
      if (isNew)
        found_.students.push_back({owner->name, owner->id, fs::path(file.path).parent_path().string()});
      file.name = owner->original;
      found_.students[place->second].files.push_back(std::move(file));
    }
  }

  // A student's own photo_2024_01_a.png does not make their folder one.
  bool isExport(const SubmittedFiles& files) const {
    std::ptrdiff_t lead = 0;
    for (const SubmittedFile& file : files) {
      if (mayHoldCode(file)) lead += ownerOf(file.name, lessons_) ? 2 : -1;
    }
    const auto hasOwner = [&](const SubmittedFile& file) { return ownerOf(file.name, lessons_).has_value(); };
    return lead > 0 || (files.size() > 1 && std::ranges::all_of(files, hasOwner));
  }

  // They are an export, a folder or a ZIP for each student, or one student's work.
  void addFiles(const std::string& name, const std::string& path, const SubmittedFiles& files) {
    if (isExport(files)) return addExport(files);
    std::map<std::string, SubmittedFiles> parts;
    bool hasCodeAtTop = false;
    for (const SubmittedFile& file : files) {
      const fs::path top = *file.name.begin();
      if (file.name.has_parent_path())
        parts[top.string()].push_back({file.name.lexically_relative(top), file.path, file.unzipped});
      else if (hasSuffix(top, ".zip"))
        parts[top.stem().string()].push_back(file);
      else
        hasCodeAtTop |= hasSuffix(top, ".cl") || hasSuffix(top, ".c");
    }
    const auto withCode = std::ranges::count_if(
        parts, [](const auto& part) { return std::ranges::any_of(part.second, mayHoldCode); });
    if (!standsAlone_ || hasCodeAtTop || withCode < 2) return addStudent(name, path, files);
    for (const auto& [student, own] : parts) addStudent(student, (fs::path(path) / student).string(), own);
  }

  // A student's own ZIP that is unfit costs nobody else their mark.
  void unpackUploads(Student& student) {
    for (const SubmittedFile& upload : SubmittedFiles(student.files)) {
      if (!hasSuffix(upload.name, ".zip")) continue;
      try {
        for (SubmittedFile& file : unwrapped(filesInZip(upload, kMostBytesOfOneStudent))) {
          if (file.unzipped->size() > room_)
            reject({upload.path}, "the students' ZIPs together unpack to more than the limit of {}",
                   formatBytes(kMostBytesUnzipped));
          room_ -= file.unzipped->size();
          file.name = upload.name / file.name;
          student.files.push_back(std::move(file));
        }
      } catch (const InputError& error) {
        student.problems.push_back(error.diagnostics().front());
      }
    }
  }

  std::span<const Lesson> lessons_;
  bool standsAlone_;
  Submissions found_;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;  // by name and id
  std::map<std::size_t, std::string> givenAs_;
  std::uint64_t room_ = kMostBytesUnzipped;
};

}  // namespace

Submissions readSubmissions(const std::vector<std::string>& paths, std::span<const Lesson> lessons) {
  Register students(lessons, paths.size() == 1);
  for (const std::string& path : paths) students.add(path);
  return students.finish();
}

}  // namespace ks
