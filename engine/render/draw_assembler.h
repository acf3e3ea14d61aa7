// Makes a Draw of what a scene's kernels wrote, without leaving the device: it checks indices and counts, and
// adds what a sheet or a trail leaves unsaid. Call it inside Allocator::withVertexBuffers.
#pragma once

#include "render/allocator.h"
#include "render/draw_list.h"

namespace ks {

// How the elements of a line's indices, or else of its positions, make triangles, segments or instances.
struct Topology {
  Topology(const DrawSpec& spec, const Shape& positions, const ElementType* indexType);

  std::int64_t primitivesOf(std::int64_t elements) const {
    return std::max<std::int64_t>(0, elements / elementsInRow - rowsWithoutAny) * primitivesInRow;
  }

  bool isGrid = false;  // a sheet or trails
  std::int64_t elementsInRow = 1;
  std::int64_t primitivesInRow = 1;
  std::int64_t rowsWithoutAny = 0;
};

class DrawAssembler {
 public:
  explicit DrawAssembler(Allocator& allocator) : allocator_(allocator) {}

  // `draw` has the scene's own buffers, and no command yet.
  Draw assemble(Draw draw, const std::optional<DrawBuffer>& count);
  // Frees all that it has made.
  void forget() { derived_.clear(); }

 private:
  using Inputs = std::vector<std::int64_t>;
  struct Derived {
    DrawBuffer buffer;
    Inputs inputs;
  };

  void assembleMesh(Draw& draw, const Topology& topology, std::int64_t triangles,
                    const std::optional<DrawBuffer>& count);
  void assembleLines(Draw& draw, const Topology& topology, std::int64_t segments);
  // Runs a kernel of geometry.cl over the result's shape, unless its `inputs` are as they were.
  template <typename... Arguments>
  DrawBuffer derive(const Draw& draw, const char* kernel, const std::string& of, const ElementType& type,
                    const Shape& shape, const Shape& range, const Inputs& inputs,
                    const Arguments&... arguments);

  Allocator& allocator_;
  std::map<std::pair<std::size_t, std::string>, Derived> derived_;  // by line and name
  std::uint64_t versions_ = 0;
};

}  // namespace ks
