#include "batch/output_guard.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "platform/files.h"
#include "scene/scene.h"

namespace ks {
namespace {

// How to know an earlier output of a kind: by its name's ending, or by a mark near its start.
struct OutputTraits {
  std::string_view name;
  std::string_view endings;
  std::string_view mark;
  std::string_view othersOpenWith;  // other documents have the same ending
};

// In the order of OutputKind. Marks end in .csv, but so do files of bodies.
constexpr auto kOutputTraits =
    std::to_array<OutputTraits>({{"a PNG picture", ".png", "\x89PNG"},
                                 {"an MP4 video", ".mp4", "ftyp"},
                                 {"a NumPy array", ".npy", "\x93NUMPY"},
                                 {"a snapshot", ".npz", "kernelscope.version", "P"},
                                 {"a location", ".kfr .f3.toml", ""},
                                 {"a trace", ".json", "\"traceEvents\"", "{["},
                                 {"a JUnit report", ".xml", "<testsuite", "<"},
                                 {"an HTML page", ".html .htm", "<!DOCTYPE html"},
                                 {"a table of marks", "", ",passed,total,"},
                                 {"a page of ours", "", "class=\"kernelscope\""},
                                 {"a JPEG picture", ".jpg .jpeg", "JFIF"},
                                 {"a GIF", ".gif", "GIF8"},
                                 {"a WebM video", ".webm", "webm"},
                                 {"a packed scene", ".ksz", ""}});

bool isOfKind(const fs::path& file, const OutputTraits& traits) {
  const auto endsIn = [&](std::string_view ending) { return !ending.empty() && hasSuffix(file, ending); };
  const bool hasEnding = std::ranges::any_of(split(traits.endings, ' '), endsIn);
  if (hasEnding && traits.othersOpenWith.empty()) return true;  // unread: there may be thousands of frames
  constexpr std::size_t kNearStart = 100;
  const std::string start = readFileStart(file).substr(0, kNearStart);
  if (start.empty() || (!traits.mark.empty() && start.find(traits.mark) != std::string::npos)) return true;
  return hasEnding && start.find_first_of(traits.othersOpenWith) == std::string::npos;
}

// With every link followed, even one to a file that another output has yet to make.
fs::path destinationOf(const fs::path& output) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path path = absolutePath(output);
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links)
    path = path.parent_path() / fs::read_symlink(path, error);
  return realPath(path);
}

void refuseAnyOf(const std::vector<fs::path>& inputs, const fs::path& output, const std::string& option) {
  for (const fs::path& input : inputs) {
    if (std::error_code missing; fs::equivalent(input, output, missing)) {
      reject({output.string()}, "{} would replace the input '{}'; give the output a name of its own", option,
             input.string());
    }
  }
}

}  // namespace

void OutputGuard::reads(const fs::path& input) {
  inputs_.push_back(input);
}

void OutputGuard::reads(const RunPlan& plan) {
  const Controls& controls = plan.controls;
  for (const SourceFile& file : controls.scene->files()) {
    if (!file.embedded) reads(file.path);
  }
  for (const ParamSpec& param : controls.scene->spec.params) {
    if (param.type != ParamType::File) continue;
    reads(controls.settings.contains(param.name) ? controls.settings.at(param.name) : param.initial.text);
  }
  if (plan.resumes) inputs_.push_back(resumed_ = plan.resumes->path);
  for (const BufferFile& load : plan.loads) (load.isFromPreset ? inputs_ : loads_).push_back(load.path);
}

void OutputGuard::writes(const fs::path& output, OutputKind kind, const std::string& option) {
  if (output.empty()) return;
  const Location where{output.string()};
  const fs::path destination = destinationOf(output);
  if (std::error_code missing; kind != OutputKind::Snapshot || !fs::equivalent(resumed_, output, missing))
    refuseAnyOf(inputs_, output, option);
  if (kind != OutputKind::Array) refuseAnyOf(loads_, output, option);
  // As from `--junit *.cl`, where the name was forgotten.
  if (hasSuffix(destination, ".cl") || hasSuffix(destination, ".h"))
    reject(where, "this is the name of source code, which no output may replace; give {} a name of its own",
           option);
  const fs::path name = kIsWindows ? lowercase(destination.string()) : destination.string();
  if (const auto [earlier, isNew] = optionFor_.try_emplace(name, option); !isNew) {
    reject(where, "{} would replace what {} writes; give each output a name of its own", option,
           earlier->second);
  }
  const OutputTraits& traits = kOutputTraits.at(static_cast<std::size_t>(kind));
  if (!isOfKind(destination, traits)) {
    reject(where, "{} would replace this file, which is not {}; choose another name, or delete it first",
           option, traits.name);
  }
  requireWritable(output);
}

void OutputGuard::replaces(const fs::path& file, const std::string& option) const {
  refuseAnyOf(inputs_, file, option);
}

void OutputGuard::writes(const RunPlan& plan) {
  for (const BufferFile& dump : plan.dumps) writes(dump.path, OutputKind::Array, "--dump " + dump.buffer);
  writes(plan.saveState, OutputKind::Snapshot, "--save-state");
  writes(plan.screenshot, OutputKind::Picture, "--screenshot");
  writes(plan.trace, OutputKind::Trace, "--trace");
}

std::vector<fs::path> OutputGuard::destinations() const {
  std::vector<fs::path> paths;
  paths.reserve(optionFor_.size());
  for (const auto& entry : optionFor_) paths.push_back(entry.first);
  return paths;
}

void guardOutputs(const std::vector<std::string>& inputs, const std::vector<RunPlan>& plans,
                  const fs::path& junit) {
  OutputGuard guard;
  for (const std::string& input : inputs) guard.reads(input);
  for (const RunPlan& plan : plans) guard.reads(plan);
  for (const RunPlan& plan : plans) guard.writes(plan);
  guard.writes(junit, OutputKind::Junit, "--junit");
}

}  // namespace ks
