// The tests of our sharing are only as good as the layer is strict, so here it is misused on purpose.
#include "drivers/test_layer.h"
#include "gl/context_properties.h"
#include "gl/shared_objects.h"
#include "viewer/window.h"

namespace ks::test {
namespace strictness {

class StrictLayer : public UnderLayer {
 protected:
  void SetUp() override {
    UnderLayer::SetUp();
    if (IsSkipped()) return;
    display();
    window.emplace(Size{64, 64}, true, nullptr);
    setLayerModes("share");
    compute.emplace(testDevice(), sharingProperties(currentGlContext().value()));
    buffer.emplace(compute->context(), sizeof(cl_uint));
    writeByGl(7);
  }

  cl_int acquire(const cl::Memory& memory) {
    return clEnqueueAcquireGLObjects(queue(), 1, &memory(), 0, nullptr, nullptr);
  }
  cl_int release(const cl::Memory& memory) {
    return clEnqueueReleaseGLObjects(queue(), 1, &memory(), 0, nullptr, nullptr);
  }
  cl_int fill(cl_uint word) {
    return clEnqueueFillBuffer(queue(), buffer->memory(), &word, sizeof word, 0, sizeof word, 0, nullptr,
                               nullptr);
  }
  cl_command_queue queue() { return compute->queue()(); }

  void writeByGl(cl_uint word) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertices.id());
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof word, &word);
  }
  cl_uint readByGl() {
    cl_uint word = 0;
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertices.id());
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof word, &word);
    return word;
  }

  std::optional<Window> window;
  std::optional<ComputeContext> compute;
  std::optional<SharedBuffer> buffer;
};

TEST_F(StrictLayer, DataMovesOnlyAtAcquireAndAtTheWaitAfterRelease) {
  ASSERT_EQ(acquire(buffer->memory), CL_SUCCESS);
  cl_uint seen = 0;
  compute->queue().enqueueReadBuffer(buffer->memory, CL_TRUE, 0, sizeof seen, &seen);
  EXPECT_EQ(seen, 7);
  fill(8);
  compute->finish();
  EXPECT_EQ(readByGl(), 7);
  ASSERT_EQ(release(buffer->memory), CL_SUCCESS);
  EXPECT_EQ(readByGl(), 7);
  compute->finish();
  EXPECT_EQ(readByGl(), 8);
  buffer.reset();
  EXPECT_EQ(layerCounts().violations, 0);
  EXPECT_EQ(layerCounts().acquires, 1);
}

TEST_F(StrictLayer, WithGlEventsTheReleaseIsEnough) {
  setLayerModes("share,events");
  acquire(buffer->memory);
  fill(8);
  release(buffer->memory);
  EXPECT_EQ(readByGl(), 8);
}

TEST_F(StrictLayer, UseWithoutAnAcquireIsAnError) {
  EXPECT_EQ(fill(8), CL_INVALID_OPERATION);
  Kernel& kernel = compute->standardKernel("sharing_test.cl", "write_pattern");
  acquire(buffer->memory);
  compute->launchGuarded("", kernel.with(buffer->memory, cl_uint{1}), {1});
  release(buffer->memory);
  EXPECT_THROW(compute->launchGuarded("", kernel, {1}), cl::Error);
  const SharedTexture texture(compute->context(), {1, 1});
  EXPECT_THROW(compute->queue().enqueueFillImage(cl::Image2D(texture.image(), true), cl_float4{}, {0, 0, 0},
                                                 {1, 1, 1}),
               cl::Error);
  EXPECT_EQ(layerCounts().violations, 3);
}

TEST_F(StrictLayer, ASecondAcquireOrReleaseIsAnError) {
  EXPECT_EQ(acquire(buffer->memory), CL_SUCCESS);
  EXPECT_EQ(acquire(buffer->memory), CL_INVALID_OPERATION);
  EXPECT_EQ(release(buffer->memory), CL_SUCCESS);
  EXPECT_EQ(release(buffer->memory), CL_INVALID_OPERATION);
  EXPECT_EQ(layerCounts().violations, 2);
}

TEST_F(StrictLayer, AMissingReleaseIsAnError) {
  acquire(buffer->memory);
  buffer.reset();
  EXPECT_EQ(layerCounts().violations, 1);
}

TEST_F(StrictLayer, GlMayNotWriteToWhatIsAcquired) {
  acquire(buffer->memory);
  writeByGl(9);
  EXPECT_EQ(release(buffer->memory), CL_INVALID_OPERATION);
}

TEST_F(StrictLayer, ResizingASharedObjectIsAnError) {
  glBufferData(GL_ARRAY_BUFFER, 64, nullptr, GL_DYNAMIC_COPY);
  EXPECT_EQ(acquire(buffer->memory), CL_INVALID_OPERATION);
  const SharedTexture texture(compute->context(), {4, 2});
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_EQ(acquire(texture.image), CL_INVALID_OPERATION);
  EXPECT_EQ(layerCounts().violations, 2);
}

TEST_F(StrictLayer, DeletingASharedObjectIsAnErrorEvenIfItIsNeverUsedAgain) {
  {
    const cl::Buffer survivor = buffer->memory;
    buffer.reset();
  }
  EXPECT_EQ(layerCounts().violations, 1);
  SharedTexture texture(compute->context(), {1, 1});
  texture.texture.reset();
  EXPECT_EQ(acquire(texture.image), CL_INVALID_OPERATION);
}

TEST_F(StrictLayer, WrappingNeedsStorageACompleteTextureAndAContextThatShares) {
  const GlBuffer empty;
  glBindBuffer(GL_ARRAY_BUFFER, empty.id());
  EXPECT_THROW(cl::BufferGL(compute->context(), CL_MEM_READ_WRITE, empty.id()), cl::Error);
  const GlTexture incomplete({4, 4});
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  EXPECT_THROW(cl::ImageGL(compute->context(), CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, incomplete.id()),
               cl::Error);
  EXPECT_THROW(SharedBuffer(ComputeContext(testDevice()).context(), 4), SharingError);
  EXPECT_EQ(clGetGLObjectInfo(buffer->memory(), nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(layerCounts().violations, 4);
}

TEST_F(StrictLayer, TheContextMustMatchTheLiveOneAndGoFirst) {
  GlContextHandles mislabelled = currentGlContext().value();
  mislabelled.api = GlApi::Egl;
  EXPECT_THROW(ComputeContext(testDevice(), sharingProperties(mislabelled)), cl::Error);
  buffer.reset();
  window.reset();
  compute.reset();
  EXPECT_EQ(layerCounts().violations, 2);
}

TEST_F(StrictLayer, AnObjectThatIsNotReleasedShowsInTheCounts) {
  setLayerModes("");
  std::optional held = compute->allocate({Scalar::UInt}, {1});
  EXPECT_EQ(layerCounts().objectsMade - layerCounts().objectsFreed, 1);
  held.reset();
  EXPECT_EQ(layerCounts().objectsFreed, 1);
}

}  // namespace strictness
}  // namespace ks::test
