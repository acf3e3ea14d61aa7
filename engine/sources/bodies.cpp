// bodies(FILE, COUNT): fills one float4 buffer with x, y, z and mass, and a second with velocities, and sets
// the parameter COUNT. A user who sets COUNT gets that many of the file's first bodies.
// A third buffer, of three floats, takes the system's BodyScales: length, mass and acceleration. With it, a
// file that is not in N-body units also sets the parameters `timestep` and `softening`.
#include <algorithm>
#include <cmath>

#include "formats/bodies.h"
#include "formats/body_scales.h"
#include "platform/files.h"
#include "sources/source.h"

namespace ks {
namespace {

void giveBodyScales(const BodyScales& scales, const SourceRequest& request, SourceResult& result) {
  if (request.buffers.size() < 3) return;
  const std::array sizes{static_cast<float>(scales.length), static_cast<float>(scales.mass),
                         static_cast<float>(scales.acceleration)};
  if (!std::ranges::all_of(sizes, [](float size) { return std::isnormal(size); })) {
    reject({request.arguments[0].text},
           "in these units lengths are about {:.1g}, masses {:.1g} and accelerations {:.1g}, which floats "
           "cannot "
           "hold; use others",
           scales.length, scales.mass, scales.acceleration);
  }
  const auto array = std::make_shared<HostArray>(HostArray::zeros({Scalar::Float}, {std::ssize(sizes)}));
  std::ranges::copy(sizes, array->as<float>().begin());
  result.arrays[request.buffers[2]->name] = array;
  if (scales.timestep) result.parameters["timestep"] = fmt::format("{:.2g}", *scales.timestep);
  if (scales.softening) result.parameters["softening"] = fmt::format("{:.2g}", *scales.softening);
}

SourceResult loadBodies(const SourceRequest& request) {
  request.requireArguments(2, "bodies(FILE, COUNT)");
  const ElementType kVector{Scalar::Float, 4};
  const std::array kTypes{kVector, kVector, ElementType{Scalar::Float}};
  const auto wanted = std::span(kTypes).first(request.buffers.size() > 2 ? 3 : 2);
  if (!std::ranges::equal(request.buffers, wanted, {}, &BufferSpec::type)) {
    reject(request.call.location,
           "bodies fill two buffers of float4, first positions, then velocities, and "
           "perhaps one of float with their scales");
  }
  SourceResult result;
  const std::string& file = request.arguments[0].text;
  if (file.empty()) {
    giveBodyScales({}, request, result);
    return result;
  }

  BodySystem system = parseBodies(readFile(file), file);
  std::vector<Body>& bodies = system.bodies;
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
  result.arrays = {{request.buffers[0]->name, positions}, {request.buffers[1]->name, velocities}};
  result.parameters[countName] = std::to_string(count);
  bodies.resize(count);
  giveBodyScales(scalesOf(system), request, result);
  return result;
}

}  // namespace

SourceKind sources::bodies() {
  return {"bodies", loadBodies};
}

}  // namespace ks
