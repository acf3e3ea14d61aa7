#include "sources/source.h"

#include "base/text.h"

namespace ks {

void SourceRequest::requireArguments(std::size_t count, std::string_view usage) const {
  if (arguments.size() != count) reject(call.location, "this source is called as {}", usage);
}

SourceKind findSource(const SourceCall& call) {
  const std::vector<SourceKind> all{
#define KS_ENTRY(name) sources::name(),
#include "sources.inc"
#undef KS_ENTRY
  };
  const SourceKind* found = findNamed(all, call.name);
  if (!found)
    reject(call.location, "unknown source '{}'{}", excerpt(call.name),
           suggestOrList(call.name, namesOf(all)));
  return *found;
}

}  // namespace ks
