#include "check/scope/simulated_scene.h"

#include "check/oclgrind/installation.h"
#include "check/oclgrind/log.h"
#include "check/oclgrind/plugin.h"
#include "opencl/device_observer.h"
#include "platform/system.h"
#include "runtime/device_fit.h"
#include "runtime/source_loader.h"

namespace ks {
namespace {

Configuration configureOn(ComputeContext& compute, const Controls& controls, Exchange::Task task) {
  // Oclgrind keeps the names of variables only for its debugger, which it would have started with the
  // context.
  if (task == Exchange::Task::Trace) setEnvironmentVariable("OCLGRIND_INTERACTIVE", "1");
  if (const std::string lack = missingFeature(controls.scene->spec, compute.device()); !lack.empty())
    throw DeviceError("Oclgrind cannot run the scene: " + lack);
  Configuration configuration = SourceLoader().configure(
      controls, traitsOf(compute.device()), {}, std::bind_front(measureBufferTypes, std::ref(compute)));
  requireMemory(configuration, compute.device());
  return configuration;
}

}  // namespace

SimulatedScene::SimulatedScene(const Controls& controls, Exchange::Task task, int lanes, PassWatcher watcher)
    : exchange(attachPlugin(task)),
      compute(allDevices().at(0)),
      configuration(configureOn(compute, controls, task)),
      simulation(compute, buffers, CompiledScene(compute, configuration), std::move(watcher)) {
  exchange.lanes = lanes;
  buffers.conformTo(configuration);
}

void SimulatedScene::runSetup(const Buffers& loaded) {
  DeviceObserver::current().frameBegins();
  simulation.run(Simulation::Selection::Setup, configuration, {});
  for (const auto& [name, contents] : loaded) buffers.restore(name, {contents});
}

void SimulatedScene::runFrame() {
  DeviceObserver::current().frameBegins();
  clock.tick(kFixedDt);
  simulation.run(Simulation::Selection::Frame, configuration, frameTime());
  clock.pointerBefore = configuration.controls.pointer;
}

FrameTime SimulatedScene::frameTime() const {
  return frameTimeOf(clock);
}

std::vector<Finding> SimulatedScene::findings() const {
  LogContext context{.kernels = exchange.kernels, .isOurs = ownKernelsOf(configuration.spec())};
  return readOclgrindLog(exchange.log, configuration.controls.scene->source, context);
}

WorkerOptions scopeWorker(const CheckOptions& options) {
  std::optional<WorkerOptions> worker = workerOnOclgrind();
  if (!worker) throw DeviceError(fmt::format("looking inside kernels needs {}", kOclgrindIsMissing));
  worker->program = options.program;
  // Unoptimised code is the source as it was written. The limits are those of a generous GPU.
  worker->environment.insert(
      worker->environment.end(),
      {"OCLGRIND_BUILD_OPTIONS=-cl-opt-disable", "KS_NO_CACHE=1", "OCLGRIND_MAX_ERRORS=1",
       "OCLGRIND_LOCAL_MEM_SIZE=65536", "OCLGRIND_GLOBAL_MEM_SIZE=2000000000"});
  return *worker;
}

}  // namespace ks
