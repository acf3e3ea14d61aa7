#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <climits>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/describe.h"
#include "cli/learn.h"
#include "cli/output.h"
#include "cli/worker_command.h"
#include "platform/atomic_file.h"
#include "platform/signals.h"
#include "platform/terminal.h"

namespace ks {
namespace {

using Command = int (*)(const Options&);

constexpr Range kSeconds{0.1, 86400};
constexpr Range kCount{1, INT_MAX};

void addValue(CLI::App& app, const char* flag, std::string& value, const char* placeholder,
              const char* help) {
  app.add_option(flag, value, help)->type_name(placeholder)->take_last();
}

// Read as a scene's numbers are, with the same messages. CLI11 would take 010 for 8.
template <typename T>
void addNumber(CLI::App& app, const char* flag, std::optional<T>& value, Range range, const char* placeholder,
               const char* help) {
  const auto take = [flag, range, &value](const std::string& text) {
    if constexpr (std::is_integral_v<T>)
      value = wholeOption(flag, text, range.low, range.high);
    else
      value = numberOption(flag, text, range.low, range.high);
  };
  app.add_option_function<std::string>(flag, take, help)->type_name(placeholder)->take_last();
}

void addRepeated(CLI::App& app, const char* flag, std::vector<std::string>& values, const char* placeholder,
                 const char* help) {
  app.add_option(flag, values, help)->type_name(placeholder)->allow_extra_args(false);
}

void addJsonFlag(CLI::App& app, Options& options) {
  app.add_flag("--json", options.json, "Print one JSON object");
}

void addRunOptions(CLI::App& app, Options& options) {
  addValue(app, "--device", options.device, "D", "An index, cpu, gpu, or part of a name; also KS_DEVICE");
  addRepeated(app, "--set", options.settings, "NAME=VALUE",
              "A parameter, or view.center, view.height, ...; A..B sweeps it");
  addValue(app, "--size", options.size, "WxH", "The picture's size (default 1280x720)");
  addNumber(app, "--samples", options.samples, {1, kMostSamples}, "N",
            "Samples a pixel; 1 takes pixel centres");
  addNumber(app, "--seed", options.seed, {0, UINT32_MAX}, "N", "The seed of the scene's random numbers");
  addValue(app, "--mouse", options.mouse, "X,Y", "Hold the pointer down at a pixel");
  addValue(app, "--hover", options.hover, "X,Y", "Rest the pointer on a pixel, with no button down");
  addNumber(app, "--dt", options.dt, {0, 3600}, "S",
            "The seconds that each counted frame lasts (default 1/60)");
  const auto takeRate = [&options](const std::string& text) {
    options.dt = 1 / numberOption("--fps", text, 1, 240);
  };
  app.add_option_function<std::string>("--fps", takeRate, "Counted frames a second; the same as --dt 1/N")
      ->type_name("N")
      ->take_last()
      ->excludes("--dt");
  app.add_flag("--trust", options.trusts, "Run the code in a .ksz file without asking");
  addNumber(app, "--target-fps", options.targetFps, {0, 1000}, "N",
            "Fit the scene to N frames a second (default: 30 in a window with no --frames; 0: off)");
  addValue(app, "--frames", options.frames, "N|A:B", "Run N frames, or write frames A to B-1");
  addNumber(app, "--length", options.length, kCount, "N",
            "The whole film's frames, across which sweeps move");
  addRepeated(app, "--load", options.loads, "BUFFER=FILE.npy", "Set a buffer after the setup");
  addRepeated(app, "--dump", options.dumps, "BUFFER=FILE.npy", "Save a buffer after the last frame");
  addValue(app, "--save-state", options.saveState, "FILE.npz",
           "Save the whole simulation after the last frame");
  addNumber(app, "--timeout", options.timeout, kSeconds, "S",
            "How long a frame's kernels may run (default: no limit, but 5 for your own code in the window)");
  addValue(app, "--transport", options.transport, "auto|shared|copy", "How frames reach the window");
  addValue(app, "--renderer", options.renderer, "auto|points|splat", "How points are drawn");
  addValue(app, "--screenshot", options.screenshot, "FILE", "Save the whole window at the last frame");
  addValue(app, "--trace", options.trace, "FILE", "Save the profiler's timeline for Perfetto");
  addJsonFlag(app, options);
}

void addWindowOptions(CLI::App& app, Options& options) {
  app.add_flag("--fullscreen", options.fullScreen, "Fill the screen");
  app.add_flag("--tour", options.tour, "Cycle through the best presets, full screen");
  addNumber(app, "--tour-seconds", options.tourSeconds, kSeconds, "S",
            "The time for each stop of the tour (default 15)");
  app.add_flag("--no-panel", options.noPanel, "Start with the panel hidden");
  app.add_flag("--profiler", options.profiler, "Start with the profiler open");
}

void addCheckOptions(CLI::App& app, Options& options) {
  addValue(app, "--device", options.device, "D",
           "An index, cpu, gpu, part of a name, or all, which also compares them");
  app.add_flag("--sanitize", options.sanitize,
               "Look for races, stray accesses and divergent barriers with Oclgrind");
  app.add_flag("--interop", options.interop, "Test the driver's sharing with OpenGL, on a display");
  addValue(app, "--record", options.record, "DIR", "Keep the results as baselines");
  addValue(app, "--against", options.against, "DIR", "Compare the results with those baselines");
  addNumber(app, "--tolerance", options.tolerance, {0, 1e30}, "T",
            "How far a baseline or another device may be off");
  addNumber(app, "--outliers", options.outliers, {0, 1}, "SHARE",
            "The share of elements that may be off by more");
  addValue(app, "--junit", options.junit, "FILE", "Write JUnit XML");
  addValue(app, "--html", options.html, "FILE", "Write one page with the pictures");
  addJsonFlag(app, options);
  addRepeated(app, "--set", options.settings, "NAME=VALUE", "A parameter, for every case");
  addValue(app, "--size", options.size, "WxH", "The picture's size, for every case");
  addNumber(app, "--seed", options.seed, {0, UINT32_MAX}, "N", "The seed, for every case");
  addRepeated(app, "--load", options.loads, "BUFFER=FILE.npy", "Set a buffer after the setup, in every case");
  addValue(app, "--frames", options.frames, "N", "Look after N frames, whatever the check lines say");
  addNumber(app, "--timeout", options.timeout, kSeconds, "S",
            "How long a frame's kernels may run (default 5, and more for a large --size)");
  addNumber(app, "--jobs", options.jobs, {1, 256}, "N",
            "Scenes to check at once (default: the cores, up to 4)");
}

void addExplainOptions(CLI::App& app, Options& options) {
  addNumber(app, "--lanes", options.explain.lanes, kCount, "32|64",
            "The work-items that run in step (default 32)");
  addValue(app, "--step", options.explain.step, "KERNEL",
           "Follow one work-item of this kernel, line by line");
  addValue(app, "--item", options.explain.item, "X[,Y[,Z]]", "That work-item's global id");
  addValue(app, "--html", options.html, "FILE", "Write one page, with the access patterns");
  addJsonFlag(app, options);
  addRepeated(app, "--set", options.settings, "NAME=VALUE", "A parameter, or view.center, view.height, ...");
  addValue(app, "--size", options.size, "WxH", "The picture's size (default 64x32)");
  addNumber(app, "--seed", options.seed, {0, UINT32_MAX}, "N", "The seed of the scene's random numbers");
  addRepeated(app, "--load", options.loads, "BUFFER=FILE.npy", "Set a buffer after the setup");
  addValue(app, "--frames", options.frames, "N", "Look at frame N (default 1)");
  addValue(app, "--device", options.device, "D", "The device whose roofline is measured; also KS_DEVICE");
  addNumber(app, "--timeout", options.timeout, kSeconds, "S",
            "How long a frame's kernels may run (default 30)");
}

void addLearnOptions(CLI::App& app, Options& options) {
  LearnOptions& learn = options.learn;
  app.add_flag("--list", learn.list, "List the lessons, and how far you are");
  app.add_flag("--text", learn.text, "Print the lesson instead of opening the window");
  app.add_flag("--check", learn.check, "Check your answer, with no window");
  app.add_flag("--watch", learn.watch, "Check it again on each save");
  app.add_flag("--hint", learn.hint, "Open the next hint");
  app.add_flag("--solution", learn.solution, "Print the solution");
  addValue(app, "--dir", learn.answers, "DIR", "Where your answers and progress are kept");
  addValue(app, "--course", learn.course, "DIR", "A teacher's own lessons");
  app.add_option("--grade", learn.students, "Mark a Canvas or Moodle export, or each student's folder")
      ->type_name("DIR|ZIP");
  addValue(app, "--csv", learn.csv, "FILE", "Write the marks as CSV (default: to standard output)");
  addValue(app, "--junit", options.junit, "FILE", "Write the marks as JUnit XML");
  addValue(app, "--feedback", learn.feedback, "DIR", "Write a page for each student");
  addValue(app, "--scheme", learn.scheme, "FILE",
           "Weights and hidden cases (default: the course's marking.toml)");
  addValue(app, "--hand-out", learn.handOut, "DIR", "Copy the course for students, without its solutions");
  addValue(app, "--device", options.device, "D", "An index, cpu, gpu, or part of a name; also KS_DEVICE");
  addNumber(app, "--timeout", options.timeout, kSeconds, "S",
            "How long a frame of an answer may run (default 5)");
  addValue(app, "--size", options.size, "WxH", "The window's size");
  addValue(app, "--transport", options.transport, "auto|shared|copy", "How frames reach the window");
  addValue(app, "--frames", options.frames, "N", "Close the window after N frames and the check");
  addValue(app, "--screenshot", options.screenshot, "FILE", "Save the whole window at the last frame");
  addJsonFlag(app, options);
}

// Declares the commands. Parsing then sets `chosen`.
void addCommands(CLI::App& app, Options& options, Command& chosen) {
  const auto add = [&](const char* name, const char* help, Command command) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&chosen, command] { chosen = command; });
  };
  const auto addInputs = [&](CLI::App& command, const char* name, const char* help) {
    return command.add_option(name, options.inputs, help)->type_name("");
  };
  constexpr const char* kInputHelp =
      "A scene's name, a .cl file, a preset, one of our PNGs, a snapshot, or a data file";
  addInputs(app, "INPUT", kInputHelp);
  addRunOptions(app, options);
  addWindowOptions(app, options);

  CLI::App& render = add("render", "Draw a picture or a film, with no window", renderCommand);
  addInputs(render, "INPUT", kInputHelp)->required();
  addValue(render, "-o,--output", options.output, "OUT",
           "x.png, .jpg, .mp4, .webm, .gif, frame%04d.png, or x.ksz to send");
  addNumber(render, "--tile-rows", options.tileRows, kCount, "N", "Draw the picture in bands of N rows");
  render.add_flag("--zoom-video", options.zoomVideo, "Fly from the whole set to the view");
  addRunOptions(render, options);

  CLI::App& bench = add("bench", "Time scenes side by side", benchCommand);
  addInputs(bench, "INPUT", "The scenes (default: all)");
  bench.add_flag("--window", options.window, "Draw in a window; --transport and --renderer then take lists");
  bench.add_flag("--no-panel", options.noPanel, "Hide the window's panel");
  bench.add_flag("--profiler", options.profiler, "Show the window's profiler");
  addValue(bench, "--record", options.record, "DIR", "Keep the times as this device's baseline");
  addValue(bench, "--against", options.against, "DIR", "Fail if a scene is slower than that baseline");
  addNumber(bench, "--tolerance", options.tolerance, {0, 1e6}, "SHARE",
            "How much longer it may take (default 0.25)");
  addValue(bench, "--junit", options.junit, "FILE", "Write the verdicts of --against as JUnit XML");
  addRunOptions(bench, options);

  CLI::App& check = add("check", "Give a verdict on scenes, with no window", checkCommand);
  addInputs(check, "INPUT", "The scenes (default: all)");
  addCheckOptions(check, options);

  CLI::App& explain = add("explain", "Say what each line of a kernel would cost a GPU", explainCommand);
  addInputs(explain, "INPUT", kInputHelp)->required();
  addExplainOptions(explain, options);

  CLI::App& devices = add("devices", "List the OpenCL devices", devicesCommand);
  addJsonFlag(devices, options);
  addNumber(devices, "--timeout", options.timeout, kSeconds, "S",
            "How long a driver may take to answer (default 20)");
  devices.add_flag("--measure", options.measure, "Also measure bandwidth and FLOP/s");
  devices.add_flag("--html", options.asHtml, "Print one HTML page");

  addJsonFlag(add("scenes", "List the scenes and presets that are built in", scenesCommand), options);

  CLI::App& create = add("new", "Write a scene to start from", newCommand);
  addInputs(create, "NAME", "The file to write; .cl is added")->required();
  addValue(create, "--from", options.from, "SCENE", "Copy this scene");

  CLI::App& learn = add("learn", "Take the course in OpenCL, or mark a class's answers", learnCommand);
  addInputs(learn, "N", "The lesson (default: the next that you have not passed)");
  addLearnOptions(learn, options);
}

