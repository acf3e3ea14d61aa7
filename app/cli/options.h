// The command line as it was typed, and what it means for a run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inputs/preset.h"
#include "runtime/window_request.h"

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
};

// An option that was not given is empty.
struct Options {
  std::vector<std::string> inputs;
  std::string device;
  std::vector<std::string> settings;
  std::string size;
  std::string samples;
  std::string seed;
  std::string mouse;
  std::string hover;
  std::string dt;
  std::string frames;
  std::string length;
  std::vector<std::string> loads;
  std::vector<std::string> dumps;
  std::string transport;
  std::string renderer;
  std::string screenshot;
  std::string trace;
  bool json = false;

  std::string output;      // render
  std::string tileRows;    // render
  bool zoomVideo = false;  // render
  std::string from;        // new
  bool asHtml = false;     // devices
  bool measure = false;    // devices
  bool window = false;     // bench

  // check
  bool sanitize = false;
  bool interop = false;
  std::string record;
  std::string against;
  std::string tolerance;
  std::string outliers;
  std::string junit;
  std::string html;
  std::string jobs;

  bool fullScreen = false;
  bool tour = false;
  std::string tourSeconds;
  bool noPanel = false;
  bool profiler = false;
  std::string timeout;

  LearnOptions learn;
  WindowSystem windows;
};

// What the options say wins over what the preset says. Prints the preset's warnings.
RunPlan makePlan(const Options& options, const Preset& preset, std::vector<Diagnostic>* warnings = nullptr);

// --device, or else KS_DEVICE.
std::string deviceChoice(const Options& options);
Size sizeOption(const std::string& text);
// --timeout in seconds, or else `usual`.
double timeoutOption(const Options& options, double usual);
// NAME=VALUE, cut in two. `usage` is what to say was expected.
std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view usage);

// A number given to an option such as "--samples".
std::int64_t wholeOption(const std::string& name, const std::string& text, double low, double high);
double numberOption(const std::string& name, const std::string& text, double low, double high);

}  // namespace ks
