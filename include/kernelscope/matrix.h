// Dense, row-major matrices of float or double that live on an OpenCL device.
// It includes nothing but the standard library.
//
//   const ks::Matrix<float> a{{1, 2}, {3, 4}};
//   const std::vector<float> numbers = (a * a.transpose() + 1).tanh().read();
//
// Calls return at once and the device catches up, in any order that gives the same results: a read waits for
// earlier writes of its matrix, and a write for earlier reads and writes. Only read(), Pending::get() and
// finish() wait. Threads may share a device, and a matrix as they would a std::vector.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace ks {

class MatrixQueue;
struct MatrixStorage;

// All that this library throws, apart from std::bad_alloc. The message names the cause.
class MatrixError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A device with a queue of its own. Copies share the queue, and matrices keep it alive.
class MatrixDevice {
 public:
  // `choice` is an index, "cpu", "gpu" or part of a name; empty takes the most promising device.
  explicit MatrixDevice(std::string_view choice);
  // The one that matrices use unless told otherwise. The environment variable KS_DEVICE chooses it.
  static const MatrixDevice& standard();

  std::string name() const;
  bool hasDoubles() const;
  // False where the driver offers only in-order queues.
  bool isOutOfOrder() const;
  // Waits for all work so far.
  void finish() const;

  bool operator==(const MatrixDevice&) const = default;

  // For the engine; MatrixQueue is not installed.
  explicit MatrixDevice(std::shared_ptr<MatrixQueue> queue) : queue_(std::move(queue)) {}
  const std::shared_ptr<MatrixQueue>& queue() const { return queue_; }

 private:
  std::shared_ptr<MatrixQueue> queue_;
};

// A number that the device may still be working out.
template <typename T>
class Pending {
 public:
  Pending(std::function<bool()> isReady, std::function<T()> get)
      : isReady_(std::move(isReady)), get_(std::move(get)) {}

  bool isReady() const { return isReady_(); }
  // Both wait for it.
  T get() const { return get_(); }
  operator T() const { return get_(); }

 private:
  std::function<bool()> isReady_;
  std::function<T()> get_;
};

template <typename T>
class Matrix {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "a ks::Matrix holds float or double");

 public:
  // Of zeros.
  Matrix(std::size_t rows, std::size_t columns, const MatrixDevice& device = MatrixDevice::standard());
  // From `values`, row after row. They are copied before the call returns.
  Matrix(std::size_t rows, std::size_t columns, std::span<const T> values,
         const MatrixDevice& device = MatrixDevice::standard());
  Matrix(std::initializer_list<std::initializer_list<T>> rows,
         const MatrixDevice& device = MatrixDevice::standard());

  // A copy has its own memory. A matrix that was moved from may only be assigned to or destroyed.
  Matrix(const Matrix& other);
  Matrix& operator=(const Matrix& other);
  Matrix(Matrix&&) noexcept = default;
  Matrix& operator=(Matrix&&) noexcept = default;
  Matrix copy() const { return *this; }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t size() const { return rows_ * columns_; }
  MatrixDevice device() const;

  // Waits, and returns the elements row after row.
  std::vector<T> read() const;
  void write(std::span<const T> values);
  // Sets every element to zero.
  void clear();

  // Sums are taken in T, so doubles accumulate in double.
  Matrix product(const Matrix& other) const;
  Matrix transpose() const;

  // Element by element.
  Matrix plus(const Matrix& other) const { return combined(Operation::Plus, &other, 0); }
  Matrix minus(const Matrix& other) const { return combined(Operation::Minus, &other, 0); }
  Matrix times(const Matrix& other) const { return combined(Operation::Times, &other, 0); }
  Matrix divide(const Matrix& other) const { return combined(Operation::Divide, &other, 0); }
  Matrix plus(T scalar) const { return combined(Operation::Plus, nullptr, scalar); }
  Matrix minus(T scalar) const { return combined(Operation::Minus, nullptr, scalar); }
  Matrix times(T scalar) const { return combined(Operation::Times, nullptr, scalar); }
  Matrix divide(T scalar) const { return combined(Operation::Divide, nullptr, scalar); }

  Matrix sin() const { return applied(Function::Sin); }
  Matrix cos() const { return applied(Function::Cos); }
  Matrix tan() const { return applied(Function::Tan); }
  Matrix asin() const { return applied(Function::Asin); }
  Matrix acos() const { return applied(Function::Acos); }
  Matrix atan() const { return applied(Function::Atan); }
  Matrix sinh() const { return applied(Function::Sinh); }
  Matrix cosh() const { return applied(Function::Cosh); }
  Matrix tanh() const { return applied(Function::Tanh); }
  Matrix asinh() const { return applied(Function::Asinh); }
  Matrix acosh() const { return applied(Function::Acosh); }
  Matrix atanh() const { return applied(Function::Atanh); }

  // Of the elements as they are at the call. All three pass over NaN.
  Pending<T> min() const { return extreme(false); }
  Pending<T> max() const { return extreme(true); }
  Pending<bool> contains(T value) const;

  // Between two matrices, * is the product.
  Matrix operator*(const Matrix& other) const { return product(other); }
  Matrix operator+(const Matrix& other) const { return plus(other); }
  Matrix operator-(const Matrix& other) const { return minus(other); }
  Matrix operator+(T scalar) const { return plus(scalar); }
  Matrix operator-(T scalar) const { return minus(scalar); }
  Matrix operator*(T scalar) const { return times(scalar); }
  Matrix operator/(T scalar) const { return divide(scalar); }
  friend Matrix operator*(T scalar, const Matrix& matrix) { return matrix.times(scalar); }

  // In place.
  Matrix& operator+=(const Matrix& other) { return combineInto(*this, Operation::Plus, &other, 0); }
  Matrix& operator-=(const Matrix& other) { return combineInto(*this, Operation::Minus, &other, 0); }
  Matrix& operator+=(T scalar) { return combineInto(*this, Operation::Plus, nullptr, scalar); }
  Matrix& operator-=(T scalar) { return combineInto(*this, Operation::Minus, nullptr, scalar); }
  Matrix& operator*=(T scalar) { return combineInto(*this, Operation::Times, nullptr, scalar); }
  Matrix& operator/=(T scalar) { return combineInto(*this, Operation::Divide, nullptr, scalar); }

 private:
  enum class Operation { Plus, Minus, Times, Divide };
  enum class Function { Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh };

  // With undefined elements.
  Matrix(MatrixQueue& queue, std::size_t rows, std::size_t columns);

  MatrixStorage& storage() const;
  MatrixQueue& queue() const;
  // With `other`, or if that is null with `scalar`.
  Matrix combined(Operation operation, const Matrix* other, T scalar) const;
  Matrix& combineInto(Matrix& result, Operation operation, const Matrix* other, T scalar) const;
  Matrix applied(Function function) const;
  Pending<T> extreme(bool largest) const;

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::shared_ptr<MatrixQueue> queue_;
  std::shared_ptr<MatrixStorage> storage_;
};

extern template class Matrix<float>;
extern template class Matrix<double>;

}  // namespace ks
