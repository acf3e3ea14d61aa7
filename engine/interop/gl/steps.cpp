#include "interop/gl/steps.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "gl/context_properties.h"
#include "interop/gl/rig.h"
#include "opencl/driver_error.h"

namespace ks {
namespace {

using Words = InteropRig::Words;

constexpr int kOrderingRounds = 50;
// Larger, smaller and odd, so that storage left over from the last size would show.
constexpr std::array<Size, 5> kResizings{{{16, 8}, {1, 1}, {641, 359}, {33, 17}, {641, 359}}};

Words patternOf(std::size_t count, cl_uint salt) {
  Words words(count);
  for (cl_uint i = 0; i < count; ++i) words[i] = 0x9E3779B9U * (i + 1) + 0x85EBCA6BU * salt;
  return words;
}

// What the kernels of interop.cl make of them.
Words advanced(Words words) {
  for (cl_uint i = 0; i < words.size(); ++i) words[i] = 3 * words[i] + i;
  return words;
}

Words inverted(Words pixels) {
  for (cl_uint& pixel : pixels) pixel = ~pixel;
  return pixels;
}

void requireSame(const Words& seen, const Words& expected, const std::string& complaint) {
  if (seen == expected) return;
  const auto [got, wanted] = std::mismatch(seen.begin(), seen.end(), expected.begin());
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) wrong += seen[i] != expected[i];
  const bool allZero = std::ranges::count(seen, 0U) == std::ssize(seen);
  throw SharingError(fmt::format(
      "{}, though every call succeeded: {} of {} words differ{}; word {} is {:#010x}, not {:#010x}",
      complaint, wrong, seen.size(), allZero ? ", and all are zero" : "", got - seen.begin(), *got, *wanted));
}

void passBufferBothWays(InteropRig& rig, const GlBuffer& buffer, std::size_t count, cl_uint salt) {
  const Words start = patternOf(count, salt);
  cl::Buffer shared = rig.share(buffer, start);
  rig.withAcquired({shared}, [&] {
    requireSame(rig.readByOpenCl(shared, count), start, "OpenCL did not see what OpenGL wrote to a buffer");
    rig.advance(shared, count);
  });
  requireSame(rig.readByGl(buffer, count), advanced(start),
              "OpenGL did not see what a kernel wrote to a buffer");
  rig.unshare(shared);
}

void passTextureBothWays(InteropRig& rig, const GlTexture& source, const GlTexture& target, Size size,
                         cl_uint salt) {
  const Words start = patternOf(size.pixels(), salt);
  cl::Image2D from = rig.share(source, size, start);
  cl::Image2D to = rig.share(target, size, start);
  rig.withAcquired({from, to}, [&] {
    requireSame(rig.readByOpenCl(from, size), start, "OpenCL did not see what OpenGL wrote to a texture");
    rig.invert(from, to, size);
  });
  requireSame(rig.readByGl(target, size), inverted(start),
              "OpenGL did not see what a kernel wrote to a texture");
  rig.unshare(from);
  rig.unshare(to);
}

// Each step returns what it has shown.

std::string probeBuffer(InteropRig& rig) {
  passBufferBothWays(rig, GlBuffer(), 100'003, 0);
  return "OpenCL read what OpenGL wrote to a vertex buffer, and OpenGL what a kernel wrote";
}

std::string probeTexture(InteropRig& rig) {
  constexpr Size kSize{257, 131};
  passTextureBothWays(rig, GlTexture(kSize), GlTexture(kSize), kSize, 0);
  return "OpenCL read what OpenGL wrote to a GL_RGBA8 texture, and OpenGL what a kernel wrote";
}

std::string probeBufferResizing(InteropRig& rig) {
  const GlBuffer buffer;
  cl_uint salt = 0;
  for (const Size size : kResizings) passBufferBothWays(rig, buffer, size.pixels(), ++salt);
  return fmt::format("one buffer was given new storage and wrapped again {} times", kResizings.size());
}

std::string probeTextureResizing(InteropRig& rig) {
  const GlTexture source(kResizings[0]);
  const GlTexture target(kResizings[0]);
  cl_uint salt = 0;
  for (const Size size : kResizings) passTextureBothWays(rig, source, target, size, ++salt);
  return fmt::format("two textures were given new storage and wrapped again {} times", kResizings.size());
}

// Each side works on the other's last result, and the host reads nothing until the end, since a read would
// wait.
std::string probeBufferOrdering(InteropRig& rig) {
  constexpr std::size_t kCount = 1 << 17;
  Words expected = patternOf(kCount, 0);
  const std::array<GlBuffer, 2> buffers;
  std::array shared{rig.share(buffers[0], expected), rig.share(buffers[1], expected)};
  for (int round = 0; round < kOrderingRounds; ++round) {
    const cl::Buffer& acquired = shared.at(round % 2);
    rig.withAcquired({acquired}, [&] { rig.advance(acquired, kCount); });
    rig.copyByGl(buffers.at(round % 2), buffers.at(1 - round % 2), kCount);
  }
  for (int round = 0; round < kOrderingRounds; ++round) expected = advanced(std::move(expected));
  requireSame(rig.readByGl(buffers[0], kCount), expected, "OpenGL and OpenCL did not take turns on a buffer");
  for (cl::Buffer& each : shared) rig.unshare(each);
  return fmt::format("a kernel and a GL copy took turns on buffers {} times", kOrderingRounds);
}

std::string probeTextureOrdering(InteropRig& rig) {
  constexpr Size kSize{256, 128};
  const Words start = patternOf(kSize.pixels(), 0);
  const GlTexture source(kSize);
  const GlTexture target(kSize);
  cl::Image2D from = rig.share(source, kSize, start);
  cl::Image2D to = rig.share(target, kSize, start);
  // A turn that is missed undoes another, so each round's result is kept, and all are read at the end.
  std::vector<std::unique_ptr<GlTexture>> results(kOrderingRounds);
  for (auto& result : results) result = std::make_unique<GlTexture>(kSize);
  for (const auto& result : results) {
    rig.withAcquired({from, to}, [&] { rig.invert(from, to, kSize); });
    rig.copyByGl(target, *result);
    rig.copyByGl(target, source);
  }
  const std::array expected{inverted(start), start};
  for (int round = 0; round < kOrderingRounds; ++round) {
    requireSame(rig.readByGl(*results[round], kSize), expected.at(round % 2),
                fmt::format("OpenGL and OpenCL did not take turns on a texture in round {}", round));
  }
  rig.unshare(from);
  rig.unshare(to);
  return fmt::format("a kernel and a GL copy took turns on textures {} times", kOrderingRounds);
}

struct ProbeStep {
  const char* name;
  std::string (*run)(InteropRig&);
  bool needsImages;
};

constexpr std::array<ProbeStep, 6> kProbeSteps{{{"buffer", probeBuffer, false},
                                                {"texture", probeTexture, true},
                                                {"buffer resizing", probeBufferResizing, false},
                                                {"texture resizing", probeTextureResizing, true},
                                                {"buffer ordering", probeBufferOrdering, false},
                                                {"texture ordering", probeTextureOrdering, true}}};

std::string glSharingExtensions() {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  std::vector<std::string> found;
  for (GLint i = 0; i < count; ++i) {
    const std::string name = reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i));
    if (name == "GL_ARB_sync" || name == "GL_ARB_cl_event" || name.starts_with("GL_EXT_memory_object") ||
        name.starts_with("GL_EXT_semaphore"))
      found.push_back(name);
  }
  return found.empty() ? "none" : join(found, " ");
}

