// Gives verdicts on scenes. Kernels run only in child processes, so whatever they or the driver do becomes
// a Finding. Calls block, and may come from several threads at once.
#pragma once

#include <kernelscope/bitmap.h>
#include <kernelscope/diagnostic.h>
#include <kernelscope/scene.h>

#include <map>
#include <memory>
#include <optional>
#include <stop_token>

namespace ks {

// A buffer that is not as it should be, drawn three ways at one size.
struct DifferenceImages {
  Bitmap expected;
  Bitmap actual;
  Bitmap difference;

  Bitmap sideBySide() const;
};

// A count, drawn.
struct Illustration {
  Bitmap picture;
  std::string caption;
};

struct Finding {
  enum class Kind {
    BadInput,  // the file cannot be read as a scene
    Compile,   // or a kernel does not fit the declarations
    Crash,
    Timeout,
    NotANumber,
    OutOfBounds,
    Race,
    DivergentBarrier,
    Undefined,  // whatever else Oclgrind objects to
    Unrepeatable,
    WrongValue,
    DevicesDiffer,
    Baseline,
    Driver,
    Reference,  // the file to compare with is at fault, not the scene
    UnwrittenRead,
    Cost,   // outside the bounds of a `check cost` line
    Speed,  // likewise, of `check time` or a timing baseline
  };

  Kind kind = Kind::Driver;
  Diagnostic diagnostic;
  std::optional<DifferenceImages> images;
  std::optional<Illustration> illustration;
};

// "out-of-bounds", as reports give it.
const char* kindName(Finding::Kind kind);

struct Verdict {
  enum class Status { Passed, Failed, Skipped };

  std::string scene;
  std::string device;
  std::vector<Finding> findings;
  std::string skipReason;             // something could not be checked
  std::vector<std::string> verified;  // what held, in words
  std::optional<double> speedRatio;   // how many times as fast as the plain version
  std::optional<Bitmap> picture;
  double seconds = 0;
  std::string unchecked;  // what was left out for want of a tool; see CheckOptions::valuesSuffice
  std::string printed;    // the start of what the kernels printed; see CheckOptions::keepsPrinted

  Status status() const {
    return !findings.empty() ? Status::Failed : skipReason.empty() ? Status::Passed : Status::Skipped;
  }
  // The findings, one a line, or the reason for the skip.
  std::string explanation() const;
};

// "passed", "failed" or "skipped".
const char* statusName(Verdict::Status status);

class ReferenceCache;
class SpareWorker;

struct CheckOptions {
  std::string program;  // the kernelscope executable, if that is not the one running
  // The time that the kernels of one frame may run, compiling aside. Oclgrind is given more.
  double seconds = 5;
  // These win over the scene's own `check with` lines.
  Settings settings;
  std::optional<Size> size;
  std::optional<std::uint32_t> seed;
  std::optional<int> frames;
  std::map<std::string, std::filesystem::path> loads;  // .npy files, for buffers after the setup
  bool measuresSpeed = true;                           // where the scene has `check time`
  bool isBeingEdited = false;                          // compile quickly, for one use
  std::shared_ptr<SpareWorker> spare;                  // for such a compile
  std::stop_token stop;                                // a stopped check is a skip
  // With no Oclgrind for its costs or its optional races, a scene passes all the same.
  bool valuesSuffice = false;
  bool keepsPrinted = false;
  std::shared_ptr<ReferenceCache> references;  // for many checks against one reference
};

// All that `kernelscope check` does for one scene. `device` is an index into allDevices().
Verdict checkScene(const ScenePtr& scene, std::size_t device, const CheckOptions& options);

// Runs the scene small under Oclgrind. It is a skip if Oclgrind is not installed.
Verdict sanitizeScene(const ScenePtr& scene, const CheckOptions& options);

}  // namespace ks
