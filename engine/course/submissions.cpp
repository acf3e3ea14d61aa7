#include "course/submissions.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"
#include "course/course.h"
#include "formats/zip_archive.h"

namespace ks {
namespace {

constexpr int kDeepestFolder = 6;
constexpr std::uint64_t kMostBytesOfOneStudent = 32 << 20;

using SubmittedFiles = std::vector<SubmittedFile>;

// What a platform writes before a student's own name for a file.
struct Owner {
  std::string name;
  std::string id;
  fs::path original;
};

bool isDigits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// NAME_ID_assignsubmission_file_, which is a folder or the start of a file's name.
std::optional<Owner> moodleOwner(const fs::path& file) {
  constexpr std::string_view kMark = "_assignsubmission_";
  const std::string path = portablePath(file);
  const std::size_t mark = path.find(kMark);
  if (mark == std::string::npos) return std::nullopt;
  const std::size_t start = path.rfind('/', mark) + 1;
  const std::string who = path.substr(start, mark - start);
  const std::size_t cut = who.rfind('_');
  const std::size_t rest = path.find_first_not_of("_/", path.find_first_of("_/", mark + kMark.size()));
  if (cut == std::string::npos || !isDigits(who.substr(cut + 1)) || rest == std::string::npos)
    return std::nullopt;
  return Owner{who.substr(0, cut), who.substr(cut + 1), path.substr(rest)};
}

// NAME[_LATE]_USERID_FILEID_original
std::optional<Owner> canvasOwner(const fs::path& file) {
  const std::string name = file.filename().string();
  const std::vector<std::string_view> parts = split(name, '_');
  for (std::size_t id = 1; id + 2 < parts.size(); ++id) {
    if (!isDigits(parts[id]) || !isDigits(parts[id + 1])) continue;
    const std::size_t nameEnd = id > 1 && parts[id - 1] == "LATE" ? id - 1 : id;
    return Owner{name.substr(0, parts[nameEnd].data() - name.data() - 1), std::string(parts[id]),
                 parts[id + 2].data()};
  }
  return std::nullopt;
}

std::optional<Owner> ownerOf(const fs::path& file) {
  const std::optional<Owner> owner = moodleOwner(file);
  return owner ? owner : canvasOwner(file);
}

// A student's own photo_2024_01_a.png does not make their folder one.
bool isExport(const SubmittedFiles& files) {
  const auto isCode = [](const fs::path& name) {
    return std::ranges::any_of(std::array{".cl", ".c", ".txt", ".zip"},
                               [&](const char* ending) { return hasSuffix(name, ending); });
  };
  std::ptrdiff_t lead = 0;
  for (const SubmittedFile& file : files) {
    if (moodleOwner(file.name)) return true;
    if (isCode(file.name)) lead += canvasOwner(file.name) ? 2 : -1;
  }
  return lead > 0;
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
        *realPath(entry->path()).lexically_relative(realPath(folder)).begin() == "..")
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
  void add(const std::string& path) {
    std::error_code ignored;
    const std::string name = folderName(path);
    if (fs::is_directory(path, ignored)) {
      SubmittedFiles files = filesInFolder(fullPath(path));
      if (moodleOwner(fs::path(name) / "file")) {  // as `export/*` gives them
        for (SubmittedFile& file : files) file.name = name / file.name;
      }
      return isExport(files) ? addExport(files) : addStudent(name, path, files);
    }
    if (!isFile(path))
      reject({path},
             "there is no such folder or ZIP; --grade takes an export, or one folder of answers for each "
             "student");
    const SubmittedFile file{name, fullPath(path)};
    if (isExport({file}) && !hasSuffix(path, ".zip")) return addExport({file});
    if (hasSuffix(path, ".zip")) return addZip(file);
    warn(path, "this is a file, not a student's folder, so it is left out");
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
      const std::optional<Owner> owner = ownerOf(file.name);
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

  // It holds an export, a folder for each student, or one student's work.
  void addZip(const SubmittedFile& zip) {
    SubmittedFiles files = filesInZip(zip, kMostBytesUnzipped);
    if (isExport(files)) return addExport(files);
    if (isExport({zip})) return addExport({zip});
    files = unwrapped(std::move(files));
    std::map<std::string, SubmittedFiles> folders;
    bool hasCodeAtTop = false;
    for (const SubmittedFile& file : files) {
      const fs::path top = *file.name.begin();
      if (file.name.has_parent_path())
        folders[top.string()].push_back({file.name.lexically_relative(top), file.path, file.unzipped});
      else
        hasCodeAtTop |= hasSuffix(top, ".cl") || hasSuffix(top, ".c");
    }
    if (hasCodeAtTop || folders.empty()) return addStudent(zip.name.stem().string(), zip.path, files);
    for (const auto& [name, own] : folders) addStudent(name, zip.path + "/" + name, own);
  }

  // A student's own ZIP that is unfit costs nobody else their mark.
  void unpackUploads(Student& student) {
    for (const SubmittedFile& upload : SubmittedFiles(student.files)) {
      if (!hasSuffix(upload.name, ".zip")) continue;
      try {
        for (SubmittedFile& file : filesInZip(upload, kMostBytesOfOneStudent)) {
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

  Submissions found_;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;  // by name and id
  std::map<std::size_t, std::string> givenAs_;
  std::uint64_t room_ = kMostBytesUnzipped;
};

}  // namespace

Submissions readSubmissions(const std::vector<std::string>& paths) {
  Register students;
  for (const std::string& path : paths) students.add(path);
  return students.finish();
}

}  // namespace ks