void tellGlFacts(const ProbeListener& tell) {
  constexpr std::array kApiNames{"GLX", "EGL", "WGL"};
  const auto handles = currentGlContext();
  tell(
      ProbeNews::Fact,
      fmt::format("context: {}", handles ? kApiNames.at(static_cast<std::size_t>(handles->api)) : "unknown"));
  for (const auto& [name, key] :
       {std::pair{"vendor", GL_VENDOR}, {"renderer", GL_RENDERER}, {"version", GL_VERSION}})
    tell(ProbeNews::Fact,
         fmt::format("OpenGL {}: {}", name, reinterpret_cast<const char*>(glGetString(key))));
  tell(ProbeNews::Fact, "OpenGL extensions for sharing: " + glSharingExtensions());
}

// Returns whether it passed.
bool tellOutcome(const ProbeListener& tell, const std::function<std::string()>& step) {
  try {
    tell(ProbeNews::Verified, step());
    return true;
  } catch (const cl::Error& error) {
    tell(ProbeNews::Failed, describeCall(error));
  } catch (const std::exception& error) {
    tell(ProbeNews::Failed, describe(error));
  }
  return false;
}

bool probeContext(const Device& device, const ProbeListener& tell) {
  tellGlFacts(tell);
  tell(ProbeNews::Call, "clGetGLContextInfoKHR");
  if (const std::string refusal = whyNotOffered(device); !refusal.empty()) {
    tell(ProbeNews::Skipped, refusal);
    return false;
  }
  return tellOutcome(tell, [&] {
    tell(ProbeNews::Call, "clCreateContext");
    const ComputeContext compute(device, sharingProperties(currentGlContext().value()));
    return "clGetGLContextInfoKHR names the device, and a context that shares was made";
  });
}

}  // namespace

void probeSharingHere(const Device& device, int firstStep, const ProbeListener& tell) {
  if (firstStep == 0 && !probeContext(device, tell)) return;
  int index = 0;
  for (const SyncMode syncMode : {SyncMode::Finish, SyncMode::Events}) {
    for (const ProbeStep& step : kProbeSteps) {
      if (++index < firstStep) continue;
      const bool byEvents = syncMode == SyncMode::Events;
      tell(ProbeNews::Step,
           fmt::format("{}, by {}", step.name, byEvents ? "cl_khr_gl_event" : "glFinish and clFinish"));
      if (byEvents && !device.has("cl_khr_gl_event")) {
        tell(ProbeNews::Skipped, "the device does not list cl_khr_gl_event");
      } else if (step.needsImages && !device.hasImages) {
        tell(ProbeNews::Skipped, "the device has no images");
      } else {
        // A context to each step, so that one failure does not bring on the next.
        tellOutcome(tell, [&] {
          tell(ProbeNews::Call, "clCreateContext");
          InteropRig rig(device, syncMode, tell);
          std::string shown = step.run(rig);
          tell(ProbeNews::Call, "clReleaseContext");
          return shown;
        });
      }
    }
  }
}

}  // namespace ks
