#include <kernelscope/diagnostic.h>
#include <kernelscope/matrix.h>

#include <algorithm>

#include "algorithms/matrix_queue.h"
#include "base/text.h"
#include "opencl/kernel_style.h"
#include "opencl/launch_plan.h"
#include "opencl/precision.h"
#include "platform/system.h"

namespace ks {
namespace {

template <typename T>
constexpr Scalar kRealOf = std::is_same_v<T, double> ? Scalar::Double : Scalar::Float;

template <typename... Args>
[[noreturn]] void refuseMatrix(fmt::format_string<Args...> format, Args&&... args) {
  throw MatrixError(fmt::format(format, std::forward<Args>(args)...));
}

// The engine's exceptions are not in the installed header, so none may get out.
template <typename Work>
auto withMatrixErrors(const Work& work) {
  try {
    return work();
  } catch (const cl::Error& error) {
    throw MatrixError(describe(error));
  } catch (const DeviceError& error) {
    throw MatrixError(error.what());
  } catch (const InputError& error) {
    throw MatrixError(error.what());
  }
}

template <typename T>
void requireSameDevice(const Matrix<T>& a, const Matrix<T>& b) {
  if (a.device() == b.device()) return;
  refuseMatrix("the matrices belong to two MatrixDevice objects ({} and {}); create both with the same one",
               a.device().name(), b.device().name());
}

// Runs a kernel of elementwise.cl over `count` work-items, with `count` among its arguments.
void launchElementwise(const Device& device, const Launcher& launch, const Kernel& kernel,
                       std::int64_t count) {
  const Shape group = usualGroup(device, kernel, 1);
  launch(kernel, {piecesOf(count, group[0]) * group[0]}, group);
}

template <typename T>
cl_ulong elementwisePieces(const Device& device, std::size_t elements) {
  return piecesOf(elements, usesCpuKernels(device) ? realsInLine(kRealOf<T>) : 4);
}

// The one element of a matrix that is complete at `done`.
template <typename Result, typename T>
Pending<Result> pendingElement(Matrix<T> matrix, cl::Event done) {
  return {[done = std::move(done)] { return withMatrixErrors([&] { return MatrixQueue::isOver(done); }); },
          [held = std::make_shared<const Matrix<T>>(std::move(matrix))] {
            return static_cast<Result>(held->read()[0]);
          }};
}

}  // namespace

MatrixDevice::MatrixDevice(std::string_view choice)
    : queue_(withMatrixErrors(
          [&] { return std::make_shared<MatrixQueue>(chooseDevice(allDevices(), choice)); })) {}

const MatrixDevice& MatrixDevice::standard() {
  // Never destroyed: at exit a driver may be unloaded before our statics are.
  static const MatrixDevice* device = [] {
    const auto* made = new MatrixDevice(environmentVariable("KS_DEVICE"));
    // A driver's threads must not be at work while the process is taken down round them.
    std::atexit([] { clFinish(standard().queue()->handle()()); });
    return made;
  }();
  return *device;
}

std::string MatrixDevice::name() const {
  return queue_->device().name;
}

bool MatrixDevice::hasDoubles() const {
  return queue_->device().hasFp64();
}

bool MatrixDevice::isOutOfOrder() const {
  return queue_->isOutOfOrder();
}

void MatrixDevice::finish() const {
  withMatrixErrors([&] { queue_->finish(); });
}

template <typename T>
Matrix<T>::Matrix(MatrixQueue& queue, std::size_t rows, std::size_t columns)
    : rows_(rows), columns_(columns), queue_(queue.shared_from_this()) {
  const Device& device = queue.device();
  if (kRealOf<T> == Scalar::Double && !device.hasFp64())
    refuseMatrix("{} has no double precision (cl_khr_fp64); use Matrix<float> or another device",
                 device.name);
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > kLongestMatrixSide)
    refuseMatrix("a matrix has 1 to {} rows and columns, not {} x {}", kLongestMatrixSide, rows, columns);
  if (size() > device.largestBuffer / sizeof(T)) {
    refuseMatrix("a matrix of {} x {} needs {}, but {} allows {} in one buffer", rows, columns,
                 formatBytes(static_cast<double>(size()) * sizeof(T)), device.name,
                 formatBytes(device.largestBuffer));
  }
  storage_ = withMatrixErrors([&] { return queue.allocate(size() * sizeof(T)); });
}

