#include "gl/windowless_rasterizer.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "base/job_thread.h"
#include "base/text.h"
#include "gl/geometry_renderer.h"
#include "platform/windowless_gl.h"

namespace ks {
namespace {

// The start of a buffer in host memory, for one scope. On a CPU nothing is copied.
class Mapping {
 public:
  Mapping(ComputeContext& compute, const DeviceArray& array, std::size_t bytes, cl_map_flags access)
      : compute_(compute), buffer_(array.buffer()) {
    memory = compute.queue().enqueueMapBuffer(buffer_, CL_TRUE, access, 0, bytes);
  }
  ~Mapping() { clEnqueueUnmapMemObject(compute_.queue()(), buffer_(), memory, 0, nullptr, nullptr); }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  void* memory = nullptr;

 private:
  ComputeContext& compute_;
  cl::Buffer buffer_;
};

class WindowlessRasterizer final : public Rasterizer {
 public:
  explicit WindowlessRasterizer(ComputeContext& compute) : compute_(compute) {
    thread_.run([this] { gl_ = std::make_unique<Gl>(); });
  }
  ~WindowlessRasterizer() override {
    thread_.run([this] { gl_.reset(); });
  }

  bool isSoftware() const override { return gl_->renderer.isSoftware(); }

  void build(const std::vector<DrawShaders>& shaders) override {
    thread_.run([&] { gl_->renderer.build(shaders); });
  }

  void draw(const DrawList& given, const DeviceArray& layer) override {
    DrawList list = given;
    compute_.finish();
    // Counts are read first, so that only what is drawn need be copied.
    for (Draw& draw : list.draws) {
      if (const auto indirect = std::exchange(draw.indirect, std::nullopt))
        std::memcpy(static_cast<void*>(&draw.command), compute_.read(indirect->array).bytes.data(),
                    sizeof draw.command);
    }
    thread_.run([&] {
      std::erase_if(gl_->copies, [](const auto& entry) { return entry.first.expired(); });
      for (const Draw& draw : list.draws) upload(draw);
      compute_.timeline().timeOnHost({"draw geometry", Activity::Draw}, [&] {
        gl_->renderer.draw(
            list, [&](const DrawBuffer& buffer) { return gl_->copies[buffer.array.storage].buffer.id(); });
        glFinish();
      });
      compute_.timeline().timeOnHost({"copy from GL", Activity::Copy, layer.bytes()}, [&] {
        const Mapping pixels(compute_, layer, layer.bytes(), CL_MAP_WRITE_INVALIDATE_REGION);
        gl_->renderer.readLayer(pixels.memory);
      });
    });
  }

 private:
  struct Copy {
    GlBuffer buffer;
    std::uint64_t version = 0;
    std::size_t bytes = 0;
    std::int64_t verticesUsed = 0;  // by indices
  };
  // All that belongs to the thread, in the order in which it must be made.
  struct Gl {
    WindowlessContext context;
    int version = gladLoadGL(WindowlessContext::findFunction);
    GeometryRenderer renderer;
    std::map<std::weak_ptr<cl::Buffer>, Copy, std::owner_less<>> copies;
  };

  void upload(const Draw& draw) {
    const std::int64_t elements = draw.spec->kind == DrawKind::Mesh
                                      ? draw.command.vertices
                                      : std::int64_t{draw.command.instances} * draw.spec->corners();
    if (draw.command.vertices == 0 || elements == 0) return;
    if (draw.indices) upload(*draw.indices, elements, true);
    const std::int64_t vertices =
        draw.indices ? gl_->copies[draw.indices->array.storage].verticesUsed : elements;
    for (const auto& entry : draw.attributes) {
      if (entry.second.buffer) upload(*entry.second.buffer, vertices, false);
    }
  }

  void upload(const DrawBuffer& buffer, std::int64_t elements, bool holdsIndices) {
    const std::size_t bytes = elements * buffer.array.type.bytes();
    Copy& copy = gl_->copies[buffer.array.storage];
    if (copy.version == buffer.version && copy.bytes >= bytes) return;
    compute_.timeline().timeOnHost({"copy to GL", Activity::Copy, bytes}, [&] {
      const Mapping contents(compute_, buffer.array, bytes, CL_MAP_READ);
      glBindBuffer(GL_ARRAY_BUFFER, copy.buffer.id());
      glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), contents.memory, GL_STREAM_DRAW);
      if (holdsIndices)
        copy.verticesUsed =
            1 + std::ranges::max(std::span(static_cast<const std::uint32_t*>(contents.memory), elements));
    });
    copy.bytes = 0;
    if (glGetError() == GL_OUT_OF_MEMORY)
      reject({}, "OpenGL has no memory for a buffer of {}", formatBytes(bytes));
    copy.version = buffer.version;
    copy.bytes = bytes;
  }

  ComputeContext& compute_;
  JobThread thread_;
  std::unique_ptr<Gl> gl_;
};

}  // namespace

std::unique_ptr<Rasterizer> makeWindowlessRasterizer(ComputeContext& compute) {
  return std::make_unique<WindowlessRasterizer>(compute);
}

}  // namespace ks
