#include "cli/commands.h"
#include "cli/output.h"

namespace ks {
namespace {

Json describeParameter(const ParamSpec& param) {
  Json json{{"name", param.name},
            {"type", paramTypeNames().at(static_cast<std::size_t>(param.type))},
            {"default", param.format(param.initial)}};
  if (param.initialOnCpu) json["cpu_default"] = param.format(*param.initialOnCpu);
  if (param.fits) json["fit"] = true;
  if (param.range) json["range"] = {param.range->low, param.range->high};
  if (!param.choices.empty()) json["choices"] = param.choices;
  json["help"] = param.help;
  return json;
}

}  // namespace

int scenesCommand(const Options& options) {
  const std::vector<Preset> presets = shippedPresets();
  Json list = Json::array();
  for (const std::string& name : shippedSceneNames()) {
    const ScenePtr scene = loadScene(name);
    std::vector<std::string> presetNames;
    for (const Preset& preset : presets) {
      if (preset.scene == name) presetNames.push_back(fs::path(preset.file).stem().string());
    }
    Json entry{{"name", name},
               {"summary", scene->spec.summary},
               {"parameters", Json::array()},
               {"buffers", Json::array()},
               {"presets", presetNames}};
    for (const ParamSpec& param : scene->spec.params) entry["parameters"].push_back(describeParameter(param));
    for (const BufferSpec& buffer : scene->spec.buffers)
      entry["buffers"].push_back({{"name", buffer.name}, {"type", buffer.type.name()}});
    list.push_back(entry);
    if (options.json) continue;
    fmt::print("{:20} {}\n", name, scene->spec.summary);
    if (!presetNames.empty()) fmt::print("{:20}   presets: {}\n", "", fmt::join(presetNames, ", "));
  }
  JsonOutput(options.json).print({{"scenes", list}});
  return kSuccess;
}

}  // namespace ks
