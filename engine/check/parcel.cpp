#include "check/parcel.h"

#include <cstring>
#include <ranges>
#include <stdexcept>

namespace ks {
namespace {

// Controls hold a compiled view and a pointer, so they cross as text.
struct PlainControls {
  Settings settings;
  Settings view;
  Size size;
  bool sizeOverridesScene = false;
  bool modestDefaults = false;
  std::uint32_t seed = 0;
  std::optional<glm::dvec2> pointer;
};

// One list of each type's fields serves both directions.
auto fieldsOf(Location& it) {
  return std::tie(it.file, it.line, it.column);
}
auto fieldsOf(Finding& it) {
  return std::tie(it.kind, it.diagnostic.location, it.diagnostic.message);
}
auto fieldsOf(SourceFile& it) {
  return std::tie(it.path, it.text, it.embedded);
}
auto fieldsOf(HostArray& it) {
  return std::tie(it.type, it.shape, it.bytes);
}
auto fieldsOf(Bitmap& it) {
  return std::tie(it.size, it.rgba);
}
auto fieldsOf(Writer& it) {
  return std::tie(it.kernel, it.location, it.range, it.group);
}
auto fieldsOf(TracedWrite& it) {
  return std::tie(it.frame, it.writer, it.buffer, it.contents);
}
auto fieldsOf(Footage& it) {
  return std::tie(it.buffers, it.writers, it.trace, it.kernelMs, it.picture);
}
auto fieldsOf(JobResult& it) {
  return std::tie(it.footage, it.findings, it.failedTake, it.addresses);
}
auto fieldsOf(Take& it) {
  return std::tie(it.purpose, it.frames, it.stops, it.start);
}
auto fieldsOf(Job& it) {
  return std::tie(it.device, it.seconds, it.takes);
}
auto fieldsOf(PlainControls& it) {
  return std::tie(it.settings, it.view, it.size, it.sizeOverridesScene, it.modestDefaults, it.seed,
                  it.pointer);
}

template <typename T>
concept IsFlat = std::is_trivially_copyable_v<T>;
template <typename T>
concept IsFlatList = std::ranges::contiguous_range<T> && IsFlat<typename T::value_type>;
template <typename T>
concept IsOptional = requires(T it) {
  it.has_value();
};
template <typename T>
concept IsMap = requires {
  typename T::mapped_type;
};

class Packer {
 public:
  std::string bytes;

  template <typename T>
  void put(const T& value) {
    if constexpr (IsFlat<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (IsFlatList<T>) {
      put(value.size());
      bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
    } else if constexpr (IsOptional<T>) {
      put(value.has_value());
      if (value) put(*value);
    } else if constexpr (IsMap<T>) {
      put(value.size());
      for (const auto& [key, item] : value) {
        put(key);
        put(item);
      }
    } else if constexpr (std::ranges::range<T>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      std::apply([this](const auto&... fields) { (this->put(fields), ...); },
                 fieldsOf(const_cast<T&>(value)));
    }
  }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  T take() {
    T value{};
    if constexpr (IsFlat<T>) {
      std::memcpy(static_cast<void*>(&value), next(1, sizeof value).data(), sizeof value);
    } else if constexpr (IsFlatList<T>) {
      const auto count = take<std::size_t>();
      const auto* first = reinterpret_cast<const std::byte*>(next(count, sizeof value[0]).data());
      value.resize(count);
      std::copy_n(first, count * sizeof value[0], reinterpret_cast<std::byte*>(value.data()));
    } else if constexpr (IsOptional<T>) {
      if (take<bool>()) value = take<typename T::value_type>();
    } else if constexpr (IsMap<T>) {
      for (auto left = take<std::size_t>(); left > 0; --left) {
        auto& item = value[take<typename T::key_type>()];
        item = take<typename T::mapped_type>();
      }
    } else if constexpr (std::ranges::range<T>) {
      for (auto left = take<std::size_t>(); left > 0; --left)
        value.insert(value.end(), take<typename T::value_type>());
    } else {
      std::apply([this]<typename... Fields>(Fields&... fields) { ((fields = this->take<Fields>()), ...); },
                 fieldsOf(value));
    }
    return value;
  }

 private:
  std::string_view next(std::size_t count, std::size_t each) {
    if (count > rest_.size() / each) throw std::length_error("a parcel is cut short");
    const std::string_view taken = rest_.substr(0, count * each);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

}  // namespace

std::string pack(const Job& job) {
  Packer packer;
  packer.put(job);
  packer.put(job.scene->file());
  packer.put(job.scene->borrowed);
  for (const Take& take : job.takes) {
    const Controls& controls = take.controls;
    packer.put(PlainControls{controls.settings, controls.view.settings(), controls.size,
                             controls.sizeOverridesScene, controls.modestDefaults, controls.seed,
                             controls.pointer.pixel});
  }
  return std::move(packer.bytes);
}

Job unpackJob(std::string_view bytes) {
  Unpacker unpacker(bytes);
  auto job = unpacker.take<Job>();
  const auto code = unpacker.take<SourceFile>();
  const auto borrowed = unpacker.take<std::optional<SourceFile>>();
  job.scene = borrowed ? makeScene(code, *borrowed) : makeScene(code);
  for (Take& take : job.takes) {
    const auto plain = unpacker.take<PlainControls>();
    Controls& controls = take.controls;
    controls.open(job.scene);
    controls.device = job.device;
    controls.settings = plain.settings;
    for (const auto& [key, text] : plain.view) controls.view.set(key, text);
    controls.size = plain.size;
    controls.sizeOverridesScene = plain.sizeOverridesScene;
    controls.modestDefaults = plain.modestDefaults;
    controls.seed = plain.seed;
    controls.pointer = {plain.pointer, plain.pointer ? 1 : 0};
  }
  return job;
}

std::string pack(const JobResult& result) {
  Packer packer;
  packer.put(result);
  return std::move(packer.bytes);
}

std::optional<JobResult> unpackResult(std::string_view bytes) {
  try {
    return Unpacker(bytes).take<JobResult>();
  } catch (const std::length_error&) {
    return std::nullopt;
  }
}

}  // namespace ks
