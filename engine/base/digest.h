// Short names for contents, to tell whether something has changed. They are no defence against a forger.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace ks {

class Digest {
 public:
  Digest();
  Digest& add(std::string_view bytes);
  std::string text() const;

 private:
  std::shared_ptr<void> state_;
};

inline std::string digestOf(std::string_view bytes) {
  return Digest().add(bytes).text();
}

}  // namespace ks
