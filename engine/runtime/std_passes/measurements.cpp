// std.clock and std.peak, with which a scene can time itself. Both wait for the device.
#include "opencl/device_peaks.h"
#include "opencl/kernel_style.h"
#include "runtime/std_pass.h"

namespace ks {
namespace {

// Stores one number without waiting.
template <typename T>
void storeMeasurement(const StdCall& call, Scalar scalar, const std::function<T()>& measure) {
  const DeviceArray& result = call.buffers.at("result");
  if (result.type != ElementType{scalar}) {
    reject(call.pass.location, "'result' of {} must hold {}, not {}", call.pass.kernel,
           ElementType{scalar}.name(), result.type.name());
  }
  const double at = call.numbers.contains("at") ? call.numbers.at("at") : 0;
  if (at < 0 || at >= static_cast<double>(result.length()))
    reject(call.pass.location, "{} writes element {}, but 'result' has {}", call.pass.kernel, at,
           result.length());
  call.compute.queue().enqueueFillBuffer(result.buffer(), measure(), static_cast<std::size_t>(at) * sizeof(T),
                                         sizeof(T));
}

// Under Oclgrind both give made-up figures, so that what it counts is the same on every run.
void runClock(const StdCall& call) {
  storeMeasurement<cl_ulong>(call, Scalar::ULong, [&] {
    constexpr cl_ulong kSimulatedNanoseconds = 1000000;
    if (isOclgrind(call.compute.device()))
      return kSimulatedNanoseconds * static_cast<cl_ulong>(call.pass.location.line);
    call.compute.finish();
    return static_cast<cl_ulong>(nowMs() * 1e6);
  });
}

void runPeak(const StdCall& call) {
  storeMeasurement<cl_float>(call, Scalar::Float, [&] {
    return isOclgrind(call.compute.device())
               ? 1e9F
               : static_cast<cl_float>(measureFlops(call.compute, Scalar::Float));
  });
}

}  // namespace

std::vector<StdPassKind> std_passes::measurements() {
  const std::vector<StdSlot> slots{{"result", StdSlot::Kind::Writes}, {"at", StdSlot::Kind::Number, true}};
  return {{"std.clock", slots, runClock}, {"std.peak", slots, runPeak}};
}

}  // namespace ks
