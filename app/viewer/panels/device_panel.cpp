#include "runtime/device_fit.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawDeviceList(Playback& playback) {
  const std::vector<Device>& devices = allDevices();
  ui::label("device", "The simulation moves to the new device and goes on from the same frame");
  if (!ImGui::BeginCombo("##device", devices.at(playback.controls().device).name.c_str())) return;
  for (const Device& device : devices) {
    const std::string obstacle =
        playback.status.configuration ? whyUnfit(*playback.status.configuration, device) : "";
    const std::string line = fmt::format("{}: {}  ({})", device.index, device.name, device.platform);
    const bool isCurrent = device.index == playback.controls().device;
    if (ImGui::Selectable(line.c_str(), isCurrent, obstacle.empty() ? 0 : ImGuiSelectableFlags_Disabled) &&
        !isCurrent)
      playback.chooseDevice(device.index);
    if (!obstacle.empty()) ui::text("     " + obstacle, palette::kFaint);
  }
  ImGui::EndCombo();
}

template <typename Choice>
void drawAutomaticChoice(const char* name, const char* help, Choice& choice, std::vector<std::string> options,
                         const std::string& outcome) {
  ui::label(name, help);
  if (choice == Choice::Auto && !outcome.empty() && outcome != "none") options[0] += ": " + outcome;
  auto index = static_cast<std::size_t>(choice);
  if (ui::combo(fmt::format("##{}", name).c_str(), index, options)) choice = static_cast<Choice>(index);
}

}  // namespace

void drawDeviceChoice(Playback& playback) {
  drawDeviceList(playback);
  if (playback.spec().points) {
    drawAutomaticChoice("renderer",
                        "points: OpenGL draws the vertex buffer.\nsplat: a kernel adds the points up, which "
                        "is far faster for millions.",
                        playback.controls().renderer, kRendererNames,
                        playback.playing() ? playback.status.configuration->rendererName() : "");
  }
  drawAutomaticChoice(
      "transport",
      "shared: kernels write straight into OpenGL's memory.\ncopy: each frame goes through the host.",
      playback.controls().transport, kTransportChoiceNames, transportName(playback.status.transport));
  if (playback.status.transport == Transport::Copy)
    ui::wrapped(fmt::format("Copying, because {}.", playback.status.reason));
  if (playback.status.transport == Transport::Shared)
    ui::wrapped("Shared: kernels write into OpenGL's memory.", palette::kGood);
}

}  // namespace ks
