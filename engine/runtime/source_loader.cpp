#include "runtime/source_loader.h"

#include "base/digest.h"
#include "base/text.h"
#include "platform/files.h"

namespace ks {
namespace {

std::vector<const BufferSpec*> buffersFilledBy(const SourceCall& call, const SceneSpec& spec) {
  std::vector<const BufferSpec*> buffers;
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.source && buffer.source->text() == call.text()) buffers.push_back(&buffer);
  }
  return buffers;
}

std::vector<fs::file_time_type> writeTimes(const std::vector<std::string>& files) {
  std::vector<fs::file_time_type> times;
  times.reserve(files.size());
  std::error_code missing;
  for (const std::string& file : files) times.push_back(fs::last_write_time(file, missing));
  return times;
}

void requireContentsFit(const Configuration& configuration) {
  for (const auto& [name, given] : configuration.contents) {
    const BufferLayout& layout = configuration.layouts.at(name);
    const bool fits = layout.shape.size() == 1 ? elementCount(given->shape) <= layout.shape[0]
                                               : given->shape == layout.shape;
    if (layout.type.isUnmeasured() || (fits && given->type == layout.type)) continue;
    reject(configuration.spec().findBuffer(name)->location,
           "the source gives {} {}, which does not fit {} {}{}", given->type.name(),
           formatShape(given->shape), layout.type.name(), name, formatShape(layout.shape));
  }
}

}  // namespace

Configuration SourceLoader::configure(const Controls& controls, const DeviceTraits& device,
                                      const std::stop_token& stop, const TypeMeasurer& measure) {
  const bool onCpu = device.takesCpuDefaults || controls.modestDefaults;
  if (std::exchange(sceneName_, controls.scene->name) != controls.scene->name) loaded_.clear();
  const SceneSpec& spec = controls.scene->spec;
  Configuration configuration{.controls = controls,
                              .device = device,
                              .parameters = resolveParameters(spec.params, controls.settings, onCpu)};
  for (const ParamSpec& param : spec.params) {
    if (param.fits && !controls.settings.contains(param.name))
      configuration.parameters[param.name] = configuration.defaultOf(param);
  }
  const Parameters chosen = configuration.parameters;
  if (measure && std::ranges::any_of(spec.buffers, &ElementType::isUnmeasured, &BufferSpec::type)) {
    const std::tuple asked{controls.scene, configuration.macros(), controls.device};
    if (asked != measuredFor_) measured_ = measure(configuration);
    measuredFor_ = asked;
    configuration.types = measured_;
  }

  for (const BufferSpec& buffer : spec.buffers) {
    if (!buffer.source) continue;
    SourceRequest request{*buffer.source,
                          buffersFilledBy(*buffer.source, spec),
                          {},
                          controls.settings,
                          controls.view,
                          controls.drawnSize(),
                          onCpu,
                          stop,
                          controls.modestDefaults,
                          configuration.types};
    if (request.buffers.front() != &buffer) continue;
    std::vector<std::string> files;
    for (const std::string& argument : buffer.source->arguments) {
      const Value& value = request.arguments.emplace_back(chosen.at(argument));
      if (findNamed(spec.params, argument)->type == ParamType::File && !value.text.empty())
        files.push_back(value.text);
    }
    const Loaded& loaded = load(request, files);
    const SourceResult& result = loaded.result;
    configuration.digests.insert(loaded.digests.begin(), loaded.digests.end());
    configuration.contents.insert(result.arrays.begin(), result.arrays.end());
    for (const auto& [name, text] : result.parameters) {
      const ParamSpec* param = findNamed(spec.params, name);
      if (param && !controls.settings.contains(name))
        configuration.parameters[name] = param->parse(text, buffer.source->location);
    }
  }
  configuration.layOut();
  requireContentsFit(configuration);
  return configuration;
}

const SourceLoader::Loaded& SourceLoader::load(const SourceRequest& request,
                                               const std::vector<std::string>& files) {
  Loaded& loaded = loaded_[request.call.text()];
  if (!loaded.kind.load) loaded.kind = findSource(request.call);

  Inputs inputs{request.arguments};
  for (const std::string& argument : request.call.arguments)
    inputs.setByUser.push_back(request.settings.contains(argument));
  for (const BufferSpec* buffer : request.buffers)
    inputs.buffers.emplace_back(buffer->name, buffer->typeAmong(request.types));
  if (request.wantsSmallSample) inputs.canvas = request.canvas;
  if (loaded.kind.followsView) {
    inputs.view = request.view;
    inputs.canvas = request.canvas;
  }
  if (loaded.inputs == inputs) return loaded;

  const auto timesBefore = writeTimes(files);
  SourceResult result = loaded.kind.load(request);
  for (const auto& [name, startMs, endMs] : result.timings)
    addSpans(spans_, {{.name = name, .startMs = startMs, .durationMs = endMs - startMs}});
  // A source that hands back the same arrays has not read its files again.
  if (result.arrays != loaded.result.arrays || result.arrays.empty()) {
    Settings digests;
    for (const std::string& file : files) digests[file] = digestOfFile(file);
    if (writeTimes(files) != timesBefore) {
      for (auto& entry : digests) entry.second.clear();  // saved while we read
    }
    loaded.digests = digests;
  }
  loaded.result = std::move(result);
  loaded.inputs = inputs;
  return loaded;
}

}  // namespace ks
