#include "check/buffer_checks.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/text.h"
#include "check/data_size.h"
#include "check/difference_images.h"
#include "scene/builtins.h"

namespace ks {
namespace {

Finding wrongValue(const Location& where, std::string message) {
  Finding finding{Finding::Kind::WrongValue};
  finding.diagnostic = {where, std::move(message)};
  return finding;
}

std::string nameOfReference(const BufferCheck& line) {
  if (!line.file.empty()) return line.file;
  if (!line.expected.empty()) return fmt::format("'{}'", line.expected);
  std::vector<std::string> changes;
  for (const auto& [name, text] : line.otherwise) changes.push_back(fmt::format("{}={}", name, text));
  return "the run with " + join(changes, " ");
}

const HostArray& bufferOfReference(const BufferCheck& line, const Buffers& buffers) {
  const auto found = buffers.find(line.buffer);
  if (found == buffers.end()) reject(line.location, "{} has no buffer '{}'", line.file, excerpt(line.buffer));
  return found->second;
}

std::optional<Finding> judgeRange(const BufferCheck& line, int frame, const HostArray& array) {
  if (array.bytes.empty()) return wrongValue(line.location, fmt::format("'{}' is empty", line.buffer));
  // 0.1f is a little more than 0.1, and is meant to count as it.
  const auto asStored = [&](double bound) -> double {
    return array.type.scalar == Scalar::Float && std::abs(bound) <= FLT_MAX ? static_cast<float>(bound)
                                                                            : bound;
  };
  const Range range{asStored(line.range.low), asStored(line.range.high)};
  for (std::size_t i = 0; i < array.scalarCount(); ++i) {
    if (array.scalar(i) >= range.low && array.scalar(i) <= range.high) continue;
    const auto element = static_cast<std::int64_t>(i) / array.type.lanes;
    return wrongValue(line.location,
                      fmt::format("wrong value: after {}, {} is {}, outside {:g}..{:g}", describeFrame(frame),
                                  describeElement(line.buffer, array.shape, element),
                                  describeValue(array, element), line.range.low, line.range.high));
  }
  return std::nullopt;
}

std::optional<Finding> judgeConservation(const BufferCheck& line, int frame, const RunResult& own) {
  const HostArray& first = own.buffers.at(1).at(line.buffer);
  const HostArray& last = own.buffers.at(frame).at(line.buffer);
  // A lane may hold nothing but what rounding spills from the others.
  const double rounding =
      roundingOf(usualSizeOf(first), first.type.scalar) * std::sqrt(elementCount(first.shape));
  for (int lane = 0; lane < first.type.lanes; ++lane) {
    double before = 0;
    double after = 0;
    double magnitude = 0;  // a sum near zero, such as momentum, is still only as exact as its terms
    for (std::size_t i = lane; i < first.scalarCount(); i += first.type.lanes) {
      before += first.scalar(i);
      after += last.scalar(i);
      magnitude += std::max(std::abs(first.scalar(i)), std::abs(last.scalar(i)));
    }
    const bool floats = first.type.typeOfLane(lane).isFloating();
    const double amount = line.tolerance.amountFor(floats);
    const double allowed = floats ? std::max(amount * magnitude, std::min(amount, rounding)) : amount;
    if (after == before || (std::isfinite(magnitude) && std::abs(after - before) <= allowed)) continue;
    return wrongValue(
        line.location,
        fmt::format("'{}' is not conserved: {} is {:.9g} after frame 1, but {:.9g} after frame {}",
                    line.buffer, first.type.lanes > 1 ? fmt::format("the sum of lane {}", lane) : "its sum",
                    before, after, frame));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> findDifference(Finding::Kind kind, const CheckedBuffer& actual,
                                      const HostArray& expected, const std::string& source) {
  const HostArray& contents = actual.contents;
  Finding finding{kind};
  finding.diagnostic.location = actual.writer.location;
  if (!expected.type.isStoredLike(contents.type) || expected.bytes.size() != contents.bytes.size()) {
    finding.diagnostic.message = fmt::format("'{}' is {}, but {} has {}", actual.buffer,
                                             describeLayout(contents), source, describeLayout(expected));
    return finding;
  }
  HostArray shaped = expected;
  shaped.shape = contents.shape;
  const std::optional<Mismatch> mismatch =
      compare(shaped, contents, actual.tolerance, {actual.operandSize, actual.buffer == kScreen});
  if (!mismatch) return std::nullopt;
  const std::int64_t first = mismatch->first;
  finding.diagnostic.message = fmt::format(
      "{}after {}, {} is {}, but {} has {}. {}; {} of {} elements {}",
      kind == Finding::Kind::DevicesDiffer ? "" : "wrong value: ", describeFrame(actual.frame),
      describeElement(actual.buffer, contents.shape, first), describeValue(contents, first), source,
      describeValue(expected, first),
      actual.writer.kernel.empty() ? "No kernel has written it"
                                   : "It comes from " + describeAuthor(actual.writer, contents.shape, first),
      mismatch->count, mismatch->isWrong.size(), mismatch->count == 1 ? "differs" : "differ");
  finding.images = drawDifferences(shaped, contents, *mismatch);
  return finding;
}

CheckedBuffer checkedBufferOf(const RunResult& results, const std::string& buffer, int frame,
                              const Tolerance& tolerance, const Location& place) {
  const Buffers& buffers = results.buffers.at(frame);
  CheckedBuffer checked{.frame = frame, .tolerance = tolerance};
  checked.buffer = buffer;
  checked.contents = buffers.at(buffer);
  checked.writer.location = place;
  if (results.writers.contains(buffer)) checked.writer = results.writers.at(buffer);
  if (checked.contents.type.isFloating()) checked.operandSize = sizeOfOperands(buffers, buffer);
  return checked;
}

void allowForChance(CheckedBuffer& checked, const CheckOptions& options) {
  double& share = checked.tolerance.outliers;
  const auto elements = static_cast<double>(elementCount(checked.contents.shape));
  if (share == 0 || elements == 0 || !(options.seed || options.size || options.frames)) return;
  // Three standard deviations of a Poisson count, and two more for where that is small.
  share = std::min(0.5, share + (3 * std::sqrt(share * elements) + 2) / elements);
}

std::optional<Finding> judgeLine(const BufferCheck& line, int frame, const RunResult& own,
                                 const RunResult* reference, const CheckOptions& options) {
  using Kind = BufferCheck::Kind;
  if (line.isMeasured()) return judgeRange(line, frame, bufferOfReference(line, reference->buffers.at(1)));
  const Buffers& buffers = own.buffers.at(frame);
  if (line.kind == Kind::Repeats) return std::nullopt;
  if (line.kind == Kind::InRange) return judgeRange(line, frame, buffers.at(line.buffer));
  if (line.kind == Kind::Conserved) return judgeConservation(line, frame, own);

  CheckedBuffer actual = checkedBufferOf(own, line.buffer, frame, line.tolerance, line.location);
  allowForChance(actual, options);
  return findDifference(Finding::Kind::WrongValue, actual,
                        line.kind == Kind::AgainstBuffer
                            ? buffers.at(line.expected)
                            : bufferOfReference(line, reference->buffers.at(frame)),
                        nameOfReference(line));
}

std::string describeLine(const BufferCheck& line) {
  if (line.kind == BufferCheck::Kind::Conserved) return fmt::format("'{}' is conserved", line.buffer);
  if (line.kind == BufferCheck::Kind::InRange)
    return fmt::format("'{}' lies in {:g}..{:g}", line.buffer, line.range.low, line.range.high);
  return fmt::format("'{}' matches {}", line.buffer, nameOfReference(line));
}

}  // namespace ks
