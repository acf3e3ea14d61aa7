#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/device_tables.h"
#include "cli/output.h"

namespace ks {
namespace {

constexpr const char* kSharingWorks = "a kernel wrote a test pattern, and OpenGL read it back";

struct SharingVerdict {
  bool works = false;
  std::string reason;
};

SharingVerdict judgeSharing(const Device& device, const WindowSystem& windows) {
  if (!windows.whyNotSharing) return {false, "this build has no window (KS_VIEWER=OFF)"};
  const std::string why = windows.whyNotSharing(device);
  return {why.empty(), why.empty() ? kSharingWorks : why};
}

std::vector<DeviceProperty> sharingRows(const std::vector<SharingVerdict>& verdicts) {
  std::vector<DeviceProperty> rows{{"Sharing", "Shares with OpenGL"}, {"Sharing", "Reason"}};
  for (const SharingVerdict& verdict : verdicts) {
    rows[0].values.emplace_back(verdict.works ? "yes" : "no");
    rows[1].values.push_back(verdict.reason);
  }
  return rows;
}

Json propertyJson(const DeviceProperty& row, std::size_t column) {
  const std::string& text = row.values[column];
  if (const auto number = row.numbers.empty() ? std::nullopt : row.numbers[column])
    return *number >= 1 || *number == 0 ? Json(static_cast<std::uint64_t>(*number)) : Json(*number);
  if (text == "yes" || text == "no") return text == "yes";
  return text == kNotApplicable ? Json() : Json(text);
}

Json deviceJson(const Device& device, bool isDefault, const SharingVerdict& sharing,
                const std::vector<DeviceProperty>& rows) {
  Json object{{"index", device.index},
              {"name", device.name},
              {"type", device.typeName()},
              {"platform", device.platform},
              {"vendor", device.vendor},
              {"version", device.version},
              {"driver", device.driver},
              {"compute_units", device.computeUnits},
              {"memory_bytes", device.memory},
              {"fp16", device.has("cl_khr_fp16")},
              {"fp64", device.hasFp64()},
              {"images", device.hasImages},
              {"default", isDefault},
              {"sharing", sharing.works},
              {"sharing_reason", sharing.reason}};
  for (const DeviceProperty& row : rows)
    object["properties"][row.section][row.name] = propertyJson(row, device.index);
  return object;
}

std::size_t terminalColumns() {
  constexpr std::size_t kWithoutTerminal = 160;
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kWithoutTerminal;
}

}  // namespace

int devicesCommand(const Options& options) {
  if (options.json && options.asHtml) reject({}, "--json and --html both print the report; choose one");
  const std::vector<Device>& devices = allDevices();
  const std::size_t preferred = chooseDevice(devices, "").index;
  JsonOutput json(options.json);

  std::vector<SharingVerdict> sharing;
  std::vector<std::string> headings;
  for (const Device& device : devices) {
    sharing.push_back(judgeSharing(device, options.windows));
    headings.push_back(
        fmt::format("{}: {}{}", device.index, device.name, device.index == preferred ? " (default)" : ""));
  }

  // What most people came for goes where they look: last in a terminal, first on a page.
  std::vector<DeviceProperty> findings = sharingRows(sharing);
  if (options.measure) {
    for (DeviceProperty& row : measureDevices(devices)) findings.push_back(std::move(row));
  }
  std::vector<DeviceProperty> rows = compareDevices(devices);
  rows.insert(options.asHtml ? rows.begin() : rows.end(), findings.begin(), findings.end());

  if (options.json) {
    Json list = Json::array();
    for (const Device& device : devices)
      list.push_back(deviceJson(device, device.index == preferred, sharing[device.index], rows));
    json.print({{"devices", list}});
  } else if (options.asHtml) {
    fmt::print("{}", deviceTableHtml(headings, rows));
  } else {
    fmt::print("{}\n{}\n", deviceTableText(headings, rows, terminalColumns()), join(headings, "\n"));
  }
  return kSuccess;
}

}  // namespace ks
