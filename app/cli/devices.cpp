#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"

namespace ks {

int devicesCommand(const Options& options) {
  const std::vector<Device>& devices = allDevices();
  const std::size_t preferred = chooseDevice(devices, "").index;
  Json list = Json::array();
  for (const Device& device : devices) {
    list.push_back({{"index", device.index},
                    {"name", device.name},
                    {"type", device.typeName()},
                    {"platform", device.platform},
                    {"vendor", device.vendor},
                    {"version", device.version},
                    {"driver", device.driver},
                    {"compute_units", device.computeUnits},
                    {"memory_bytes", device.memory},
                    {"fp64", device.hasFp64()},
                    {"images", device.hasImages},
                    {"default", device.index == preferred}});
    if (options.json) continue;
    fmt::print("{}: {}{}\n   {}, {} compute units, {}; {} {}\n", device.index, device.name,
               device.index == preferred ? " (default)" : "", device.typeName(), device.computeUnits,
               formatBytes(device.memory), device.platform, device.driver);
  }
  JsonOutput(options.json).print({{"devices", list}});
  return kSuccess;
}

}  // namespace ks
