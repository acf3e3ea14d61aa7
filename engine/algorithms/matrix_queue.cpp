#include "algorithms/matrix_queue.h"

#include <algorithm>

namespace ks {
namespace {

cl::NDRange matrixRange(const Shape& shape) {
  const auto extent = [&](std::size_t d) { return static_cast<std::size_t>(shape[d]); };
  return shape.size() == 1 ? cl::NDRange(extent(0)) : cl::NDRange(extent(0), extent(1));
}

}  // namespace

MatrixQueue::MatrixQueue(const Device& device)
    : compute_(device),
      isOutOfOrder_((device.handle.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() &
                     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0),
      queue_(compute_.context(), device.handle, isOutOfOrder_ ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) {}

MatrixQueue::~MatrixQueue() {
  clFinish(queue_());
}

std::shared_ptr<MatrixStorage> MatrixQueue::allocate(std::size_t bytes) {
  bytes = std::max<std::size_t>(1, piecesOf(bytes, kLineBytes)) * kLineBytes;
  std::unique_ptr<MatrixStorage> storage;
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(spare_, bytes, [](const auto& spare) { return spare->bytes; });
    if (found != spare_.end()) {
      storage = std::move(*found);
      spare_.erase(found);
      spareBytes_ -= bytes;
    }
  }
  if (!storage) {
    storage = std::make_unique<MatrixStorage>(
        MatrixStorage{cl::Buffer(compute_.context(), CL_MEM_READ_WRITE, bytes), bytes});
  }
  return {storage.release(), [self = shared_from_this()](MatrixStorage* unused) {
            self->recycle(std::unique_ptr<MatrixStorage>(unused));
          }};
}

void MatrixQueue::recycle(std::unique_ptr<MatrixStorage> storage) {
  constexpr std::size_t kMostSpares = 64;
  const std::lock_guard lock(mutex_);
  spareBytes_ += storage->bytes;
  spare_.push_back(std::move(storage));
  while (spare_.size() > kMostSpares || spareBytes_ > device().memory / 8) {
    spareBytes_ -= spare_.front()->bytes;
    spare_.pop_front();  // OpenCL keeps the buffer until its commands are done
  }
}

cl::Event MatrixQueue::submit(const Storages& reads, const Storages& writes,
                              const std::function<cl::Event(const Events&)>& enqueue) {
  const std::lock_guard lock(mutex_);
  Events after;
  const auto waitFor = [&](const cl::Event& event) {
    if (event() && std::ranges::count(after, event(), &cl::Event::get) == 0) after.push_back(event);
  };
  for (const MatrixStorage* storage : reads) waitFor(storage->lastWrite);
  for (const MatrixStorage* storage : writes) {
    waitFor(storage->lastWrite);
    std::ranges::for_each(storage->readsSince, waitFor);
  }

  cl::Event done = enqueue(after);
  for (MatrixStorage* storage : reads) noteRead(*storage, done);
  for (MatrixStorage* storage : writes) {
    storage->lastWrite = done;
    storage->readsSince.clear();
  }
  queue_.flush();
  while (!uploads_.empty() && (!uploads_.front().done() || isOver(uploads_.front().done)))
    uploads_.pop_front();
  return done;
}

// A matrix that is read for ever and never written must not collect events for ever.
void MatrixQueue::noteRead(MatrixStorage& storage, const cl::Event& event) {
  constexpr std::size_t kMostReads = 32;
  storage.readsSince.push_back(event);
  if (storage.readsSince.size() < kMostReads) return;
  cl::Event all;
  queue_.enqueueMarkerWithWaitList(&storage.readsSince, &all);
  storage.readsSince = {all};
}

cl::Event MatrixQueue::launch(const Storages& reads, const Storages& writes,
                              const std::function<void(ComputeContext&, const Launcher&)>& work) {
  return submit(reads, writes, [&](Events after) {
    work(compute_, [&](const Kernel& kernel, const Shape& range, const Shape& group) {
      cl::Event done;
      queue_.enqueueNDRangeKernel(kernel.handle, cl::NullRange, matrixRange(range), matrixRange(group),
                                  &after, &done);
      after = {done};
    });
    return after.at(0);
  });
}

// The reducer works on the context's in-order queue, so a barrier and a marker tie that into the events.
cl::Event MatrixQueue::reduce(Reduction reduction, Scalar real, std::int64_t count, MatrixStorage& values,
                              MatrixStorage& result) {
  return submit({&values}, {&result}, [&](const Events& after) {
    const cl::CommandQueue& inOrder = compute_.queue();
    inOrder.enqueueBarrierWithWaitList(&after);
    reducer_.reduce(compute_, "reduce", reduction,
                    {{real}, {count}, std::make_shared<cl::Buffer>(values.buffer)},
                    {{real}, {1}, std::make_shared<cl::Buffer>(result.buffer)});
    compute_.timeline() = {};
    cl::Event done;
    inOrder.enqueueMarkerWithWaitList(nullptr, &done);
    inOrder.flush();
    return done;
  });
}

// Not through a buffer made with CL_MEM_COPY_HOST_PTR: NVIDIA's driver then waits for all earlier work.
void MatrixQueue::upload(std::span<const std::byte> bytes, MatrixStorage& to) {
  std::vector<std::byte> staged(bytes.begin(), bytes.end());
  submit({}, {&to}, [&](const Events& after) {
    Upload& upload = uploads_.emplace_back(Upload{std::move(staged)});
    queue_.enqueueWriteBuffer(to.buffer, CL_FALSE, 0, bytes.size(), upload.bytes.data(), &after,
                              &upload.done);
    return upload.done;
  });
}

void MatrixQueue::finish() const {
  queue_.finish();
  compute_.finish();
}

bool MatrixQueue::isOver(const cl::Event& event) {
  return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE;  // failures are negative
}

}  // namespace ks
