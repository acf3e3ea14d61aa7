#include "course/host_check.h"

#include <kernelscope/device.h>

#include <algorithm>
#include <sstream>

#include "base/embedded.h"
#include "base/stopwatch.h"
#include "base/task.h"
#include "base/text.h"
#include "platform/bundle.h"
#include "platform/signals.h"
#include "platform/system.h"
#include "worker/worker.h"

namespace ks {
namespace {

constexpr const char* kShippedHarness = "kernels/lessons/harness/";
constexpr const char* kHowToGetTools =
    kIsWindows ? "install MinGW-w64 with OpenCL's headers and loader, as MSYS2 has them"
               : "on Debian and Ubuntu, install gcc and ocl-icd-opencl-dev";
constexpr double kCompilerSeconds = 120;
// A harness runs the program many times, and each run builds its kernels.
constexpr double kProgramPatience = 6;

std::string findCompiler() {
  if (const std::string chosen = environmentVariable("CC"); !chosen.empty())
    return isFile(chosen) ? fullPath(chosen) : findProgram(chosen);
  for (const char* name : {"cc", "gcc", "clang"}) {
    if (std::string path = findProgram(name); !path.empty()) return path;
  }
  return "";
}

// Binary, with bytes up to 255. A program may have left anything there.
std::optional<Bitmap> parsePpm(const std::string& bytes) {
  std::istringstream header(bytes.substr(0, 64));
  std::string magic;
  Size size;
  int largest = 0;
  header >> magic >> size.width >> size.height >> largest;
  if (!header || magic != "P6" || largest != 255 || size.width < 1 || size.height < 1 || size.width > 8192 ||
      3 * size.pixels() >= bytes.size())
    return std::nullopt;
  Bitmap picture{size, std::vector<std::uint8_t>(4 * size.pixels(), 255)};
  const char* pixels = &bytes[bytes.size() - 3 * size.pixels()];
  for (std::size_t i = 0; i < size.pixels(); ++i) std::copy_n(pixels + 3 * i, 3, &picture.rgba[4 * i]);
  return picture;
}

class HostCheck {
 public:
  HostCheck(const Lesson& lesson, const std::vector<SourceFile>& program, const CheckOptions& options,
            Verdict& verdict)
      : lesson_(lesson), program_(program), options_(options), verdict_(verdict) {}
  ~HostCheck() {
    if (std::error_code ignored; !folder_.empty()) fs::remove_all(folder_, ignored);
  }
  HostCheck(const HostCheck&) = delete;
  HostCheck& operator=(const HostCheck&) = delete;

  void run(const Device& device) {
    const std::string compiler = findCompiler();
    if (compiler.empty())
      throw DeviceError(fmt::format("it needs a C compiler, and there is none; {}", kHowToGetTools));
    std::vector<std::string> environment;
    if (lesson_.isEmulated()) {
      const fs::path layer = findOwnLibrary("kernelscope-layer.so", options_.program);
      if (layer.empty())
        throw DeviceError(
            "it needs our emulation of sharing, which comes only with the Linux packages; under WSL, use our "
            "portable archive");
      environment = {"OPENCL_LAYERS=" + layer.string(), "KS_LAYER=share"};
      verdict_.device += " (emulated sharing)";
    }
    writeSources();
    if (compile(compiler)) runProgram(device, environment);
  }

 private:
  struct Ended {
    std::optional<ProcessEnd> end;  // none if we stopped it
    bool flooded = false;
    std::string output;
  };

  Ended execute(const std::vector<std::string>& command, std::vector<std::string> environment,
                double seconds) const {
    Process process(command, {.environment = std::move(environment), .folder = folder_});
    process.closeInput();
    Ended ended;
    for (const Stopwatch running; !ended.end && !ended.flooded && running.elapsedMs() < 1000 * seconds;) {
      if (options_.stop.stop_requested()) throw Cancelled();
      ended.end = process.waitFor(0.01);
      ended.flooded = process.bytesWritten() > kMostBytesPrinted;
    }
    ended.output = process.output() + process.errors();
    return ended;
  }

