#include "runtime/snapshot.h"

#include <kernelscope/npy.h>

#include "base/text.h"
#include "formats/npz.h"
#include "platform/files.h"
#include "sources/source.h"

namespace ks {
namespace {

constexpr int kSnapshotVersion = 1;
// No buffer's name has a dot.
constexpr const char* kVersionArray = "kernelscope.version";
constexpr const char* kPresetArray = "kernelscope.preset";
constexpr const char* kClockArray = "kernelscope.clock";
// Frames, time and dt, then the pointer's buttons, whether it has a place, and that place.
constexpr std::size_t kClockNumbers = 7;

std::string nameOfHalf(const std::string& buffer, std::size_t half) {
  return half == 0 ? buffer : buffer + "_next";
}

template <typename Items>
HostArray arrayOf(Scalar scalar, const Items& items) {
  const auto bytes = std::as_bytes(std::span(items));
  return {{scalar}, {std::ssize(items)}, {bytes.begin(), bytes.end()}};
}

HostArray readOwnArray(NpzReader& file, const char* name, Scalar scalar, const Location& where) {
  if (!file.sizes().contains(name) || file.sizes().at(name) > kSceneFileLimit)
    reject(where, "the snapshot is damaged: it has no sound '{}'", name);
  HostArray array = file.read(name);
  if (array.type.scalar != scalar)
    reject(where, "the snapshot is damaged: '{}' holds {}", name, array.type.name());
  return array;
}

void requireKnownVersion(NpzReader& file, const Location& where) {
  if (!file.sizes().contains(kVersionArray))
    reject(where, "this .npz is no snapshot from --save-state; to use an array in it, save that as .npy");
  const HostArray version = file.read(kVersionArray);
  if (version.scalarCount() != 1 || !(version.scalar(0) >= 1))
    reject(where, "the snapshot is damaged: it has no version");
  if (version.scalar(0) > kSnapshotVersion)
    reject(where, "this snapshot has version {}, and needs a later Kernelscope; this one reads up to {}",
           version.scalar(0), kSnapshotVersion);
}

Preset readOwnPreset(NpzReader& file, const Location& where) {
  const HostArray text = readOwnArray(file, kPresetArray, Scalar::UChar, where);
  return parsePreset({text.as<char>().data(), text.bytes.size()}, where.file);
}

Clock readClock(NpzReader& file, const Location& where) {
  const HostArray array = readOwnArray(file, kClockArray, Scalar::Double, where);
  const auto numbers = array.as<double>();
  const auto isFinite = [](double number) { return std::isfinite(number); };
  if (numbers.size() != kClockNumbers || !std::ranges::all_of(numbers, isFinite) || numbers[0] < 0 ||
      numbers[0] > UINT32_MAX || numbers[3] < 0 || numbers[3] > 3)
    reject(where, "the snapshot is damaged: its clock cannot be read");
  Clock clock{static_cast<std::uint32_t>(numbers[0]),
              numbers[1],
              numbers[2],
              {.buttons = static_cast<int>(numbers[3])}};
  if (numbers[4] != 0) clock.pointerBefore.pixel = {numbers[5], numbers[6]};
  return clock;
}

// Whether the buffer's source is being asked for something else than when the snapshot was taken.
bool hasNewSource(const std::string& name, const Preset& saved, const Configuration& now) {
  const BufferSpec* buffer = now.spec().findBuffer(name);
  if (!buffer || !buffer->source) return false;
  if (findSource(*buffer->source).followsView && saved.view != now.controls.view.settings()) return true;
  return std::ranges::any_of(buffer->source->arguments, [&](const std::string& argument) {
    const auto before = saved.parameters.find(argument);
    const auto after = now.controls.settings.find(argument);
    if (after == now.controls.settings.end()) return false;
    if (before == saved.parameters.end()) return true;
    const bool isPath = findNamed(now.spec().params, argument)->type == ParamType::File;
    return isPath ? fullPath(saved.resolve(before->second)) != fullPath(after->second)
                  : before->second != after->second;
  });
}

HostArray readHalf(NpzReader& file, const std::string& name, const BufferLayout& layout,
                   const Location& where) {
  constexpr std::string_view kMisfit = "the snapshot no longer fits the scene";
  constexpr std::size_t kLongestHeader = 1 << 17;
  if (!file.sizes().contains(name)) reject(where, "{}: it has no buffer '{}'", kMisfit, name);
  const std::string wanted = layout.type.name() + formatShape(layout.shape);
  if (layout.type.isUnmeasured()) return file.read(name);
  if (file.sizes().at(name) > elementCount(layout.shape) * layout.type.bytes() + kLongestHeader)
    reject(where, "{}: its '{}' takes {}, which is more than {}", kMisfit, name,
           formatBytes(file.sizes().at(name)), wanted);
  HostArray found = file.read(name);
  Shape shape = layout.shape;
  const ElementType stored = layout.type.isStruct() ? layout.type : ElementType{layout.type.scalar};
  if (stored.lanes != layout.type.lanes) shape.insert(shape.begin(), layout.type.lanes);
  if (!found.type.isStoredLike(stored) || found.shape != shape)
    reject(where, "{}: its '{}' has {} {}s, where {} needs {} {}s", kMisfit, name,
           fmt::join(found.shape.rbegin(), found.shape.rend(), "x"), found.type.name(), wanted,
           fmt::join(shape.rbegin(), shape.rend(), "x"), stored.name());
  return {layout.type, layout.shape, std::move(found.bytes)};
}

}  // namespace

void writeSnapshot(const fs::path& path, const Preset& preset, const Snapshot& snapshot) {
  const auto& [frames, time, dt, pointer] = snapshot.clock;
  const glm::dvec2 pixel = pointer.pixel.value_or(glm::dvec2(0));
  NpzWriter file(path);
  file.add(kVersionArray, arrayOf(Scalar::Int, std::array{kSnapshotVersion}));
  file.add(kPresetArray, arrayOf(Scalar::UChar, formatPresetIn(path, preset)));
  file.add(kClockArray, arrayOf(Scalar::Double, std::array<double, kClockNumbers>{
                                                    1.0 * frames, time, dt, 1.0 * pointer.buttons,
                                                    pointer.pixel ? 1.0 : 0.0, pixel.x, pixel.y}));
  for (const auto& [name, halves] : snapshot.buffers) {
    for (std::size_t half = 0; half < halves.size(); ++half) file.add(nameOfHalf(name, half), halves[half]);
  }
  file.commit();
}

Preset readSnapshotPreset(const fs::path& path) {
  const Location where{path.string()};
  NpzReader file(path);
  requireKnownVersion(file, where);
  return readOwnPreset(file, where);
}

Clock readSnapshotClock(const fs::path& path) {
  NpzReader file(path);
  requireKnownVersion(file, {path.string()});
  return readClock(file, {path.string()});
}

Snapshot readSnapshot(const fs::path& path, const Configuration& configuration, const Usage& usage) {
  const Location where{path.string()};
  NpzReader file(path);
  requireKnownVersion(file, where);
  Snapshot snapshot{readClock(file, where)};
  auto unread = file.sizes();
  const Preset saved = readOwnPreset(file, where);
  std::set<std::string> names = configuration.stateBuffers();
  names.insert(kScreen);
  for (const std::string& name : names) {
    BufferLayout layout = configuration.layouts.at(name);
    if (name == kScreen && saved.size) layout.shape = {saved.size->width, saved.size->height};
    if (!usage.written.contains(name) && hasNewSource(name, saved, configuration)) {
      if (!usage.inSetup.contains(name)) continue;
      const BufferSpec& buffer = *configuration.spec().findBuffer(name);
      reject(
          where,
          "the snapshot no longer fits the scene: its setup began from '{}', and {} now has other arguments",
          name, buffer.source->text());
    }
    for (std::size_t half = 0; half < (layout.pingpong ? 2 : 1); ++half) {
      snapshot.buffers[name].push_back(readHalf(file, nameOfHalf(name, half), layout, where));
      unread.erase(nameOfHalf(name, half));
    }
  }
  for (const auto& entry : unread) {
    if (isIdentifier(entry.first) && !configuration.spec().findBuffer(entry.first))
      reject(where, "the snapshot no longer fits the scene, which has no buffer '{}'", excerpt(entry.first));
  }
  return snapshot;
}

}  // namespace ks
