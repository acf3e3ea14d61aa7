// Lets one object follow all that this process asks of its devices, so that a crash or a hang can be
// explained.
#pragma once

#include <kernelscope/device.h>

#include <string>

namespace ks {

// As it is, it follows nothing.
class DeviceObserver {
 public:
  virtual ~DeviceObserver() = default;

  // A call that may be slow, or "" once it has returned.
  virtual void calling(const std::string& /*call*/) {}
  // Time limits are for the kernels between two of these.
  virtual void frameBegins() {}
  virtual void launching(const std::string& /*kernel*/) {}
  virtual void launched(const std::string& /*kernel*/, const Device& /*device*/, const cl::Event& /*event*/) {
  }

  // Every launch so far has ended well.
  virtual void finished() {}

  static DeviceObserver& current();
  // Before any thread uses OpenCL. Null takes it away.
  static void install(DeviceObserver* observer);
};

// Announces a call for one scope.
class DriverCall {
 public:
  explicit DriverCall(const std::string& call) { DeviceObserver::current().calling(call); }
  ~DriverCall() { DeviceObserver::current().calling(""); }
  DriverCall(const DriverCall&) = delete;
  DriverCall& operator=(const DriverCall&) = delete;
};

}  // namespace ks
