#include "gl/shared_presenter.h"

#include <cstdlib>

#include "compute/driver_error.h"
#include "gl/context_properties.h"

namespace ks {
namespace {

Handover chooseHandover(const Device& device) {
  const char* wanted = std::getenv("KS_GL_EVENT");
  const bool refused = wanted && *wanted == '0';
  return device.has("cl_khr_gl_event") && !refused ? Handover::Events : Handover::Finish;
}

}  // namespace

std::unique_ptr<SharedPresenter> SharedPresenter::create(const Device& device, PictureMailbox& mailbox) {
  if (const std::string refusal = whyNotOffered(device); !refusal.empty()) throw SharingError(refusal);
  if (!device.hasImages)
    throw SharingError(fmt::format("{} has no images, so it cannot write to a texture", device.name));
  try {
    auto presenter =
        std::make_unique<SharedPresenter>(device, sharingProperties(currentGlContext().value()), mailbox);
    presenter->selfTest();
    return presenter;
  } catch (const cl::Error& error) {
    throw SharingError(fmt::format("{}: {}", describeMismatch(device), describeCall(error)));
  }
}

SharedPresenter::SharedPresenter(const Device& device, std::vector<cl_context_properties> properties,
                                 PictureMailbox& mailbox)
    : Presenter(device, std::move(properties)), mailbox_(mailbox), handover_(chooseHandover(device)) {}

// Some drivers report success at every call and still share nothing.
void SharedPresenter::selfTest() {
  constexpr Size kSize{16, 8};
  const auto count = static_cast<cl_uint>(kSize.pixels());
  std::vector<cl_uint> expected(count);
  for (cl_uint i = 0; i < count; ++i) expected[i] = 0x9E3779B9U * (i + 1);
  std::vector<cl_uint> seen(count);
  Kernel& writePattern = compute().standardKernel("sharing_test.cl", "write_pattern");
  const auto write = [&](const DeviceArray& words) {
    compute().launchGuarded("self-test", writePattern.with(words.buffer(), count), words.shape);
  };

  const DeviceArray vertices = allocateVertices({Scalar::UInt}, {count});
  withVertexBuffers([&] { write(vertices); });
  requireSharing();
  glBindBuffer(GL_ARRAY_BUFFER, vertexBufferOf(vertices));
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, vertices.bytes(), seen.data());
  if (seen != expected)
    throw SharingError("the self-test failed: OpenGL did not see what a kernel wrote to a shared buffer");

  const DeviceArray pixels = compute().allocate({Scalar::UInt}, {count});
  const SharedTexture target(compute().context(), kSize);
  write(pixels);
  fill(target, pixels);
  seen.assign(count, 0);
  glBindTexture(GL_TEXTURE_2D, target.texture->id());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, seen.data());
  if (seen != expected)
    throw SharingError("the self-test failed: OpenGL did not see what OpenCL wrote to a shared texture");
}

DeviceArray SharedPresenter::allocateVertices(ElementType type, const Shape& shape) {
  if (!failure_.empty()) return allocate(type, shape);
  try {
    DeviceArray array{type, shape};
    const auto shared =
        std::make_shared<SharedBuffer>(compute().context(), std::max(array.bytes(), type.bytes()));
    array.storage = std::shared_ptr<cl::Buffer>(shared, &shared->memory);
    vertexBuffers_.push_back(shared);
    return array;
  } catch (const SharingError& error) {
    stopSharing(error, Holder::Gl);
    return allocate(type, shape);
  }
}

void SharedPresenter::withVertexBuffers(const std::function<void()>& work) {
  std::erase_if(vertexBuffers_, [](const auto& buffer) { return buffer.expired(); });
  std::vector<cl::Memory> objects;
  for (const auto& buffer : vertexBuffers_) objects.push_back(buffer.lock()->memory);
  std::optional<SharedScope> scope;
  try {
    scope.emplace(compute(), std::move(objects), handover_);
  } catch (const SharingError& error) {
    stopSharing(error, Holder::Gl);
  }
  work();
  try {
    if (scope) scope->giveBack();
  } catch (const SharingError& error) {
    stopSharing(error, Holder::OpenCl);
  }
}

// Each DeviceArray points at its SharedBuffer's `memory`, and so follows it.
void SharedPresenter::stopSharing(const SharingError& cause, Holder holder) {
  failure_ = cause.what();
  for (; !vertexBuffers_.empty(); vertexBuffers_.pop_back()) {
    const auto shared = vertexBuffers_.back().lock();
    if (!shared) continue;
    const std::size_t bytes = shared->memory.getInfo<CL_MEM_SIZE>();
    cl::Buffer plain(compute().context(), CL_MEM_READ_WRITE, bytes);
    if (holder == Holder::OpenCl) {
      compute().queue().enqueueCopyBuffer(shared->memory, plain, 0, 0, bytes);
    } else {
      std::vector<std::byte> contents(bytes);
      glBindBuffer(GL_ARRAY_BUFFER, shared->vertices.id());
      glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes), contents.data());
      compute().queue().enqueueWriteBuffer(plain, CL_TRUE, 0, bytes, contents.data());
    }
    compute().finish();
    shared->memory = std::move(plain);
  }
}

void SharedPresenter::requireSharing() const {
  if (!failure_.empty()) throw SharingError(failure_);
}

void SharedPresenter::showPicture(const DeviceArray& rgba, const Framing& framing) {
  requireSharing();
  const SharedTexture& target = unusedTarget(framing.size);
  fill(target, rgba);
  // Events order only this thread's GL context, and the window has another.
  if (handover_ == Handover::Events) {
    compute().finish();
    glFinish();
  }
  mailbox_.post({target.texture, framing});
}

void SharedPresenter::showPoints(const PointCloud& cloud, const Look& look, const Framing& framing) {
  requireSharing();
  if (!pointRenderer_) pointRenderer_.emplace();
  const SharedTexture& target = unusedTarget(framing.size);
  compute().timeline().timeOnHost({"draw points", Activity::Draw}, [&] {
    pointRenderer_->draw(cloud, vertexBufferOf(cloud.positions),
                         cloud.colors ? vertexBufferOf(*cloud.colors) : 0, look, *target.texture);
    glFinish();
  });
  mailbox_.post({target.texture, framing});
}

void SharedPresenter::fill(const SharedTexture& target, const DeviceArray& rgba) {
  const Size size = target.texture->size();
  const std::array<std::size_t, 3> corner{0, 0, 0};
  const std::array<std::size_t, 3> extent{static_cast<std::size_t>(size.width),
                                          static_cast<std::size_t>(size.height), 1};
  compute().queue().flush();  // the frame's kernels can run while we acquire
  SharedScope scope(compute(), {target.image}, handover_);
  try {
    compute().record({"to texture"}, [&](cl::Event* event) {
      compute().queue().enqueueCopyBufferToImage(rgba.buffer(), target.image, 0, corner, extent, nullptr,
                                                 event);
    });
  } catch (const cl::Error& error) {
    throw SharingError(describeCall(error));
  }
  scope.giveBack();
}

SharedTexture& SharedPresenter::unusedTarget(Size size) {
  return targets_.unused(size, mailbox_,
                         [&] { return std::make_unique<SharedTexture>(compute().context(), size); });
}

GLuint SharedPresenter::vertexBufferOf(const DeviceArray& array) const {
  for (const auto& weak : vertexBuffers_) {
    if (const auto buffer = weak.lock(); buffer && &buffer->memory == array.storage.get())
      return buffer->vertices.id();
  }
  throw std::logic_error("the buffer was not made by allocateVertices");
}

}  // namespace ks
