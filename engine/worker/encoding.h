// Values as bytes, for another process of this same program. They are never stored.
// Plain data and the standard containers need nothing; for any other struct, KS_FIELDS lists its members.
#pragma once

#include <kernelscope/controls.h>
#include <kernelscope/host_array.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <tuple>

// It does not compile if a member is left out.
#define KS_FIELDS(Type, ...)           \
  inline auto fieldsOf(Type& value_) { \
    auto& [__VA_ARGS__] = value_;      \
    return std::tie(__VA_ARGS__);      \
  }

namespace ks {

KS_FIELDS(Location, file, line, column)
KS_FIELDS(Diagnostic, location, message, severity)
KS_FIELDS(SourceFile, path, text, embedded)
KS_FIELDS(StructField, name, scalar, offset, shape)
KS_FIELDS(ElementType, scalar, lanes, image, ownName, fields, structBytes)
KS_FIELDS(HostArray, type, shape, bytes)
KS_FIELDS(Bitmap, size, rgba, hasAlpha)
KS_FIELDS(View, kind, deep, centerX, centerY, height, rotate, flip, distance, yaw, pitch, fov, closest,
          widestFov, target)
KS_FIELDS(Controls, scene, settings, view, size, sizeOverridesScene, tile, seed, pointer, device, transport,
          renderer, modestDefaults, restarts, fit)

template <typename First, typename Second>
auto fieldsOf(std::pair<First, Second>& pair) {
  return std::tie(pair.first, pair.second);
}

template <typename T>
concept IsFlat = std::is_trivially_copyable_v<T>;
template <typename T>
concept IsFlatList = std::ranges::contiguous_range<T> && IsFlat<typename T::value_type>;
template <typename T>
concept IsMap = requires {
  typename T::mapped_type;
};

// A scene crosses whole, with its includes, unless it is the last one that crossed. That one keeps its
// identity on the other side too, which is how a Player knows that the code is unchanged.
class Encoder {
 public:
  explicit Encoder(ScenePtr& lastScene) : lastScene_(lastScene) {}

  template <typename T>
  void put(const T& value) {
    if constexpr (IsFlat<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (IsFlatList<T>) {
      put(value.size());
      bytes.append(reinterpret_cast<const char*>(value.data()),
                   value.size() * sizeof(typename T::value_type));
    } else if constexpr (std::ranges::range<T>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      std::apply([this](const auto&... fields) { (this->put(fields), ...); },
                 fieldsOf(const_cast<T&>(value)));
    }
  }
  template <typename T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  void put(const std::filesystem::path& path) { put(path.string()); }
  // What a source gave: only its type and shape cross.
  void put(const std::shared_ptr<const HostArray>& array) { put(HostArray{array->type, array->shape}); }
  void put(const BigReal& number);
  void put(const ScenePtr& scene);

  std::string bytes;

 private:
  ScenePtr& lastScene_;
};

class Decoder {
 public:
  Decoder(std::string_view bytes, ScenePtr& lastScene) : rest_(bytes), lastScene_(lastScene) {}

  template <typename T>
  T take() {
    T value{};
    get(value);
    return value;
  }

 private:
  template <typename T>
  void get(T& value) {
    if constexpr (IsFlat<T>) {
      std::memcpy(static_cast<void*>(&value), next(1, sizeof value).data(), sizeof value);
    } else if constexpr (IsFlatList<T>) {
      const auto count = take<std::size_t>();
      const std::string_view items = next(count, sizeof(typename T::value_type));
      value.resize(count);
      std::copy_n(items.data(), items.size(), reinterpret_cast<char*>(value.data()));
    } else if constexpr (IsMap<T>) {
      for (auto left = take<std::size_t>(); left > 0; --left) get(value[take<typename T::key_type>()]);
    } else if constexpr (std::ranges::range<T>) {
      for (auto left = take<std::size_t>(); left > 0; --left)
        value.insert(value.end(), take<typename T::value_type>());
    } else {
      std::apply([this](auto&... fields) { (this->get(fields), ...); }, fieldsOf(value));
    }
  }
  template <typename T>
  void get(std::optional<T>& value) {
    if (take<bool>()) value = take<T>();
  }
  void get(std::filesystem::path& path) { path = take<std::string>(); }
  void get(std::shared_ptr<const HostArray>& array) {
    array = std::make_shared<HostArray>(take<HostArray>());
  }
  void get(BigReal& number);
  void get(ScenePtr& scene);

  std::string_view next(std::size_t count, std::size_t each);

  std::string_view rest_;
  ScenePtr& lastScene_;
};

}  // namespace ks
