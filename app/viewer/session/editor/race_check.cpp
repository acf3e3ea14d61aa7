#include "viewer/session/editor/race_check.h"

#include <algorithm>

#include "base/text.h"

namespace ks {

void RaceCheck::start(const ScenePtr& scene, const Settings& chosen, CheckOptions options) {
  // The other settings may be counts, and Oclgrind needs those small.
  for (const auto& [name, text] : chosen) {
    const ParamSpec* param = findNamed(scene->spec.params, name);
    if (param && (param->type == ParamType::Bool || param->type == ParamType::Choice))
      options.settings[name] = text;
  }
  verdict_.reset();
  checked_ = scene->files();
  check_.start([scene, options](const std::stop_token& stop) mutable {
    options.stop = stop;
    return sanitizeScene(scene, options);
  });
}

bool RaceCheck::update(const std::vector<Document>& documents) {
  if (!isRunning() && !verdict_) return false;
  const bool isCurrent = std::ranges::all_of(checked_, [&](const SourceFile& file) {
    return std::ranges::any_of(documents,
                               [&](const Document& document) { return document.saved.text == file.text; });
  });
  if (!isCurrent) {
    cancel();
    verdict_.reset();
    return true;
  }
  if (!check_.isReady()) return false;
  verdict_ = check_.get();
  return true;
}

}  // namespace ks
