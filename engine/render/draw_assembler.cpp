#include "render/draw_assembler.h"

#include "render/solids.h"

namespace ks {
namespace {

const ElementType kWord{Scalar::UInt};

cl_uint word(std::int64_t number) {
  return static_cast<cl_uint>(number);
}

std::int64_t stampOf(const std::optional<DrawBuffer>& buffer) {
  return buffer ? static_cast<std::int64_t>(buffer->version) : -1;
}

// How many words lie between the first indices of two primitives.
cl_uint indexStride(const Draw& draw) {
  const int lanes = draw.indices->array.type.lanes;
  return lanes == 1 ? draw.spec->corners() : lanes;
}

}  // namespace

Topology::Topology(const DrawSpec& spec, const Shape& positions, const ElementType* indexType)
    : isGrid(!indexType && spec.corners() > 1 && positions.size() == 2) {
  elementsInRow = indexType && indexType->lanes > 1 ? 1 : spec.corners();
  if (!isGrid) return;
  const bool isSheet = spec.kind == DrawKind::Mesh;
  elementsInRow = std::max<std::int64_t>(1, positions[0]);
  primitivesInRow = (elementsInRow - 1) * (isSheet ? 2 : 1);
  rowsWithoutAny = isSheet ? 1 : 0;
}

template <typename... Arguments>
DrawBuffer DrawAssembler::derive(const Draw& draw, const char* kernel, const std::string& of,
                                 const ElementType& type, const Shape& shape, const Shape& range,
                                 const Inputs& inputs, const Arguments&... arguments) {
  Derived& derived = derived_[{draw.line, kernel + of}];
  DeviceArray& array = derived.buffer.array;
  if (array.type != type || array.shape != shape) {
    derived = {};
    array = allocator_.allocateVertices(type, shape);
  }
  if (derived.inputs == inputs) return derived.buffer;
  ComputeContext& compute = allocator_.compute();
  compute.launchGuarded(
      "assemble", compute.standardKernel("geometry.cl", kernel).with(array.buffer(), arguments...), range);
  derived.inputs = inputs;
  derived.buffer.version = ++versions_;
  return derived.buffer;
}

Draw DrawAssembler::assemble(Draw draw, const std::optional<DrawBuffer>& count) {
  const DeviceArray positions = draw.attributes.at("position").buffer->array;
  const Topology topology(*draw.spec, positions.shape, draw.indices ? &draw.indices->array.type : nullptr);
  const std::int64_t elements = draw.indices ? draw.indices->array.length() : positions.length();
  const std::int64_t primitives = topology.primitivesOf(elements);
  if (primitives == 0 || positions.length() == 0 || (count && count->array.length() == 0)) return draw;

  const bool isMesh = draw.spec->kind == DrawKind::Mesh;
  const cl_uint cornersOfSolid = isMesh ? 0 : word(std::ssize(meshOf(draw.spec->solid).indices));
  draw.command = isMesh ? DrawCommand{word(3 * primitives)} : DrawCommand{cornersOfSolid, word(primitives)};
  if (isMesh) assembleMesh(draw, topology, primitives, count);
  if (draw.spec->kind == DrawKind::Lines) assembleLines(draw, topology, primitives);
  if (!count) return draw;
  draw.indirect = derive(draw, "write_command", "", kWord, {sizeof(DrawCommand) / sizeof(cl_uint)}, {1},
                         {stampOf(count), elements, topology.elementsInRow}, count->array.buffer(),
                         cl_int{count->array.type.isSigned()}, word(elements), word(topology.elementsInRow),
                         word(topology.rowsWithoutAny), word(topology.primitivesInRow), cornersOfSolid);
  return draw;
}

void DrawAssembler::assembleMesh(Draw& draw, const Topology& topology, std::int64_t triangles,
                                 const std::optional<DrawBuffer>& count) {
  const std::optional<DrawBuffer> positions = draw.attributes.at("position").buffer;
  const Shape& shape = positions->array.shape;
  Attribute& grid = draw.attributes.at("grid");
  if (shape.size() == 2 && !grid.buffer) grid.constant.assign(shape.begin(), shape.end());
  if (draw.indices) {
    const std::int64_t vertices = positions->array.length();
    draw.indices = derive(draw, "check_triangles", "", kWord, {3 * triangles}, {triangles},
                          {stampOf(draw.indices), vertices}, draw.indices->array.buffer(), indexStride(draw),
                          word(triangles), word(vertices));
  }
  if (!topology.isGrid) return;
  const cl_uint2 size{{word(shape[0]), word(shape[1])}};
  draw.indices = derive(draw, "triangulate_sheet", "", kWord, {3 * triangles}, shape, shape, size);
  if (Attribute& normal = draw.attributes.at("normal"); !normal.buffer) {
    normal.buffer = derive(draw, "find_sheet_normals", "", {Scalar::Short, 4}, shape, shape,
                           {stampOf(positions), stampOf(count)}, positions->array.buffer(),
                           word(positions->array.type.lanes), size,
                           (count ? count : positions)->array.buffer(), cl_int{count.has_value()});
  }
}

// An instance cannot follow an index, so each segment gets a copy of its two ends.
void DrawAssembler::assembleLines(Draw& draw, const Topology& topology, std::int64_t segments) {
  if (!draw.indices && !topology.isGrid) return;
  const std::int64_t vertices = draw.attributes.at("position").buffer->array.length();
  for (auto& [name, attribute] : draw.attributes) {
    if (!attribute.buffer) continue;
    const DeviceArray from = attribute.buffer->array;
    const Inputs inputs{stampOf(attribute.buffer), stampOf(draw.indices), vertices};
    const auto gather = [&, &of = name](const char* kernel, const auto&... arguments) {
      return derive(draw, kernel, of, from.type, {2 * segments}, {segments}, inputs, from.buffer(),
                    word(static_cast<std::int64_t>(from.type.bytes() / sizeof(cl_uint))), word(segments),
                    arguments...);
    };
    attribute.buffer = draw.indices ? gather("gather_segments", draw.indices->array.buffer(),
                                             indexStride(draw), word(vertices))
                                    : gather("gather_trails", word(topology.elementsInRow));
  }
  draw.indices.reset();
}

}  // namespace ks
