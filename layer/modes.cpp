#include "layer/modes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <sstream>

#include "layer/layer.h"

namespace ks::layer {
namespace {

constexpr std::array kActionWords{"fail", "lose", "swallow", "crash", "hang"};
constexpr std::array kPlainWords{"report",        "share",        "events", "zeros", "gpu",  "no-fp64",
                                 "no-images",     "group",        "local",  "cap",   "lazy", "memory",
                                 "crash-with-gl", "kernel-group", "vendor", "refuse"};

void readFault(std::string text, Fault& fault) {
  fault.code = CL_OUT_OF_RESOURCES;
  if (const std::size_t colon = text.find(':'); colon != std::string::npos) {
    fault.code = std::stoi(text.substr(colon + 1));
    text.resize(colon);
  }
  const std::size_t at = text.find('@');
  fault.where = text.substr(0, at);
  if (at == std::string::npos) return;
  fault.firstTurn = std::stol(text.substr(at + 1));
  fault.persists = text.ends_with('+');
}

struct CurrentModes {
  std::mutex mutex;
  std::shared_ptr<const Modes> value;
};

// The layer's state is never destroyed, because programs call OpenCL from their own static destructors.
CurrentModes& currentModes() {
  static auto* current = new CurrentModes;
  return *current;
}

}  // namespace

Modes::Modes(const std::string& text) {
  std::istringstream words(text);
  for (std::string word; std::getline(words, word, ',');) {
    const std::size_t equals = word.find('=');
    const std::string key = word.substr(0, equals);
    const std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
    if (const auto* action = std::ranges::find(kActionWords, key); action != kActionWords.end()) {
      faults_.emplace_back().action = static_cast<Fault::Action>(action - kActionWords.begin());
      readFault(value, faults_.back());
    } else if (std::ranges::count(kPlainWords, key) > 0) {
      values_[key] = value;
    } else if (!key.empty()) {
      fmt::print(stderr, "test layer: unknown mode '{}'\n", word);
      std::abort();
    }
  }
}

std::optional<std::size_t> Modes::number(const std::string& word) const {
  return has(word) ? std::optional<std::size_t>(std::stoull(values_.at(word))) : std::nullopt;
}

std::shared_ptr<const Modes> modes() {
  const std::lock_guard lock(currentModes().mutex);
  return currentModes().value;
}

void setModes(const std::string& text) {
  const std::lock_guard lock(currentModes().mutex);
  currentModes().value = std::make_shared<const Modes>(text);
}

}  // namespace ks::layer
