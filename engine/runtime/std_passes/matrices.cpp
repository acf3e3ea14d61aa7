// std.matmul and std.transpose. A buffer [w, h] is a matrix of h rows and w columns; a buffer [n] is a
// column.
#include <algorithm>

#include "algorithms/linear_algebra.h"
#include "base/text.h"
#include "runtime/std_pass.h"

namespace ks {
namespace {

struct MatrixOperand {
  const DeviceArray& array;
  std::int64_t rows;
  std::int64_t columns;

  std::string text() const {
    return fmt::format("{} (rows x columns: {} x {})", formatShape(array.shape), rows, columns);
  }
};

MatrixOperand matrixOperand(const StdCall& call, const std::string& slot) {
  const DeviceArray& array = call.buffers.at(slot);
  const Location& where = call.pass.location;
  if (array.type.image || array.shape.size() > 2)
    reject(where, "'{}' of {} must be a buffer of one or two dimensions", slot, call.pass.kernel);
  if (slot != "result" && array.handle() == call.buffers.at("result").handle())
    reject(where, "'result' of {} must be another buffer than '{}'", call.pass.kernel, slot);
  if (const ElementType type = call.buffers.at("result").type; array.type != type) {
    reject(where, "'{}' of {} holds {}, but 'result' holds {}", slot, call.pass.kernel, array.type.name(),
           type.name());
  }
  if (std::ranges::max(array.shape) > kLongestMatrixSide)
    reject(where, "'{}' is {}, but a matrix has at most {} rows or columns", slot, formatShape(array.shape),
           kLongestMatrixSide);
  return {array, array.shape.back(), array.shape.size() == 2 ? array.shape[0] : 1};
}

MatrixOperand matrixResult(const StdCall& call, std::int64_t rows, std::int64_t columns) {
  const MatrixOperand result = matrixOperand(call, "result");
  if (result.rows != rows || result.columns != columns) {
    reject(call.pass.location, "'result' of {} must be {}, but it is {}", call.pass.kernel,
           formatShape({columns, rows}), formatShape(result.array.shape));
  }
  return result;
}

Launcher launcherOfCall(const StdCall& call, double steps = 0) {
  return [&call, steps](const Kernel& kernel, const Shape& range, const Shape& group) {
    call.compute.launch(call.pass.kernel, kernel, range, group, steps);
  };
}

void runMatmul(const StdCall& call, DeviceArray& scratch) {
  const MatrixOperand a = matrixOperand(call, "a");
  const MatrixOperand b = matrixOperand(call, "b");
  const ElementType type = a.array.type;
  if (!type.isFloating() || type.lanes != 1)
    reject(call.pass.location, "std.matmul multiplies float or double, not {}", type.name());
  if (a.columns != b.rows) {
    reject(call.pass.location,
           "std.matmul needs as many columns in 'a' as rows in 'b', but 'a' is {} and 'b' is {}", a.text(),
           b.text());
  }
  const DeviceArray& result = matrixResult(call, a.rows, b.columns).array;
  if (a.array.length() == 0 || b.array.length() == 0) return call.compute.zero(result);
  const ProductShape shape{type.scalar, a.rows, b.columns, a.columns};
  call.compute.ensure(scratch, type, {productScratchLength(call.compute.device(), shape)});
  constexpr double kProductsPerStep = 8;
  const double steps =
      call.compute.device().isGpu() ? static_cast<double>(shape.m) * shape.n * shape.k / kProductsPerStep : 0;
  multiplyMatrices(call.compute, launcherOfCall(call, steps), shape, a.array.buffer(), b.array.buffer(),
                   result.buffer(), scratch.buffer());
}

void runTranspose(const StdCall& call) {
  const MatrixOperand values = matrixOperand(call, "values");
  const DeviceArray& result = matrixResult(call, values.columns, values.rows).array;
  transposeMatrix(call.compute, launcherOfCall(call), result.type, values.rows, values.columns,
                  values.array.buffer(), result.buffer());
}

}  // namespace

std::vector<StdPassKind> std_passes::matrices() {
  const StdSlot result{"result", StdSlot::Kind::Writes};
  return {{"std.matmul",
           {{"a"}, {"b"}, result},
           [scratch = DeviceArray()](const StdCall& call) mutable { runMatmul(call, scratch); }},
          {"std.transpose", {{"values"}, result}, runTranspose}};
}

}  // namespace ks