template <typename T>
Matrix<T>::Matrix(std::size_t rows, std::size_t columns, const MatrixDevice& device)
    : Matrix(*device.queue(), rows, columns) {
  clear();
}

template <typename T>
Matrix<T>::Matrix(std::size_t rows, std::size_t columns, std::span<const T> values,
                  const MatrixDevice& device)
    : Matrix(*device.queue(), rows, columns) {
  write(values);
}

template <typename T>
Matrix<T>::Matrix(std::initializer_list<std::initializer_list<T>> rows, const MatrixDevice& device)
    : Matrix(*device.queue(), rows.size(), std::empty(rows) ? 0 : rows.begin()->size()) {
  std::vector<T> values;
  for (const auto& row : rows) {
    if (row.size() != columns_)
      refuseMatrix("row {} has {} numbers, but row 0 has {}", values.size() / columns_, row.size(), columns_);
    values.insert(values.end(), row);
  }
  write(values);
}

template <typename T>
Matrix<T>::Matrix(const Matrix& other) : Matrix(other.queue(), other.rows_, other.columns_) {
  withMatrixErrors([&] {
    queue().submit({&other.storage()}, {&storage()}, [&](const MatrixQueue::Events& after) {
      cl::Event done;
      queue().handle().enqueueCopyBuffer(other.storage().buffer, storage().buffer, 0, 0, size() * sizeof(T),
                                         &after, &done);
      return done;
    });
  });
}

template <typename T>
Matrix<T>& Matrix<T>::operator=(const Matrix& other) {
  if (this != &other) *this = other.copy();
  return *this;
}

template <typename T>
MatrixStorage& Matrix<T>::storage() const {
  if (!storage_) refuseMatrix("this matrix was moved from");
  return *storage_;
}

template <typename T>
MatrixQueue& Matrix<T>::queue() const {
  storage();
  return *queue_;
}

template <typename T>
MatrixDevice Matrix<T>::device() const {
  return MatrixDevice(queue().shared_from_this());
}

template <typename T>
std::vector<T> Matrix<T>::read() const {
  std::vector<T> values(size());
  withMatrixErrors([&] {
    const cl::Event arrived = queue().submit({&storage()}, {}, [&](const MatrixQueue::Events& after) {
      cl::Event done;
      queue().handle().enqueueReadBuffer(storage().buffer, CL_FALSE, 0, size() * sizeof(T), values.data(),
                                         &after, &done);
      return done;
    });
    arrived.wait();
  });
  return values;
}

template <typename T>
void Matrix<T>::write(std::span<const T> values) {
  if (values.size() != size())
    refuseMatrix("a matrix of {} x {} takes {} numbers, not {}", rows_, columns_, size(), values.size());
  withMatrixErrors([&] { queue().upload(std::as_bytes(values), storage()); });
}

template <typename T>
void Matrix<T>::clear() {
  withMatrixErrors([&] {
    queue().submit({}, {&storage()}, [&](const MatrixQueue::Events& after) {
      cl::Event done;
      queue().handle().enqueueFillBuffer(storage().buffer, cl_ulong{0}, 0, storage().bytes, &after, &done);
      return done;
    });
  });
}

template <typename T>
Matrix<T> Matrix<T>::product(const Matrix& other) const {
  requireSameDevice(*this, other);
  if (columns_ != other.rows_) {
    refuseMatrix(
        "cannot multiply {} x {} by {} x {}: the first must have as many columns as the second has rows",
        rows_, columns_, other.rows_, other.columns_);
  }
  Matrix result(queue(), rows_, other.columns_);
  const ProductShape shape{kRealOf<T>, std::int64_t(rows_), std::int64_t(other.columns_),
                           std::int64_t(columns_)};
  withMatrixErrors([&] {
    const auto scratch = queue().allocate(productScratchLength(queue().device(), shape) * sizeof(T));
    queue().launch({&storage(), &other.storage()}, {&result.storage(), scratch.get()},
                   [&](ComputeContext& compute, const Launcher& launch) {
                     multiplyMatrices(compute, launch, shape, storage().buffer, other.storage().buffer,
                                      result.storage().buffer, scratch->buffer);
                   });
  });
  return result;
}

