#include "opencl/device_observer.h"

namespace ks {
namespace {

DeviceObserver* installedObserver = nullptr;

}  // namespace

DeviceObserver& DeviceObserver::current() {
  static DeviceObserver nobody;
  return installedObserver ? *installedObserver : nobody;
}

void DeviceObserver::install(DeviceObserver* observer) {
  installedObserver = observer;
}

}  // namespace ks