  fs::path nameOf(const SourceFile& file) const {
    if (&file == &program_.front()) return lesson_.fileName;
    if (file.embedded) return fs::path(file.path).filename();
    return fs::path(file.path).lexically_relative(
        normalPath(fs::path(program_.front().path).parent_path() / "."));
  }

  // The course's come last, so that nothing of the student's takes their place.
  void writeSources() {
    const fs::path temporary = privateTemporaryFolder("kernelscope");
    folder_ = ensureFolder((temporary.empty() ? userFolder(UserFolder::Cache) : temporary) / unusualName());
    const auto write = [&](const fs::path& name, std::string_view text) {
      if (leadsOutside(name)) return;
      writeFile(ensureFolder((folder_ / name).parent_path()) / name.filename(), text, Flush::ToSystem);
    };
    for (const SourceFile& file : program_) write(nameOf(file), file.text);
    for (const SourceFile& file : lesson_.files()) {
      if (file.path != lesson_.file.path) write(nameInCourse(lesson_, file), file.text);
    }
    for (const EmbeddedFile& file : listEmbedded(kShippedHarness)) {
      if (file.path.ends_with(".h") || file.path.find("/spy_") != std::string::npos)
        write(fs::path(file.path).filename(), *findEmbedded(file.path));
    }
    if (std::error_code ignored; !lesson_.file.embedded) {
      for (const auto& entry : fs::directory_iterator(lesson_.folder() / kHarnessFolder, ignored)) {
        if (hasSuffix(entry, ".h")) write(entry.path().filename(), readTextFile(entry, kSceneFileLimit));
      }
    }
    write("harness.c",
          lesson_.courseFile(fmt::format("{}/{}", kHarnessFolder, lesson_.fileName)).value().text);
  }

  // "name.c:12:5: error: ..." as GCC and Clang write it. What lies in another file is blamed on no line.
  void readCompilerLog(const std::string& log) {
    for (const std::string_view line : split(log, '\n')) {
      const std::size_t label = line.find("error: ");
      if (label == std::string_view::npos || line.starts_with("collect2") || line.starts_with("clang"))
        continue;
      Location where{program_.front().path};
      const std::vector<std::string_view> parts = split(line.substr(0, label), ':');
      for (const SourceFile& file : program_) {
        if (parts.size() < 3 || normalPath(parts[0]) != normalPath(nameOf(file))) continue;
        where = {file.path, static_cast<int>(parseInteger(parts[1]).value_or(0)),
                 static_cast<int>(parseInteger(parts[2]).value_or(0))};
      }
      if (verdict_.findings.size() < 10)
        verdict_.findings.push_back({Finding::Kind::Compile, {where, printable(line.substr(label + 7))}});
    }
    if (!verdict_.findings.empty()) return;
    fail(Finding::Kind::Compile, "the program does not compile and link");
    verdict_.printed = firstLinesOf(log);
  }

  bool compile(const std::string& compiler) {
    const auto call = [&](std::vector<std::string> command) {
      command.insert(command.begin(),
                     {compiler, "-std=gnu11", "-Werror=implicit-function-declaration", "-include", "spy.h"});
      return execute(command, {"LC_ALL=C"}, kCompilerSeconds);
    };
    const auto worked = [](const Ended& ended) { return ended.end && ended.end->succeeded(); };
    if (const Ended harness = call({"-c", "harness.c", "-o", "harness.o"}); !worked(harness)) {
      const std::size_t label = std::min(harness.output.find("error: "), harness.output.size());
      throw DeviceError(fmt::format("{} cannot compile the lesson's harness ({}); {}", compiler,
                                    printable(split(harness.output.substr(label), '\n').front()),
                                    kHowToGetTools));
    }
    std::vector<std::string> words{"-fno-common", "spy_begin.c", "./" + lesson_.fileName,
                                   "spy_end.c",   "harness.o",   "-o",
                                   "program.exe", "-lOpenCL",    "-lm"};
    if (!kIsWindows) words.emplace_back("-ldl");
    const Ended built = call(words);
    if (worked(built)) return true;
    if (built.output.find("-lOpenCL") != std::string::npos &&
        built.output.find(lesson_.fileName) == std::string::npos)
      throw DeviceError(fmt::format("{} cannot find OpenCL's library; {}", compiler, kHowToGetTools));
    readCompilerLog(built.output);
    return false;
  }