template <typename T>
Matrix<T> Matrix<T>::transpose() const {
  Matrix result(queue(), columns_, rows_);
  withMatrixErrors([&] {
    queue().launch({&storage()}, {&result.storage()}, [&](ComputeContext& compute, const Launcher& launch) {
      transposeMatrix(compute, launch, {kRealOf<T>}, rows_, columns_, storage().buffer,
                      result.storage().buffer);
    });
  });
  return result;
}

template <typename T>
Matrix<T> Matrix<T>::combined(Operation operation, const Matrix* other, T scalar) const {
  Matrix result(queue(), rows_, columns_);
  combineInto(result, operation, other, scalar);
  return result;
}

template <typename T>
Matrix<T>& Matrix<T>::combineInto(Matrix& result, Operation operation, const Matrix* other, T scalar) const {
  const Matrix& second = other ? *other : *this;
  requireSameDevice(*this, second);
  if (rows_ != second.rows_ || columns_ != second.columns_) {
    constexpr std::array kNames{"plus", "minus", "times", "divide"};
    refuseMatrix("'{}' works element by element, so it needs one shape, not {} x {} and {} x {}",
                 kNames.at(static_cast<std::size_t>(operation)), rows_, columns_, second.rows_,
                 second.columns_);
  }
  const cl_ulong pieces = elementwisePieces<T>(queue().device(), size());
  withMatrixErrors([&] {
    queue().launch({&storage(), &second.storage()}, {&result.storage()},
                   [&](ComputeContext& compute, const Launcher& launch) {
                     Kernel& kernel =
                         compute.standardKernel("elementwise.cl", "combine", withPrecision(kRealOf<T>));
                     kernel.with(storage().buffer, second.storage().buffer, result.storage().buffer, pieces,
                                 static_cast<cl_int>(operation), cl_int{other == nullptr}, scalar);
                     launchElementwise(compute.device(), launch, kernel, pieces);
                   });
  });
  return result;
}

template <typename T>
Matrix<T> Matrix<T>::applied(Function function) const {
  Matrix result(queue(), rows_, columns_);
  const cl_ulong pieces = elementwisePieces<T>(queue().device(), size());
  withMatrixErrors([&] {
    queue().launch({&storage()}, {&result.storage()}, [&](ComputeContext& compute, const Launcher& launch) {
      Kernel& kernel = compute.standardKernel("elementwise.cl", "apply",
                                              withPrecision(kRealOf<T>, {{"KS_FUNCTIONS", "1"}}));
      kernel.with(storage().buffer, result.storage().buffer, pieces, static_cast<cl_int>(function));
      launchElementwise(compute.device(), launch, kernel, pieces);
    });
  });
  return result;
}

template <typename T>
Pending<T> Matrix<T>::extreme(bool largest) const {
  Matrix result(queue(), 1, 1);
  return withMatrixErrors([&] {
    const cl::Event done = queue().reduce(largest ? Reduction::Max : Reduction::Min, kRealOf<T>, size(),
                                          storage(), result.storage());
    return pendingElement<T>(std::move(result), done);
  });
}

template <typename T>
Pending<bool> Matrix<T>::contains(T value) const {
  Matrix found(1, 1, device());
  return withMatrixErrors([&] {
    const cl::Event done = queue().launch(
        {&storage()}, {&found.storage()}, [&](ComputeContext& compute, const Launcher& launch) {
          Kernel& kernel = compute.standardKernel("elementwise.cl", "find", withPrecision(kRealOf<T>));
          kernel.with(storage().buffer, found.storage().buffer, cl_ulong{size()}, value);
          launchElementwise(compute.device(), launch, kernel, size());
        });
    return pendingElement<bool>(std::move(found), done);
  });
}

template class Matrix<float>;
template class Matrix<double>;

}  // namespace ks
