// Where Oclgrind is, and how a worker comes to run on it.
#pragma once

#include <optional>

#include "worker/worker.h"

namespace ks {

inline constexpr const char* kOclgrindIsMissing =
    kIsWindows ? "Oclgrind, which is not on PATH"
               : "Oclgrind, which is not installed; the package is oclgrind, and our portable archive has it";

inline constexpr double kOclgrindPatience = 6;  // times the time that a device gets

// For a worker whose only device is Oclgrind's. Nothing if that is not installed.
std::optional<WorkerOptions> workerOnOclgrind();

}  // namespace ks
