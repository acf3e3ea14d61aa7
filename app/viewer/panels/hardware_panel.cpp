#include "gl/shared_display.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

std::vector<DeviceProperty> reportHardware(PlayerHost& /*host*/) {
  std::vector<DeviceProperty> properties{{"OpenGL", "sharing"}};
  for (const Device& device : allDevices()) {
    const std::string obstacle = whyNotSharingHere(device);
    properties[0].values.push_back(obstacle.empty() ? "yes: the self-test passed" : "no: " + obstacle);
  }
  for (DeviceProperty& property : compareDevices(allDevices())) properties.push_back(std::move(property));
  return properties;
}

void drawProperties(const std::vector<DeviceProperty>& properties) {
  std::string section;
  for (const DeviceProperty& property : properties) {
    if (std::exchange(section, property.section) != property.section) ui::row({section}, palette::kAccent);
    std::vector<std::string> cells = property.values;
    cells.insert(cells.begin(), property.name);
    ui::row(cells, palette::kDim);
  }
}

}  // namespace

void drawHardware(Playback& playback, Notices& notices, HardwareState& hardware) {
  HardwareState& state = hardware;
  if (isReady(state.coming)) {
    notices.attempt(
        [&] { (state.properties.empty() ? state.properties : state.measured) = state.coming.get(); });
  }
  if (!std::exchange(state.wasAsked, true)) state.coming = playback.renderer.ask(reportHardware);

  // On the render thread, so that the scene does not compete with the measurement.
  if (state.coming.valid())
    ui::text(state.properties.empty() ? "Asking the drivers..." : "Measuring...", palette::kWarm);
  else if (ImGui::Button("Measure bandwidth and FLOP/s"))
    state.coming = playback.renderer.ask([](PlayerHost&) { return measureDevices(allDevices()); });

  std::vector<std::string> headings{"property"};
  for (const Device& device : allDevices())
    headings.push_back(fmt::format("{}: {}", device.index, device.name));
  if (!ui::beginTable("hardware", headings)) return;
  drawProperties(state.measured);
  drawProperties(state.properties);
  ImGui::EndTable();
}

}  // namespace ks
