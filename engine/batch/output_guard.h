// Refuses, before any work is done, an output that would destroy something: one of the command's inputs,
// another of its outputs, or a file of another kind. Links and other names for a file are seen through.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "batch/run_plan.h"

namespace ks {

enum class OutputKind {
  Picture,
  Video,
  Array,
  Snapshot,
  Location,
  Trace,
  Junit,
  Page,
  Marks,
  Feedback,
  Jpeg,
  Gif,
  WebM,
  PackedScene
};

class OutputGuard {
 public:
  // All the inputs come first. A name that is no file, such as a built-in scene's, protects nothing.
  void reads(const fs::path& input);
  void reads(const RunPlan& plan);

  // An empty path is no output. `option` is for messages.
  void writes(const fs::path& output, OutputKind kind, const std::string& option);
  // For a file whose name and kind the command chooses itself.
  void replaces(const fs::path& file, const std::string& option) const;
  // The dumps, the snapshot, the screenshot and the trace.
  void writes(const RunPlan& plan);

  // Where the outputs so far will land.
  std::vector<fs::path> destinations() const;

 private:
  std::vector<fs::path> inputs_;
  std::vector<fs::path> loads_;  // those of --load, which a dump may replace, to carry a run on
  fs::path resumed_;             // likewise, for --save-state
  std::map<fs::path, std::string> optionFor_;
};

// For a command whose only outputs are those of its plans, and a report.
void guardOutputs(const std::vector<std::string>& inputs, const std::vector<RunPlan>& plans,
                  const fs::path& junit = {});

}  // namespace ks
