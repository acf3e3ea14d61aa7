// The command line as it was typed, and what it means for a run.
#pragma once

#include <kernelscope/check.h>
#include <kernelscope/preset.h>

#include <optional>
#include <string>
#include <vector>

#include "course/window_request.h"

namespace ks {

struct LearnOptions {
  std::string course;
  std::string answers;
  bool list = false;
  bool text = false;
  bool check = false;
  bool watch = false;
  bool hint = false;
  bool solution = false;
  std::vector<std::string> students;
  std::string csv;
  std::string feedback;
  std::string scheme;
  std::string handOut;
};

struct ExplainOptions {
  std::optional<int> lanes;
  std::string step;
  std::string item;
};

// How long a driver may take to answer, unless --timeout says.
inline constexpr double kLongestCallSeconds = 20;

// An option that was not given is empty.
struct Options {
  std::vector<std::string> inputs;
  std::string device;
  std::vector<std::string> settings;
  std::string size;
  std::optional<int> samples;
  std::optional<std::uint32_t> seed;
  std::string mouse;
  std::string hover;
  std::optional<double> dt;
  bool trusts = false;
  std::optional<double> targetFps;
  std::string frames;
  std::optional<int> length;
  std::vector<std::string> loads;
  std::vector<std::string> dumps;
  std::string transport;
  std::string renderer;
  std::string saveState;
  std::string screenshot;
  std::string trace;
  bool json = false;

  std::string output;           // render
  std::optional<int> tileRows;  // render
  bool zoomVideo = false;       // render
  std::string from;             // new
  bool asHtml = false;          // devices
  bool measure = false;         // devices
  bool window = false;          // bench

  // check
  bool sanitize = false;
  bool interop = false;
  std::string record;
  std::string against;
  std::optional<double> tolerance;
  std::optional<double> outliers;
  std::string junit;
  std::string html;
  std::optional<int> jobs;

  bool fullScreen = false;
  bool tour = false;
  std::optional<double> tourSeconds;
  bool noPanel = false;
  bool profiler = false;
  std::optional<double> timeout;

  LearnOptions learn;
  ExplainOptions explain;
  WindowSystem windows;
};

// As openInput, but with --trust a packed scene may hold code.
Preset openGivenInput(const Options& options, const std::string& input);

// What the options say wins over what the preset says. Prints the preset's warnings.
// A file that has changed since the preset's picture was drawn is refused, unless there are `warnings` to add
// it to: the window opens the scene as it is now.
RunPlan makePlan(const Options& options, const Preset& preset, std::vector<Diagnostic>* warnings = nullptr);

// --device, or else KS_DEVICE.
std::string deviceChoice(const Options& options);
Size sizeOption(const std::string& text);

// --timeout, or else `usual`, which suits a small picture and grows with --size: a plain reference is slow.
double timeoutForSize(const Options& options, double usual);
CheckOptions checkOptionsOf(const Options& options);
std::vector<BufferFile> loadsOption(const Options& options);
// NAME=VALUE, cut in two. `usage` is what to say was expected.
std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view usage);

// A number given to an option such as "--frames".
std::int64_t wholeOption(const std::string& name, const std::string& text, double low, double high);
double numberOption(const std::string& name, const std::string& text, double low, double high);

}  // namespace ks
