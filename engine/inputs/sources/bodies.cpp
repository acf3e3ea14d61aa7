// bodies(FILE, COUNT): fills one float4 buffer with x, y, z and mass, and a second with velocities, and sets
// the parameter COUNT. A user who sets COUNT gets that many of the file's first bodies.
#include "inputs/bodies.h"

#include <algorithm>

#include "base/files.h"
#include "inputs/source.h"

namespace ks {
namespace {

SourceResult loadBodies(const SourceRequest& request) {
  request.requireArguments(2, "bodies(FILE, COUNT)");
  constexpr ElementType kVector{Scalar::Float, 4};
  const auto holdsVectors = [&](const BufferSpec* buffer) { return buffer->type == kVector; };
  if (request.buffers.size() != 2 || !std::ranges::all_of(request.buffers, holdsVectors))
    reject(request.call.location, "bodies fill two buffers of float4: first positions, then velocities");
  const std::string& file = request.arguments[0].text;
  if (file.empty()) return {};

  const std::vector<Body> bodies = parseBodies(readFile(file), file);
  const std::string& countName = request.call.arguments[1];
  const std::int64_t count =
      request.settings.contains(countName) ? request.arguments[1].integer() : std::ssize(bodies);
  if (count < 0 || count > std::ssize(bodies))
    reject({file}, "'{}' is {}, but the file has {} bodies; leave it unset to take them all", countName,
           count, bodies.size());

  const auto positions = std::make_shared<HostArray>(HostArray::zeros(kVector, {count}));
  const auto velocities = std::make_shared<HostArray>(*positions);
  for (std::int64_t i = 0; i < count; ++i) {
    std::ranges::copy(bodies[i].position, &positions->as<float>()[4 * i]);
    positions->as<float>()[4 * i + 3] = bodies[i].mass;
    std::ranges::copy(bodies[i].velocity, &velocities->as<float>()[4 * i]);
  }
  return {{{request.buffers[0]->name, positions}, {request.buffers[1]->name, velocities}},
          {{countName, std::to_string(count)}}};
}

}  // namespace

SourceKind sources::bodies() {
  return {"bodies", loadBodies};
}

}  // namespace ks
