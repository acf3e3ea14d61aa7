#include "runtime/kernel_arguments.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace ks {
namespace {

// A `float` parameter of 0.1 is 0.1 to a kernel that takes a double, and not the float nearest to it.
double widened(double number) {
  const auto narrow = static_cast<float>(number);
  return narrow == number ? parseNumber(fmt::format("{}", narrow)).value_or(number) : number;
}

// Numbers as a kernel takes them. A colour's missing fourth lane is 1.
HostArray encodeArgument(const std::vector<double>& numbers, const Binding& binding, const PassSpec& pass) {
  const std::int64_t lanes = binding.type.lanes;
  HostArray array = HostArray::zeros(binding.type, {std::max<std::int64_t>(1, std::ssize(numbers) / lanes)});
  for (std::size_t i = 0; i < array.scalarCount(); ++i) {
    double number = i < numbers.size() ? numbers[i] : 1;
    if (binding.widensFloats) number = widened(number);
    if (!array.setScalar(i, binding.type.isFloating() ? number : std::floor(number))) {
      reject(pass.location, "'{}' is {}, which does not fit the {} that '{}' takes", binding.argument, number,
             binding.type.name(), pass.kernel);
    }
  }
  return array;
}

}  // namespace

const DeviceArray& arrayOf(BufferSet& buffers, const Binding& binding) {
  const SceneBuffer& buffer = buffers.at(binding.name);
  return binding.from == Binding::From::NextBuffer ? buffer.next : buffer.current;
}

KernelArguments::KernelArguments(ComputeContext& compute, BufferSet& buffers, BoundPass& pass,
                                 const std::vector<std::vector<double>>& values)
    : compute_(compute), pass_(pass) {
  for (std::size_t i = 0; i < pass.bindings.size(); ++i) {
    const Binding& binding = pass.bindings[i];
    if (binding.from == Binding::From::Sampler) {
      pass.kernel.handle.setArg(binding.index, binding.sampler);
    } else if (binding.from == Binding::From::PointList) {
      const HostArray points = encodeArgument(values[i], binding, pass.spec);
      compute.write(pointLists_.emplace_back(compute.allocate(points.type, points.shape)), points);
      setMemory(binding, pointLists_.back());
    } else if (binding.as == Binding::As::LocalLength) {
      setLocal(binding, values[i].at(0));
    } else if (binding.as != Binding::As::Value) {
      setMemory(binding, arrayOf(buffers, binding));
    } else if (binding.isBuffer()) {
      setPart(binding, compute.read(arrayOf(buffers, binding), 0, 1));
    } else {
      setPart(binding, encodeArgument(values[i], binding, pass.spec));
    }
  }
  for (const auto& [index, bytes] : values_) pass.kernel.handle.setArg(index, bytes.size(), bytes.data());
}

void KernelArguments::setMemory(const Binding& binding, const DeviceArray& array) {
  const Device& device = compute_.device();
  if (binding.as == Binding::As::ConstantMemory && !device.isCpu()) {
    if (const cl_ulong most = device.handle.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
        array.bytes() > most) {
      reject(pass_.spec.location, "'{}' takes {} of constant memory as '{}', but {} has {}",
             pass_.spec.kernel, formatBytes(array.bytes()), binding.argument, device.name, formatBytes(most));
    }
  }
  if (array.type.image && binding.dimensions != array.shape.size() && array.length() > 0) {
    reject(pass_.spec.location, "kernel '{}' takes '{}' as image{}d_t, but it is {}", pass_.spec.kernel,
           binding.argument, binding.dimensions, formatShape(array.shape));
  }
  cl_mem memory = array.handle();
  pass_.kernel.handle.setArg(binding.index, sizeof(cl_mem), &memory);
}

void KernelArguments::setLocal(const Binding& binding, double length) {
  if (length < 1)
    reject(pass_.spec.location, "'{}' needs at least one element, not {}", binding.argument, length);
  const double bytes = length * static_cast<double>(binding.type.bytes());
  localBytes_ += bytes;
  // More than the device has is refused by the caller, in better words than the driver's.
  if (bytes <= static_cast<double>(compute_.device().localMemory))
    pass_.kernel.handle.setArg(binding.index, static_cast<std::size_t>(bytes), nullptr);
}

void KernelArguments::setPart(const Binding& binding, const HostArray& value) {
  std::vector<std::byte>& whole = values_[binding.index];
  whole.resize(binding.argumentBytes);
  std::copy_n(value.bytes.begin(), std::min(value.bytes.size(), whole.size() - binding.offset),
              whole.begin() + binding.offset);
}

}  // namespace ks
