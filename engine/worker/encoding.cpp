#include "worker/encoding.h"

#include "scene/scene.h"

namespace ks {
namespace {

enum class SceneForm : char { None, SameAsLast, Whole };

// A power of two, so that no digit is rounded.
constexpr int kExactBase = 32;

}  // namespace

void Encoder::put(const BigReal& number) {
  mpfr_exp_t point = 0;
  const std::unique_ptr<char, void (*)(char*)> raw(
      mpfr_get_str(nullptr, &point, kExactBase, 0, number.get(), MPFR_RNDN), mpfr_free_str);
  const std::string_view digits = raw.get();
  put(number.bits());
  put(fmt::format("{}@{}", digits, point - std::ssize(digits) + digits.starts_with('-')));
}

void Decoder::get(BigReal& number) {
  number = BigReal(0, take<long>());
  mpfr_set_str(number.get(), take<std::string>().c_str(), kExactBase, MPFR_RNDN);
}

void Encoder::put(const ScenePtr& scene) {
  if (!scene) return put(SceneForm::None);
  if (std::exchange(lastScene_, scene) == scene) return put(SceneForm::SameAsLast);
  put(SceneForm::Whole);
  put(scene->files());
  put(scene->borrowed);
}

void Decoder::get(ScenePtr& scene) {
  const auto form = take<SceneForm>();
  if (form == SceneForm::Whole) {
    const auto files = take<std::vector<SourceFile>>();
    lastScene_ = remakeScene(files, take<std::optional<SourceFile>>());
  }
  scene = form == SceneForm::None ? nullptr : lastScene_;
}

std::string_view Decoder::next(std::size_t count, std::size_t each) {
  if (count > rest_.size() / each) throw std::length_error("a message from another process is cut short");
  const std::string_view taken = rest_.substr(0, count * each);
  rest_.remove_prefix(taken.size());
  return taken;
}

}  // namespace ks