  // Returns whether the harness came to its end.
  bool readReport() {
    const std::string report = normalizeText(readFileStart(folder_ / "report"));
    bool isDone = false;
    for (const std::string_view line : split(report, '\n')) {
      const std::string_view word = line.substr(0, line.find(' '));
      const std::string_view rest = trim(line.substr(word.size()));
      if (word == "held") verdict_.verified.push_back(printable(rest));
      if (word == "skip") verdict_.skipReason = printable(rest);
      if (word == "fail") {
        const std::string_view number = rest.substr(0, rest.find(' '));
        fail(Finding::Kind::WrongValue, printable(trim(rest.substr(number.size()))),
             static_cast<int>(parseInteger(number).value_or(0)));
      }
      isDone |= word == "done" || word == "skip";
    }
    return isDone;
  }

  void runProgram(const Device& device, const std::vector<std::string>& environment) {
    const double seconds = kProgramPatience * options_.seconds;
    const Ended ended =
        execute({(folder_ / "program.exe").string(), folder_.string(), device.name}, environment, seconds);
    const bool isDone = readReport();
    verdict_.printed = firstLinesOf(ended.output);
    verdict_.picture = parsePpm(readFileStart(folder_ / "picture.ppm"));
    constexpr std::string_view kViolation = "layer: violation: ";
    const std::size_t violation = ended.output.find(kViolation);
    if (ended.flooded) {
      fail(Finding::Kind::Crash, fmt::format("the program printed more than {}, so it was stopped",
                                             formatBytes(kMostBytesPrinted)));
    } else if (!ended.end) {
      fail(Finding::Kind::Timeout,
           fmt::format("the program did not finish in {:g} s, so it was stopped. Look for a loop or a wait "
                       "that never ends, or raise --timeout",
                       seconds));
    } else if (!isDone) {
      fail(Finding::Kind::Crash,
           ended.end->signal != 0 ? fmt::format("the program crashed ({})", describeSignal(ended.end->signal))
                                  : "the program ended before all its checks; return from main instead");
    } else if (verdict_.findings.empty() && violation != std::string::npos) {
      fail(Finding::Kind::WrongValue,
           "the emulation of sharing objects: " +
               printable(split(ended.output.substr(violation + kViolation.size()), '\n').front()));
    }
  }

  void fail(Finding::Kind kind, std::string message, int line = 0) {
    verdict_.findings.push_back({kind, {{program_.front().path, line}, std::move(message)}});
  }

  const Lesson& lesson_;
  const std::vector<SourceFile>& program_;
  const CheckOptions& options_;
  Verdict& verdict_;
  fs::path folder_;
};

}  // namespace

Verdict checkHostProgram(const Lesson& lesson, const std::vector<SourceFile>& program, std::size_t device,
                         const CheckOptions& options) {
  Verdict verdict{lesson.name(), allDevices().at(device).name};
  const Stopwatch stopwatch;
  try {
    HostCheck(lesson, program, options, verdict).run(allDevices().at(device));
  } catch (const Cancelled&) {
    verdict.skipReason = "the check was stopped";
  } catch (const std::runtime_error& error) {
    verdict.skipReason = describe(error);
  }
  verdict.seconds = stopwatch.elapsedMs() / 1000;
  return verdict;
}

}  // namespace ks
