#include "runtime/source_loader.h"

#include "base/text.h"

namespace ks {
namespace {

std::vector<const BufferSpec*> buffersFilledBy(const SourceCall& call, const SceneSpec& spec) {
  std::vector<const BufferSpec*> buffers;
  for (const BufferSpec& buffer : spec.buffers) {
    if (buffer.source && buffer.source->text() == call.text()) buffers.push_back(&buffer);
  }
  return buffers;
}

void requireContentsFit(const Configuration& configuration) {
  for (const auto& [name, given] : configuration.contents) {
    const BufferLayout& layout = configuration.layouts.at(name);
    const bool fits = layout.shape.size() == 1 ? elementCount(given->shape) <= layout.shape[0]
                                               : given->shape == layout.shape;
    if (fits && given->type == layout.type) continue;
    reject(configuration.spec().findBuffer(name)->location,
           "the source gives {} {}, which does not fit {} {}{}", given->type.name(),
           formatShape(given->shape), layout.type.name(), name, formatShape(layout.shape));
  }
}

}  // namespace

Configuration SourceLoader::configure(const Controls& controls, bool onCpu,
                                      const std::function<bool()>& superseded) {
  if (std::exchange(sceneName_, controls.scene->name) != controls.scene->name) loaded_.clear();
  const SceneSpec& spec = controls.scene->spec;
  const Parameters chosen = resolveParameters(spec.params, controls.settings, onCpu);
  Configuration configuration{.controls = controls, .parameters = chosen};

  for (const BufferSpec& buffer : spec.buffers) {
    if (!buffer.source) continue;
    SourceRequest request{*buffer.source,
                          buffersFilledBy(*buffer.source, spec),
                          {},
                          controls.settings,
                          controls.view,
                          controls.size,
                          onCpu,
                          superseded,
                          controls.modestDefaults};
    if (request.buffers.front() != &buffer) continue;
    for (const std::string& argument : buffer.source->arguments)
      request.arguments.push_back(chosen.at(argument));
    const SourceResult& result = load(request);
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

const SourceResult& SourceLoader::load(const SourceRequest& request) {
  Loaded& loaded = loaded_[request.call.text()];
  if (!loaded.kind.load) loaded.kind = findSource(request.call);

  Inputs inputs{request.arguments};
  for (const std::string& argument : request.call.arguments)
    inputs.setByUser.push_back(request.settings.contains(argument));
  for (const BufferSpec* buffer : request.buffers) inputs.buffers.emplace_back(buffer->name, buffer->type);
  if (request.wantsSmallSample) inputs.canvas = request.canvas;
  if (loaded.kind.followsView) {
    inputs.view = request.view;
    inputs.canvas = request.canvas;
  }
  if (loaded.inputs != inputs) {
    loaded.result = loaded.kind.load(request);
    loaded.inputs = inputs;
  }
  return loaded.result;
}

}  // namespace ks
