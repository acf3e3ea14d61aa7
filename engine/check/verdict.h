// What checking one scene on one device came to, as plain data.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "inputs/png_writer.h"

namespace ks {

// A buffer that is not as it should be, drawn three ways at one size.
struct Evidence {
  Bitmap expected;
  Bitmap actual;
  Bitmap difference;

  Bitmap sideBySide() const;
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
  };

  Kind kind = Kind::Driver;
  Diagnostic diagnostic;
  std::optional<Evidence> evidence;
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
  std::optional<double> speedRatio;   // how many times as fast as the plain version; it never fails
  std::optional<Bitmap> picture;
  double seconds = 0;

  Status status() const {
    return !findings.empty() ? Status::Failed : skipReason.empty() ? Status::Passed : Status::Skipped;
  }
  // The findings, one a line, or the reason for the skip.
  std::string explanation() const;
};

// "passed", "failed" or "skipped".
const char* statusName(Verdict::Status status);

}  // namespace ks
