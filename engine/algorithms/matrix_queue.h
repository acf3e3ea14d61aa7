// The out-of-order queue behind ks::Matrix. Each block of memory remembers who last wrote it and who has read
// it since; a command names the blocks that it reads and writes, and waits for just those events.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "algorithms/linear_algebra.h"
#include "algorithms/reducer.h"

namespace ks {

struct MatrixStorage {
  cl::Buffer buffer;
  std::size_t bytes = 0;
  cl::Event lastWrite;
  std::vector<cl::Event> readsSince;
};

class MatrixQueue : public std::enable_shared_from_this<MatrixQueue> {
 public:
  using Events = std::vector<cl::Event>;
  using Storages = std::vector<MatrixStorage*>;

  static constexpr std::size_t kLineBytes = 64;

  explicit MatrixQueue(const Device& device);
  ~MatrixQueue();

  const Device& device() const { return compute_.device(); }
  const cl::CommandQueue& handle() const { return queue_; }
  bool isOutOfOrder() const { return isOutOfOrder_; }

  // Rounded up to whole lines, with undefined contents. Memory that is let go is used again, its events with
  // it, so a loop that runs ahead of the device neither allocates nor piles up buffers.
  std::shared_ptr<MatrixStorage> allocate(std::size_t bytes);

  // `enqueue` must start after the events that it is given, and return the event that ends its work.
  cl::Event submit(const Storages& reads, const Storages& writes,
                   const std::function<cl::Event(const Events& after)>& enqueue);
  // For one or more kernels, each after the one before.
  cl::Event launch(const Storages& reads, const Storages& writes,
                   const std::function<void(ComputeContext&, const Launcher&)>& work);
  cl::Event reduce(Reduction reduction, Scalar real, std::int64_t count, MatrixStorage& values,
                   MatrixStorage& result);

  // Keeps a copy of `bytes` until the device has them.
  void upload(std::span<const std::byte> bytes, MatrixStorage& to);

  void finish() const;

  static bool isOver(const cl::Event& event);

 private:
  struct Upload {
    std::vector<std::byte> bytes;
    cl::Event done;
  };

  void recycle(std::unique_ptr<MatrixStorage> storage);
  void noteRead(MatrixStorage& storage, const cl::Event& event);

  std::mutex mutex_;
  ComputeContext compute_;
  bool isOutOfOrder_;
  cl::CommandQueue queue_;
  Reducer reducer_;
  std::deque<std::unique_ptr<MatrixStorage>> spare_;  // the oldest first
  std::size_t spareBytes_ = 0;
  std::deque<Upload> uploads_;
};

}  // namespace ks
