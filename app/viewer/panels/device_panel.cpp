#include "runtime/device_fit.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace ks {
namespace {

void drawDeviceList(Playback& playback) {
  const std::vector<Device>& devices = allDevices();
  const std::string& name = devices.at(playback.controls().device).name;
  if (!ImGui::BeginCombo("##device", name.c_str())) {
    ui::name("Device");
    return ui::tooltip(name + "\nThe simulation moves to a new device and goes on from the same frame.");
  }
  for (const Device& device : devices) {
    const std::string obstacle =
        playback.status.configuration ? whyUnfit(*playback.status.configuration, device) : "";
    const std::string line = fmt::format("{}: {}  ({})", device.index, device.name, device.platform);
    const bool isCurrent = device.index == playback.controls().device;
    if (ImGui::Selectable(line.c_str(), isCurrent, obstacle.empty() ? 0 : ImGuiSelectableFlags_Disabled) &&
        !isCurrent)
      playback.chooseDevice(device.index);
    ui::name(fmt::format("Device {}", device.index));
    if (!obstacle.empty()) ui::text("     " + obstacle, palette::kFaint);
  }
  ImGui::EndCombo();
}

template <typename Choice>
void drawAutomaticChoice(const char* name, Choice& choice, std::vector<std::string> options,
                         const std::string& outcome) {
  if (choice == Choice::Auto && !outcome.empty() && outcome != "none") options[0] += ": " + outcome;
  auto index = static_cast<std::size_t>(choice);
  if (ui::combo(fmt::format("##{}", name).c_str(), index, options)) choice = static_cast<Choice>(index);
  ui::name(name);
}

void drawTransportChoice(Playback& playback) {
  drawAutomaticChoice("Transport", playback.controls().transport, kTransportChoiceNames,
                      transportName(playback.status.transport));
}

std::string describeTransport(const PlayerStatus& status) {
  return status.transport == Transport::Copy     ? fmt::format("Copying, because {}.", status.reason)
         : status.transport == Transport::Shared ? "Shared: kernels write into OpenGL's memory."
                                                 : "";
}

}  // namespace

void drawRendererChoice(Playback& playback) {
  if (!playback.spec().points) return;
  ui::label("Renderer",
            "points: OpenGL draws the vertex buffer.\nsplat: a kernel adds the points up, which is far "
            "faster for millions.");
  drawAutomaticChoice("Renderer", playback.controls().renderer, kRendererNames,
                      playback.playing() ? playback.status.configuration->rendererName() : "");
}

void drawDeviceLine(Playback& playback) {
  const float transport = em(7.8F);
  ImGui::SetNextItemWidth(-transport - ImGui::GetStyle().ItemSpacing.x);
  drawDeviceList(playback);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(transport);
  drawTransportChoice(playback);
  ui::tooltip("How frames reach the window. " + describeTransport(playback.status));
}

void drawDeviceChoice(Playback& playback) {
  ui::label("Device", "");
  drawDeviceList(playback);
  ui::label("Transport",
            "shared: kernels write straight into OpenGL's memory.\ncopy: each frame goes through the host.");
  drawTransportChoice(playback);
  ui::wrapped(describeTransport(playback.status),
              playback.status.transport == Transport::Shared ? palette::kGood : palette::kDim);
}

}  // namespace ks
