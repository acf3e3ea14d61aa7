#include "algorithms/fft.h"

#include <algorithm>
#include <complex>
#include <numbers>

#include "algorithms/linear_algebra.h"
#include "opencl/kernel_style.h"
#include "opencl/launch_plan.h"
#include "opencl/precision.h"

namespace ks {
namespace {

using Phasors = std::vector<std::complex<double>>;

// exp(-2 pi i j / n), good to the last bit of a double.
std::complex<double> rootOfUnity(std::int64_t j, std::int64_t n) {
  return std::complex<double>(std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (j % n) / n));
}

// The ranges of the stages follow each other without gaps.
Phasors stageRoots(std::int64_t points, const std::vector<int>& radices) {
  Phasors roots(points, 1);
  std::int64_t span = 1;
  for (const int radix : radices) {
    for (std::int64_t i = span; i < radix * span; ++i)
      roots[i] = rootOfUnity(i / span * (i % span), radix * span);
    span *= radix;
  }
  return roots;
}

Phasors fineAndCoarseTurns(std::int64_t length) {
  constexpr std::int64_t kFineTurns = 1024;
  Phasors turns;
  for (std::int64_t j = 0; j < kFineTurns; ++j) turns.push_back(rootOfUnity(j, length));
  for (std::int64_t j = 0; j < length; j += kFineTurns) turns.push_back(rootOfUnity(j, length));
  return turns;
}

// exp(-pi i j^2 / n)
Phasors chirpOfLength(std::int64_t length) {
  Phasors chirp(length);
  for (std::int64_t j = 0; j < length; ++j) chirp[j] = rootOfUnity(j * j, 2 * length);
  return chirp;
}

// The conjugate chirp from -n to n, wrapped round a longer line.
Phasors wrappedChirp(const Phasors& chirp) {
  Phasors line(workingLength(std::ssize(chirp)));
  for (std::size_t j = 0; j < chirp.size(); ++j)
    line[j] = line[(line.size() - j) % line.size()] = std::conj(chirp[j]);
  return line;
}

DeviceArray uploadPhasors(ComputeContext& compute, const ElementType& type, const Phasors& numbers) {
  HostArray host = HostArray::zeros(type, {std::ssize(numbers)});
  if (type.scalar == Scalar::Double)
    std::ranges::copy(numbers, host.as<std::complex<double>>().begin());
  else
    std::copy(numbers.begin(), numbers.end(), host.as<std::complex<float>>().begin());
  DeviceArray array = compute.allocate(type, host.shape);
  compute.write(array, host);
  return array;
}

// Sets two arguments in a row: what to multiply each point's parts by on the way in, and on the way out.
void setFftScales(Kernel& kernel, cl_uint index, const ElementType& type, std::complex<double> in,
                  std::complex<double> out) {
  for (const std::complex<double>& scale : {in, out}) {
    if (type.scalar == Scalar::Double)
      kernel.handle.setArg(index++, scale);
    else
      kernel.handle.setArg(index++, std::complex<float>(scale));
  }
}

constexpr std::complex<double> kUnscaled{1, 1};

FftAxis axisOfShape(const Shape& shape, std::size_t dimension) {
  FftAxis axis{.length = shape[dimension]};
  for (std::size_t d = 0; d < shape.size(); ++d) {
    if (d != dimension) (d < dimension ? axis.inner : axis.outer) *= shape[d];
  }
  return axis;
}

Macros gpuPassMacros(const FftPass& pass, bool isFirst) {
  std::string stages;
  std::int64_t span = 1;
  for (const int radix : pass.radices) {
    stages += fmt::format("STAGE({}, {}) ", span, radix);
    span *= radix;
  }
  const std::int64_t mostButterflies = pass.points / std::ranges::min(pass.radices);
  Macros macros{{"KS_POINTS", std::to_string(pass.points)},
                {"KS_LANES", std::to_string(pass.lanes)},
                {"KS_WORKERS", std::to_string(pass.workers)},
                {"KS_TURNS", std::to_string(piecesOf(mostButterflies, pass.workers))},
                {"KS_STAGES", stages}};
  if (pass.along) macros["KS_ALONG"] = "1";
  if (!isFirst) macros["KS_LATER_PASS"] = "1";
  return macros;
}

}  // namespace

struct Fft::Job {
  ComputeContext& compute;
  const std::string& label;
  bool inverse = false;

  Job going(bool backwards) const { return {compute, label, backwards}; }
  std::complex<double> inScale() const { return {1, inverse ? -1.0 : 1.0}; }
  std::complex<double> outScale(std::int64_t length) const {
    return inScale() / (inverse ? static_cast<double>(length) : 1);
  }
};

std::int64_t Fft::workingElements(const Shape& shape, std::size_t dimensions) {
  std::int64_t most = elementCount(shape);
  for (std::size_t d = 0; d < dimensions && most > 0; ++d) {
    Shape padded = shape;
    padded[d] = workingLength(shape[d]);
    most = std::max(most, elementCount(padded));
  }
  return most;
}

void Fft::transform(ComputeContext& compute, const std::string& label, const DeviceArray& values,
                    const DeviceArray& result, std::size_t dimensions, bool inverse) {
  if (values.type != type_ || values.shape != shape_) {
    passes_.clear();
    chirps_.clear();
    scratch_.fill({});
    type_ = values.type;
    shape_ = values.shape;
  }
  if (values.length() == 0) return;
  const Job job{compute, label, inverse};
  const DeviceArray* in = &values;
  for (std::size_t d = 0; d < dimensions; ++d) {
    const FftAxis axis = axisOfShape(shape_, d);
    if (axis.length == 1) continue;
    if (isSmoothLength(axis.length))
      transformSmooth(job, axis, *in, result);
    else
      transformByChirp(job, axis, *in, result);
    in = &result;
  }
  if (in->handle() != result.handle()) compute.copy(values, result);
}

