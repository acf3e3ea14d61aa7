#include "opencl/compute_context.h"

#include <algorithm>

#include "code/tokenizer.h"
#include "opencl/device_observer.h"
#include "opencl/kernel_style.h"
#include "opencl/language.h"
#include "opencl/launch_plan.h"
#include "opencl/quirks.h"

namespace ks {
namespace {

using Extent3 = std::array<std::size_t, 3>;
constexpr Extent3 kCorner{0, 0, 0};

Extent3 wholeImage(const DeviceArray& array) {
  Extent3 extent{1, 1, 1};
  if (array.length() > 0) std::ranges::copy(array.shape, extent.begin());
  return extent;
}

cl::ImageFormat formatOf(const ElementType& pixel) {
  static const std::map<Scalar, cl_channel_type> kChannels{
      {Scalar::Char, CL_SIGNED_INT8},   {Scalar::UChar, CL_UNSIGNED_INT8},
      {Scalar::Short, CL_SIGNED_INT16}, {Scalar::UShort, CL_UNSIGNED_INT16},
      {Scalar::Int, CL_SIGNED_INT32},   {Scalar::UInt, CL_UNSIGNED_INT32},
      {Scalar::Float, CL_FLOAT},        {Scalar::Half, CL_HALF_FLOAT}};
  const cl_channel_order order = pixel.lanes == 1 ? CL_R : pixel.lanes == 2 ? CL_RG : CL_RGBA;
  return {order, kChannels.at(pixel.scalar)};
}

cl::NDRange toRange(const Shape& shape) {
  switch (shape.size()) {
    case 0:
      return cl::NullRange;
    case 1:
      return cl::NDRange{static_cast<std::size_t>(shape[0])};
    case 2:
      return {static_cast<std::size_t>(shape[0]), static_cast<std::size_t>(shape[1])};
    default:
      return {static_cast<std::size_t>(shape[0]), static_cast<std::size_t>(shape[1]),
              static_cast<std::size_t>(shape[2])};
  }
}

}  // namespace

ComputeContext::ComputeContext(const Device& device, std::vector<cl_context_properties> properties)
    : device_(device) {
  if (const std::string age = quirks::whyTooOld(device); !age.empty())
    throw DeviceError(fmt::format("cannot use {}: {}", device.name, age));
  properties.insert(properties.end(), {CL_CONTEXT_PLATFORM,
                                       reinterpret_cast<cl_context_properties>(device.platformHandle()), 0});
  const DriverCall call("clCreateContext");
  context_ = cl::Context(device.handle, properties.data());
  queue_ = cl::CommandQueue(context_, device.handle, CL_QUEUE_PROFILING_ENABLE);
}

ComputeContext::~ComputeContext() {
  clFinish(queue_());
}

Program ComputeContext::build(const SourceText& source, const Macros& macros,
                              const std::string& language) const {
  if (!language.empty()) return buildAs(source, macros, " -cl-std=CL" + language);
  try {
    return buildAs(source, macros, "");
  } catch (const InputError&) {
    if (!namesLaterBuiltins(source.text()) || !hasLanguage(device_, "2.0")) throw;
  }
  return buildAs(source, macros, " -cl-std=CL2.0");
}

Program ComputeContext::buildAs(const SourceText& source, const Macros& macros,
                                const std::string& options) const {
  const bool followsLimit = namesAny(source.text(), {"KS_MAX_GROUP"});
  for (Device lesser = device_;;) {
    Program program(context_, lesser, source, macros, cache_, options);
    const auto lowersLimit = [&](const KernelSignature& signature) {
      const Kernel kernel = program.kernel(signature.name);
      return lowerGroupLimit(lesser, kernel, kernel.requiredGroup);
    };
    if (!followsLimit || std::ranges::none_of(program.signatures(), lowersLimit)) return program;
  }
}

Kernel& ComputeContext::standardKernel(const std::string& file, const std::string& name,
                                       const Macros& macros) {
  auto program = programs_.find({file, macros});
  if (program == programs_.end()) {
    try {
      Program built = build(SourceText(SourceFile::fromEmbedded("kernels/std/" + file)), macros);
      program = programs_.emplace(std::pair{file, macros}, std::move(built)).first;
    } catch (const InputError& error) {
      // Nothing that the user wrote is at fault.
      throw DeviceError(
          fmt::format("{} cannot build Kernelscope's own kernels; try another with --device. {}",
                      device_.name, error.diagnostics().front().text()));
    }
  }
  Kernel& kernel = kernels_[{&program->second, name}];
  if (!kernel.handle()) kernel = program->second.kernel(name);
  return kernel;
}

void ComputeContext::launch(const std::string& label, const Kernel& kernel, const Shape& range,
                            const Shape& group, double steps) {
  // Any work-item takes some time, so on a GPU a vast range is cut as well, if its kernel cannot tell.
  constexpr double kLeastStepsPerItem = 32;
  if (device_.isGpu() && !isOclgrind(device_) && !kernel.asksForGlobalSize)
    steps = std::max(steps, kLeastStepsPerItem * elementCount(range));
  std::vector<Launch> parts = planLaunches(device_, kernel, range, group);
  if (const double most = mostStepsOfLaunch(device_); steps > most)
    parts = splitLongLaunch(parts, steps / elementCount(range), most);
  for (const Launch& part : parts) {
    DeviceObserver::current().launching(label);
    const cl::Event launched = record({label}, [&](cl::Event* event) {
      queue_.enqueueNDRangeKernel(kernel.handle, toRange(part.offset), toRange(part.global),
                                  toRange(part.group), nullptr, event);
    });
    DeviceObserver::current().launched(label, device_, launched);
  }
}

void ComputeContext::finish() const {
  queue_.finish();
  DeviceObserver::current().finished();
}

void ComputeContext::launchGuarded(const std::string& label, const Kernel& kernel, const Shape& range) {
  launch(label, kernel, range, usualGroup(device_, kernel, range.size()));
}

DeviceArray ComputeContext::allocate(const ElementType& type, const Shape& shape) const {
  DeviceArray array{type, shape};
  // OpenCL has no empty objects, so an empty array holds one element that nobody counts.
  if (type.image) {
    const auto [width, height, depth] = wholeImage(array);
    try {
      if (shape.size() == 3)
        array.volume = cl::Image3D(context_, CL_MEM_READ_WRITE, formatOf(type), width, height, depth);
      else
        array.image = cl::Image2D(context_, CL_MEM_READ_WRITE, formatOf(type), width, height);
    } catch (const cl::Error&) {  // Drivers differ in the code that they give for it.
      std::vector<cl::ImageFormat> known;
      context_.getSupportedImageFormats(
          CL_MEM_READ_WRITE, shape.size() == 3 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D, &known);
      const auto isIt = [wanted = formatOf(type)](const cl::ImageFormat& format) {
        return format.image_channel_order == wanted.image_channel_order &&
               format.image_channel_data_type == wanted.image_channel_data_type;
      };
      if (std::ranges::any_of(known, isIt)) throw;
      throw DeviceError(
          fmt::format("{} has no {}; formats of four lanes are on every device", device_.name, type.name()));
    }
  } else {
    array.storage =
        std::make_shared<cl::Buffer>(context_, CL_MEM_READ_WRITE, std::max(array.bytes(), type.bytes()));
  }
  return array;
}

void ComputeContext::ensure(DeviceArray& array, const ElementType& type, const Shape& shape) {
  if (array.type == type && array.shape == shape) return;
  array = {};
  DeviceArray fresh = allocate(type, shape);
  zero(fresh);  // if this fails, the next call must not take the array for a zeroed one
  array = std::move(fresh);
}

void ComputeContext::zero(const DeviceArray& array) {
  if (array.length() == 0) return;
  record({"clear"}, [&](cl::Event* event) {
    const auto fillWith = [&](auto pattern) {
      queue_.enqueueFillBuffer(array.buffer(), pattern, 0, array.bytes(), nullptr, event);
    };
    if (array.type.image)
      queue_.enqueueFillImage(array.anyImage(), cl_float4{}, kCorner, wholeImage(array), nullptr, event);
    else if (isOclgrind(device_) && array.bytes() % sizeof(cl_ulong16) == 0)
      fillWith(cl_ulong16{});  // it simulates a store for each pattern
    else if (array.bytes() % sizeof(cl_ulong) == 0)
      fillWith(cl_ulong{0});
    else
      fillWith(cl_uchar{0});
  });
}

void ComputeContext::copy(const DeviceArray& from, const DeviceArray& to) {
  if (from.length() == 0) return;
  record({"device copy"}, [&](cl::Event* event) {
    if (from.type.image && to.type.image)
      queue_.enqueueCopyImage(from.anyImage(), to.anyImage(), kCorner, kCorner, wholeImage(from), nullptr,
                              event);
    else if (from.type.image)
      queue_.enqueueCopyImageToBuffer(from.anyImage(), to.buffer(), kCorner, wholeImage(from), 0, nullptr,
                                      event);
    else if (to.type.image)
      queue_.enqueueCopyBufferToImage(from.buffer(), to.anyImage(), 0, kCorner, wholeImage(to), nullptr,
                                      event);
    else
      queue_.enqueueCopyBuffer(from.buffer(), to.buffer(), 0, 0, from.bytes(), nullptr, event);
  });
}

HostArray ComputeContext::read(const DeviceArray& array) {
  HostArray contents = read(array, 0, array.length());
  contents.shape = array.shape;
  return contents;
}

HostArray ComputeContext::read(const DeviceArray& array, std::int64_t first, std::int64_t count) {
  HostArray contents =
      HostArray::zeros(array.type, {std::max<std::int64_t>(0, std::min(count, array.length() - first))});
  if (contents.bytes.empty()) return contents;
  const DeviceArray flat =
      array.type.image ? allocate({array.type.scalar, array.type.lanes}, array.shape) : array;
  if (array.type.image) copy(array, flat);
  read(flat, contents.bytes, first * array.type.bytes());
  return contents;
}

void ComputeContext::read(const DeviceArray& array, std::span<std::byte> to, std::size_t offset) {
  record({"read", Activity::Copy, to.size()}, [&](cl::Event* event) {
    queue_.enqueueReadBuffer(array.buffer(), CL_TRUE, offset, to.size(), to.data(), nullptr, event);
  });
}

void ComputeContext::write(const DeviceArray& array, const HostArray& contents) {
  if (contents.bytes.empty()) return;
  record({"write", Activity::Copy, contents.bytes.size()}, [&](cl::Event* event) {
    if (array.type.image)
      queue_.enqueueWriteImage(array.anyImage(), CL_TRUE, kCorner, wholeImage(array), 0, 0,
                               contents.bytes.data(), nullptr, event);
    else
      queue_.enqueueWriteBuffer(array.buffer(), CL_TRUE, 0, contents.bytes.size(), contents.bytes.data(),
                                nullptr, event);
  });
}

}  // namespace ks
