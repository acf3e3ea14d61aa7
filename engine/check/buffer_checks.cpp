#include "check/buffer_checks.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/text.h"
#include "check/evidence.h"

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

std::optional<Finding> judgeConservation(const BufferCheck& line, int frame, const Footage& own) {
  const HostArray& first = own.buffers.at(1).at(line.buffer);
  const HostArray& last = own.buffers.at(frame).at(line.buffer);
  for (int lane = 0; lane < first.type.lanes; ++lane) {
    double before = 0;
    double after = 0;
    double magnitude = 0;  // a sum near zero, such as momentum, is still only as exact as its terms
    for (std::size_t i = lane; i < first.scalarCount(); i += first.type.lanes) {
      before += first.scalar(i);
      after += last.scalar(i);
      magnitude += std::abs(first.scalar(i));
    }
    const double amount = line.tolerance.amountFor(first.type.isFloating());
    if (std::abs(after - before) <= amount * (first.type.isFloating() ? std::max(1.0, magnitude) : 1))
      continue;
    return wrongValue(
        line.location,
        fmt::format("'{}' is not conserved: {} is {:.9g} after frame 1, but {:.9g} after frame {}",
                    line.buffer, first.type.lanes > 1 ? fmt::format("the sum of lane {}", lane) : "its sum",
                    before, after, frame));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> findDifference(Finding::Kind kind, const Snapshot& actual, const HostArray& expected,
                                      const std::string& source) {
  const HostArray& contents = actual.contents;
  Finding finding{kind};
  finding.diagnostic.location = actual.writer.location;
  if (expected.type.scalar != contents.type.scalar || expected.type.lanes != contents.type.lanes ||
      expected.bytes.size() != contents.bytes.size()) {
    finding.diagnostic.message = fmt::format("'{}' is {}, but {} has {}", actual.buffer,
                                             describeLayout(contents), source, describeLayout(expected));
    return finding;
  }
  HostArray shaped = expected;
  shaped.shape = contents.shape;
  const std::optional<Mismatch> mismatch = compare(shaped, contents, actual.tolerance);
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
  finding.evidence = drawEvidence(shaped, contents, *mismatch);
  return finding;
}

std::optional<Finding> judgeLine(const BufferCheck& line, int frame, const Footage& own,
                                 const Footage* reference) {
  using Kind = BufferCheck::Kind;
  if (line.isMeasured()) return judgeRange(line, frame, bufferOfReference(line, reference->buffers.at(1)));
  const Buffers& buffers = own.buffers.at(frame);
  if (line.kind == Kind::Repeats) return std::nullopt;
  if (line.kind == Kind::InRange) return judgeRange(line, frame, buffers.at(line.buffer));
  if (line.kind == Kind::Conserved) return judgeConservation(line, frame, own);

  Snapshot actual{.buffer = line.buffer, .frame = frame, .tolerance = line.tolerance};
  actual.contents = buffers.at(line.buffer);
  actual.writer.location = line.location;
  if (const auto writer = own.writers.find(line.buffer); writer != own.writers.end())
    actual.writer = writer->second;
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
