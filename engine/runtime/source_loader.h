// Calls a scene's sources, and again only when what they depend on has changed.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "inputs/source.h"
#include "runtime/configuration.h"

namespace ks {

class SourceLoader {
 public:
  // Gives the parameters their values (defaults, then what files say, then settings) and lays out the
  // buffers.
  Configuration configure(
      const Controls& controls, bool onCpu, const std::function<bool()>& superseded = [] { return false; });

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
  };

  const SourceResult& load(const SourceRequest& request);

  std::string sceneName_;
  std::map<std::string, Loaded> loaded_;  // by the text of the call
};

}  // namespace ks
