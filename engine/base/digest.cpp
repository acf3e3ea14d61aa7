#include "base/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace ks {

Digest::Digest() : state_(XXH3_createState(), XXH3_freeState) {
  XXH3_128bits_reset(static_cast<XXH3_state_t*>(state_.get()));
}

Digest& Digest::add(std::string_view bytes) {
  XXH3_128bits_update(static_cast<XXH3_state_t*>(state_.get()), bytes.data(), bytes.size());
  return *this;
}

std::string Digest::text() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(static_cast<XXH3_state_t*>(state_.get()));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace ks
