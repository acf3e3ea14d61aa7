
#include "base/text.h"
#include "cli/commands.h"
#include "cli/device_tables.h"
#include "cli/output.h"
#include "opencl/device_observer.h"
#include "platform/terminal.h"
#include "worker/server.h"
#include "worker/worker.h"

namespace ks {
// What the drivers say of each device, which a worker asks them, since one may hang.
struct DescribeDevices {
  struct Reply {
    std::vector<std::string> headings;
    std::vector<std::string> summaries;  // as JSON
    std::vector<DeviceProperty> rows;
  };
};

struct TrySharing {
  using Reply = std::string;  // why it does not work
  std::size_t device = 0;
};

struct MeasureDevices {
  using Reply = std::vector<DeviceProperty>;
};

KS_FIELDS(DeviceProperty, section, name, values, numbers)
KS_FIELDS(DescribeDevices::Reply, headings, summaries, rows)

namespace {

constexpr const char* kSharingWorks = "a kernel wrote a test pattern, and OpenGL read it back";

// Whatever a driver prints is shown, but kept out of the report.
void startWorker(std::optional<Worker>& worker) {
  const Redirection toErrors(stdout, kStandardError);
  worker.emplace(WorkerOptions{.streams = ProcessOptions::Streams::Inherit});
}

struct SharingVerdict {
  bool works = false;
  std::string reason;
};

// It replaces a worker that the driver has taken down.
SharingVerdict judgeSharing(std::optional<Worker>& worker, std::size_t device,
                            const CallOptions& patience) try {
  const std::string why = worker->call(TrySharing{device}, patience);
  return {why.empty(), why.empty() ? kSharingWorks : why};
} catch (const WorkerFailure& failure) {
  startWorker(worker);
  return {false, failure.what()};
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

Json summaryJson(const Device& device, bool isDefault) {
  return {{"index", device.index},         {"name", device.name},
          {"type", device.typeName()},     {"platform", device.platform},
          {"vendor", device.vendor},       {"version", device.version},
          {"driver", device.driver},       {"compute_units", device.computeUnits},
          {"memory_bytes", device.memory}, {"fp16", device.has("cl_khr_fp16")},
          {"fp64", device.hasFp64()},      {"images", device.hasImages},
          {"default", isDefault}};
}

DescribeDevices::Reply describeDevices(const DescribeDevices& /*request*/) {
  const std::vector<Device>& devices = allDevices();
  const std::size_t preferred = chooseDevice(devices, "").index;
  const DriverCall call("clGetDeviceInfo");
  DescribeDevices::Reply found{.rows = compareDevices(devices)};
  for (const Device& device : devices) {
    found.headings.push_back(
        fmt::format("{}: {}{}", device.index, device.name, device.index == preferred ? " (default)" : ""));
    found.summaries.push_back(
        summaryJson(device, device.index == preferred).dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  return found;
}

DescribeDevices::Reply askDrivers(Worker& worker, const CallOptions& patience) try {
  return worker.call(DescribeDevices{}, patience);
} catch (const WorkerFailure& failure) {
  throw DeviceError(fmt::format(
      "{}. To leave that driver out, point OCL_ICD_VENDORS at the .icd file of another", failure.what()));
}

}  // namespace

void serveDeviceReports(WorkerServer& server, const WindowSystem& windows) {
  server.on<DescribeDevices>(describeDevices);
  server.on<MeasureDevices>([](const MeasureDevices&) { return measureDevices(allDevices()); });
  server.on<TrySharing>([&windows](const TrySharing& request) -> std::string {
    if (!windows.whyNotSharing) return "this build has no window (KS_VIEWER=OFF)";
    return windows.whyNotSharing(allDevices().at(request.device));
  });
}

int devicesCommand(const Options& options) {
  if (options.json && options.asHtml) reject({}, "--json and --html both print the report; choose one");
  const CallOptions patience{.silenceSeconds = options.timeout.value_or(kLongestCallSeconds)};
  std::optional<Worker> worker;
  startWorker(worker);
  auto [headings, summaries, rows] = askDrivers(*worker, patience);
  std::vector<SharingVerdict> sharing;
  for (std::size_t i = 0; i < headings.size(); ++i) sharing.push_back(judgeSharing(worker, i, patience));

  // What most people came for goes where they look: last in a terminal, first on a page.
  std::vector<DeviceProperty> findings = sharingRows(sharing);
  if (options.measure) {
    for (DeviceProperty& row : worker->call(MeasureDevices{}, patience)) findings.push_back(std::move(row));
  }

  rows.insert(options.asHtml ? rows.begin() : rows.end(), findings.begin(), findings.end());

  if (options.json) {
    Json list = Json::array();
    for (std::size_t i = 0; i < headings.size(); ++i) {
      Json& device = list.emplace_back(Json::parse(summaries[i]));
      device["sharing"] = sharing[i].works;
      device["sharing_reason"] = sharing[i].reason;
      for (const DeviceProperty& row : rows)
        device["properties"][row.section][row.name] = propertyJson(row, i);
    }
    JsonOutput(true).print({{"devices", list}});
  } else if (options.asHtml) {
    fmt::print("{}", deviceTableHtml(headings, rows));
  } else {
    constexpr int kColumnsWithoutTerminal = 160;
    fmt::print("{}\n{}\n",
               deviceTableText(headings, rows, terminalColumns().value_or(kColumnsWithoutTerminal)),
               join(headings, "\n"));
  }
  return kSuccess;
}

}  // namespace ks
