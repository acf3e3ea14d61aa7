// Gives verdicts on scenes. Kernels run only in child processes, so whatever they or the driver do becomes
// a Finding. Calls block, and may come from several threads at once.
#pragma once

#include <memory>
#include <stop_token>

#include "base/process.h"
#include "check/verdict.h"
#include "runtime/controls.h"

namespace ks {

struct CheckOptions {
  std::string program = thisExecutable().string();  // the kernelscope executable
  // The time that the kernels of one frame may run, compiling aside. Oclgrind is given more.
  double seconds = 5;
  // These win over the scene's own `check with` lines.
  Settings settings;
  std::optional<Size> size;
  std::optional<std::uint32_t> seed;
  std::optional<int> frames;
  bool measuresSpeed = true;   // where the scene has `check time`
  bool isBeingEdited = false;  // compile quickly, for one use
  std::stop_token stop;        // a stopped check is a skip
};

// All that `kernelscope check` does for one scene. `device` is an index into allDevices().
Verdict checkScene(const ScenePtr& scene, std::size_t device, const CheckOptions& options);

// Runs the scene small under Oclgrind. It is a skip if Oclgrind is not installed.
Verdict sanitizeScene(const ScenePtr& scene, const CheckOptions& options);

}  // namespace ks
