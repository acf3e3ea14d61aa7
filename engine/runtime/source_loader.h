// Calls a scene's sources, and again only when what they depend on has changed.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "runtime/configuration.h"
#include "runtime/frame_report.h"
#include "sources/source.h"

namespace ks {

// Asks a compiler for the types that the buffers are declared with. It sees only the parameters and the
// controls.
using TypeMeasurer = std::function<OwnTypes(const Configuration&)>;

class SourceLoader {
 public:
  // Gives the parameters their values (defaults, then what files say, then settings) and lays out the
  // buffers.
  Configuration configure(const Controls& controls, const DeviceTraits& device,
                          const std::stop_token& stop = {}, const TypeMeasurer& measure = {});
  // The slow work that sources have reported since the last call, added up by name.
  std::vector<Span> takeSpans() { return std::exchange(spans_, {}); }

 private:
  struct Inputs {
    std::vector<Value> arguments;
    std::vector<bool> setByUser;
    std::vector<std::pair<std::string, ElementType>> buffers;
    View view;
    Size canvas;

    bool operator==(const Inputs&) const = default;
  };
  struct Loaded {
    SourceKind kind;
    std::optional<Inputs> inputs;
    SourceResult result;
    Settings digests;
  };

  const Loaded& load(const SourceRequest& request, const std::vector<std::string>& files);

  std::tuple<ScenePtr, Macros, std::size_t> measuredFor_;  // and the device
  OwnTypes measured_;
  std::string sceneName_;
  std::map<std::string, Loaded> loaded_;  // by the text of the call
  std::vector<Span> spans_;
};

}  // namespace ks