void Fft::transformSmooth(const Job& job, const FftAxis& axis, const DeviceArray& in,
                          const DeviceArray& out) {
  const bool onCpu = usesCpuKernels(job.compute.device());
  std::vector<ReadyPass>& passes = passesFor(job, axis);
  const DeviceArray* from = &in;
  std::int64_t span = 1;
  for (std::size_t i = 0; i < passes.size(); ++i) {
    auto& [pass, kernel, roots, turns] = passes[i];
    const bool isLast = i + 1 == passes.size();
    // Only the last pass writes each point where it read it, so only it may work in place.
    const DeviceArray& to = isLast ? out : scratch(job, i % 2, axis.elements());
    const std::int64_t count = axis.elements() / pass.points;
    kernel.with(from->buffer(), to.buffer(), roots.buffer(), turns.buffer(), cl_uint(count),
                cl_uint(axis.length / pass.points * axis.inner), cl_uint(span * axis.inner),
                cl_uint(axis.inner));
    setFftScales(kernel, 8, type_, i == 0 ? job.inScale() : kUnscaled,
                 isLast ? job.outScale(axis.length) : kUnscaled);
    if (onCpu) {
      cl_ulong radices = 0;
      for (std::size_t s = 0; s < pass.radices.size(); ++s) radices |= cl_ulong(pass.radices[s]) << 8 * s;
      kernel.handle.setArg(10, cl_uint(pass.points));
      kernel.handle.setArg(11, radices);
      kernel.handle.setArg(12, cl::Local(2 * pass.points * pass.lanes * type_.bytes()));
    }
    const std::int64_t items = onCpu ? 1 : pass.lanes * pass.workers;
    job.compute.launch(job.label, kernel, {piecesOf(count, pass.lanes) * items}, {items});
    from = &to;
    span *= pass.points;
  }
}

void Fft::transformByChirp(const Job& job, const FftAxis& axis, const DeviceArray& in,
                           const DeviceArray& out) {
  const FftAxis padded{axis.outer, workingLength(axis.length), axis.inner};
  const Chirp& chirp = chirpFor(job, axis.length);
  const DeviceArray& lines = scratch(job, 2, padded.elements());
  Kernel& kernel = job.compute.standardKernel("chirp.cl", "modulate", withPrecision(type_.scalar));
  const auto modulate = [&](const DeviceArray& from, const FftAxis& before, const DeviceArray& factors,
                            const DeviceArray& to, const FftAxis& after) {
    kernel.with(from.buffer(), to.buffer(), factors.buffer(), cl_uint(after.elements()),
                cl_uint(before.length), cl_uint(after.length), cl_uint(axis.inner));
    setFftScales(kernel, 7, type_, &from == &in ? job.inScale() : kUnscaled,
                 &to == &out ? job.outScale(axis.length) : kUnscaled);
    job.compute.launchGuarded(job.label, kernel, {after.elements()});
  };
  modulate(in, axis, chirp.factors, lines, padded);
  transformSmooth(job.going(false), padded, lines, lines);
  modulate(lines, padded, chirp.spectrum, lines, padded);
  transformSmooth(job.going(true), padded, lines, lines);
  modulate(lines, padded, chirp.factors, out, axis);
}

std::vector<Fft::ReadyPass>& Fft::passesFor(const Job& job, const FftAxis& axis) {
  const Shape key{axis.inner, axis.length, axis.outer};
  if (const auto found = passes_.find(key); found != passes_.end()) return found->second;
  ComputeContext& compute = job.compute;
  const DeviceArray turns = uploadPhasors(compute, type_, fineAndCoarseTurns(axis.length));
  std::vector<ReadyPass> passes;
  Device device = compute.device();
  const auto lowersLimit = [&](const ReadyPass& pass) {
    return lowerGroupLimit(device, pass.kernel, pass.kernel.requiredGroup);
  };
  do {
    passes.clear();
    for (const FftPass& pass : planFftPasses(device, type_.scalar, axis)) {
      const Macros macros = usesCpuKernels(device) ? Macros{} : gpuPassMacros(pass, passes.empty());
      passes.push_back({pass,
                        compute.standardKernel("fft.cl", "transform", withPrecision(type_.scalar, macros)),
                        uploadPhasors(compute, type_, stageRoots(pass.points, pass.radices)), turns});
    }
  } while (std::ranges::any_of(passes, lowersLimit));
  return passes_[key] = std::move(passes);
}

const Fft::Chirp& Fft::chirpFor(const Job& job, std::int64_t length) {
  if (const auto found = chirps_.find(length); found != chirps_.end()) return found->second;
  const Phasors factors = chirpOfLength(length);
  const DeviceArray spectrum = uploadPhasors(job.compute, type_, wrappedChirp(factors));
  transformSmooth(job.going(false), {.length = spectrum.length()}, spectrum, spectrum);
  return chirps_.emplace(length, Chirp{uploadPhasors(job.compute, type_, factors), spectrum}).first->second;
}

const DeviceArray& Fft::scratch(const Job& job, std::size_t which, std::int64_t elements) {
  DeviceArray& array = scratch_.at(which);
  if (!array.storage || array.length() < elements) array = job.compute.allocate(type_, {elements});
  return array;
}

}  // namespace ks