// CLI11 would only say that an argument "was not expected".
void requireKnownOptions(CLI::App& app) {
  CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  for (const std::string& extra : app.remaining(true)) {
    if (extra == "--") continue;
    std::vector<std::string> known;
    for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
    const std::string nearest = suggestNearest(extra.substr(0, extra.find('=')), known);
    reject({}, "unknown option '{}'{}", excerpt(extra), nearest.empty() ? "; --help lists them" : nearest);
  }
}

// Sets `isAttended` if the command opens a window for a person, who may have no console to read errors in.
int parseAndRun(const std::vector<std::string>& arguments, const WindowSystem& windows, bool isWorker,
                bool& isAttended) {
  Options options{.windows = windows};
  Command chosen = windowCommand;
  CLI::App app("Kernelscope: OpenCL kernels, live on screen. With no command it opens the window.",
               "kernelscope");
  app.set_version_flag("--version", "kernelscope " KS_VERSION);
  app.allow_extras()->require_subcommand(0, 1)->get_formatter()->column_width(36);
  addCommands(app, options, chosen);
  CLI::App& described = *app.add_subcommand("describe")->group("");
  described.add_option("FORMAT", options.inputs)->required();
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& helpOrVersion) {
    return app.exit(helpOrVersion);
  } catch (const CLI::ParseError& error) {
    reject({}, "{}; see --help", error.what());
  }
  requireKnownOptions(app);
  if (described.parsed()) {
    fmt::print("{}", describeCommandLine(app, options.inputs.at(0)));
    return kSuccess;
  }
  isAttended = options.frames.empty() && !options.json &&
               (chosen == windowCommand || (chosen == learnCommand && learnActions(options).empty()));
  if (isAttended) leaveOwnConsole();
  if (options.inputs.size() > 1 && chosen != benchCommand && chosen != checkCommand) {
    const std::string command = suggestNearest(
        options.inputs[0], {"render", "bench", "check", "explain", "devices", "scenes", "new", "learn"});
    reject({}, "expected one input, but got '{}' and '{}'{}", excerpt(options.inputs[0]),
           excerpt(options.inputs[1]), chosen == windowCommand ? command : "");
  }
  if (!isWorker && (chosen == renderCommand || chosen == benchCommand))
    return runInWorker(arguments, options);
  const int code = chosen(options);
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return code;
}

}  // namespace

int runCommandLine(int argc, char** argv, const WindowSystem& windows) {
  prepareStandardStreams();
  beforeInterruption(AtomicFile::removeUnfinished);
  std::atexit(AtomicFile::removeUnfinished);  // a driver's compiler calls exit() when the disk is full
  bool isAttended = false;
  const auto fail = [&](const std::vector<Diagnostic>& problems, int code) {
    printDiagnostics(problems);
    if (isAttended && (code == kNoDevice || errorsGoUnseen())) showErrorDialog(problems.front().text());
    return code;
  };
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments != std::vector<std::string>{"worker"})
      return parseAndRun(arguments, windows, false, isAttended);
    serveAsWorker(windows,
                  [&](const auto& command) { return parseAndRun(command, windows, true, isAttended); });
    return kSuccess;
  } catch (const InputError& error) {
    return fail(error.diagnostics(), kBadInput);
  } catch (const DeviceError& error) {
    return fail({{{}, error.what()}}, kNoDevice);
  } catch (const std::exception& error) {
    return fail({{{}, describe(error)}}, kRunFailed);
  }
}

}  // namespace ks
