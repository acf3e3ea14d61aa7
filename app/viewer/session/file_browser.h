// Choosing a file or a folder. Whatever cannot be done is a `problem`, and the browser stays open.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "platform/paths.h"

namespace ks {

class FileBrowser {
 public:
  enum class Purpose { Open, Save, Folder };
  struct Request {
    Purpose purpose = Purpose::Open;
    std::string title;
    fs::path start;                    // a folder, or a file in one
    std::vector<std::string> endings;  // of the files to show; with none, all. Saving adds the first
    std::function<void(const fs::path&)> onChosen;
  };
  struct Entry {
    std::string name;
    bool isFolder = false;
  };

  explicit FileBrowser(Request request);

  const Request& request() const { return request_; }
  const fs::path& folder() const { return folder_; }
  // Folders first. Hidden ones are left out.
  const std::vector<Entry>& entries() const { return entries_; }
  void enter(const fs::path& folder);
  // Where people keep things, by name.
  const std::vector<std::pair<std::string, fs::path>>& places() const { return places_; }
  // Sets `name`, and counts how often that was done.
  void pick(const std::string& entry) {
    name = entry;
    ++picks_;
  }
  int picks() const { return picks_; }
  void showAllFiles(bool all);
  bool showsAllFiles() const { return showsAll_; }

  // What `name` stands for. It may be a whole path, or start with ~.
  fs::path target() const;
  // Whether the last try stopped at a file that the next would replace.
  bool asksToReplace() const { return !toReplace_.empty() && toReplace_ == target(); }
  // Enters a folder, or gives the choice.
  std::optional<fs::path> choose();

  std::string name;
  std::string problem;

 private:
  Request request_;
  fs::path folder_;
  std::vector<Entry> entries_;
  std::vector<std::pair<std::string, fs::path>> places_;
  int picks_ = 0;
  bool showsAll_ = false;
  fs::path toReplace_;
};

// The current folder, or our own if that cannot be written.
fs::path usualOutputFolder();

}  // namespace ks
