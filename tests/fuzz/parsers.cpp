#include "fuzz/parsers.h"

#include <kernelscope/npy.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "check/oclgrind/log.h"
#include "code/kernel_outline.h"
#include "code/type_outline.h"
#include "course/lesson_text.h"
#include "course/progress_file.h"
#include "deep_zoom/zoom_location.h"
#include "formats/bodies.h"
#include "formats/life_pattern.h"
#include "formats/palette.h"
#include "formats/png_writer.h"
#include "formats/user_settings.h"
#include "formats/zip_archive.h"
#include "opencl/program.h"
#include "runtime/configuration.h"
#include "scene/suggestions.h"

namespace ks::fuzz {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(fmt::format("broken promise: {}", promise));
}

// What we wrote ourselves must never be refused.
template <typename Read>
auto readBack(Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::logic_error(fmt::format("our own output is refused: {}", error.what()));
  }
}

// As an embedded file it can include the shipped headers, and nothing from the disk.
SourceFile shippedAs(std::string text) {
  return {"kernels/scenes/fuzzed.cl", std::move(text), true};
}

void readScene(std::string_view bytes) {
  Configuration configuration;
  configuration.controls.open(makeScene(shippedAs(normalizeText(bytes))));
  const SceneSpec& spec = configuration.spec();
  configuration.parameters = resolveParameters(spec.params, {}, true);
  configuration.layOut();
  for (const PassSpec& pass : spec.passes) {
    configuration.evaluate(pass.over);
    configuration.evaluate(pass.group);
    if (pass.rate) configuration.evaluate(pass.rate->amount);
    for (const PassArgument& argument : pass.arguments) {
      if (argument.expression) configuration.evaluate(*argument.expression);
    }
    configuration.controls.scene->source.locate(pass.kernel, pass.kernel);
  }
  for (const Step& step : spec.steps) {
    if (!step.pass) configuration.evaluate(step.turns);
  }
  for (const ParamSpec& param : spec.params) param.format(param.initial);
  spec.screen.exposure.value(configuration.parameters);
  spec.screen.bloom.value(configuration.parameters);
}

void readExpression(std::string_view bytes) {
  const Expression expression(bytes, {"fuzzed"});
  const auto valueWith = [](const Expression& of, std::int64_t each) {
    return of.evaluate([&](const Expression::Name&) { return each; });
  };
  const std::int64_t value = valueWith(expression, 7);
  const Expression padded = readBack([&] { return Expression(fmt::format("0 + {}", bytes), {"fuzzed"}); });
  require(valueWith(padded, 7) == value, "adding 0 changes nothing");
  for (const std::int64_t extreme : {INT64_MIN, INT64_MAX}) {
    try {
      valueWith(expression, extreme);
    } catch (const InputError&) {
      // An overflow that is reported is no fault.
    }
  }
}

// KEY=TEXT, as --set takes it. The key is a view's, or the name of a type of parameter.
void readValue(std::string_view bytes) {
  const std::string_view key = bytes.substr(0, bytes.find('='));
  const std::string_view text = bytes.substr(std::min(bytes.size(), key.size() + 1));
  const std::vector<std::string>& types = paramTypeNames();
  if (const auto type = std::ranges::find(types, key); type != types.end()) {
    ParamSpec param{.name = "p", .type = static_cast<ParamType>(type - types.begin())};
    if (param.type == ParamType::Choice) param.choices = {"ember", "ocean"};
    const Value value = param.parse(text);
    require(readBack([&] { return param.parse(param.format(value)); }) == value, "a value reads back");
    return;
  }
  View view{.kind = ViewKind::Plane, .deep = true};
  if (!view.settings().contains(key)) view = {.kind = ViewKind::Orbit};
  view.set(key, text);
  View again{.kind = view.kind, .deep = view.deep};
  for (const auto& setting : view.settings()) readBack([&] { again.set(setting.first, setting.second); });
  require(again.settings() == view.settings(), "a view reads back");
}

void readOutline(std::string_view bytes) {
  for (const OutlinedKernel& kernel : outlineKernels(bytes)) {
    require(kernel.line >= 1 && kernel.line <= 1 + std::ranges::count(bytes, '\n'), "a kernel has a line");
  }
  suggestDeclarations(std::string(bytes));
  const SourceText source({"fuzzed.cl", std::string(bytes)});
  for (const auto& entry : outlineTypes(bytes)) requireNoPointer(source, entry.first);
}

void readNpy(std::string_view bytes) {
  const HostArray array = parseNpy(bytes, "fuzzed");
  require(array.scalarCount() == static_cast<std::size_t>(elementCount(array.shape)) * array.type.lanes,
          "the shape is filled");
  require(array.bytes.size() < bytes.size(), "an array is smaller than its file");
  HostArray converted =
      HostArray::zeros({static_cast<Scalar>(bytes.size() % 11), array.type.lanes}, array.shape);
  for (std::size_t i = 0; i < array.scalarCount(); ++i) converted.setScalar(i, array.scalar(i));
}

void readLife(std::string_view bytes) {
  const LifePattern pattern = parseLifePattern(normalizeText(bytes), "fuzzed");
  require(std::max(pattern.size.width, pattern.size.height) <= kLargestLifeSide, "a pattern fits a grid");
  for (const LifeRun& run : pattern.runs) {
    require(
        run.x >= 0 && run.y >= 0 && run.x + run.length <= pattern.size.width && run.y < pattern.size.height,
        "live cells lie inside the pattern");
  }
  if (!pattern.rule) return;
  const LifeRule again = readBack([&] { return parseLifeRule(pattern.rule->text(), {}); });
  require(again.fates == pattern.rule->fates && again.torus == pattern.rule->torus, "a rule reads back");
}

void readBodies(std::string_view bytes) {
  const std::vector<Body> bodies = parseBodies(bytes, "fuzzed").bodies;
  require(!bodies.empty(), "there is a body");
  for (const Body& body : bodies) {
    float sum = body.mass;
    for (int axis = 0; axis < 3; ++axis) sum += body.position[axis] + body.velocity[axis];
    require(body.mass >= 0 && std::isfinite(sum), "a body is physical");
  }
}

template <auto parse, auto format>
void readPlace(std::string_view bytes) {
  const ZoomLocation place = parse(bytes, "fuzzed");
  const ZoomLocation again = readBack([&] { return parse(format(place), "saved"); });
  require(again.view.centerX.text() == place.view.centerX.text() &&
              again.view.centerY.text() == place.view.centerY.text() && again.view.flip == place.view.flip &&
              again.iterations == place.iterations && again.burningShip == place.burningShip,
          "a location reads back");
}

void readPalette(std::string_view bytes) {
  require(!parsePalette(bytes, "fuzzed").empty(), "there is a colour");
}

void readPreset(std::string_view bytes) {
  Preset preset = parsePreset(findPngPreset(bytes).value_or(std::string(bytes)), "fuzzed");
  // Only what a scene declares is ever saved.
  for (Settings* settings : {&preset.parameters, &preset.view})
    std::erase_if(*settings, [](const auto& setting) { return !isIdentifier(setting.first); });
  const Preset again = readBack([&] { return parsePreset(formatPreset(preset), "saved"); });
  require(again.scene == preset.scene && again.title == preset.title && again.size == preset.size &&
              again.parameters == preset.parameters && again.view == preset.view && again.dt == preset.dt,
          "a preset reads back");
  require(again.animation.tracks.size() == preset.animation.tracks.size(), "a preset's keys read back");
}

void readSettings(std::string_view bytes) {
  const UserSettings settings = parseUserSettings(bytes, "fuzzed");
  const UserSettings again =
      readBack([&] { return parseUserSettings(formatUserSettings(settings), "saved"); });
  require(again.window == settings.window, "settings read back");
}

void readLesson(std::string_view bytes) {
  const LessonText lesson = parseLessonText(normalizeText(bytes), "fuzzed");
  formatPassage(lesson.body);
  for (const TextBlock& block : lesson.body) rowsOf(block);
  for (const Passage& hint : lesson.hints) formatPassage(hint);
  const LessonText handout = readBack([&] { return parseLessonText(lesson.handout, "handout"); });
  require(handout.title == lesson.title && handout.hints.empty(), "a handout has the title and no hint");
}

void readZip(std::string_view bytes) {
  constexpr std::uint64_t kLimit = 1 << 16;
  for (const ZippedFile& file : unzip(bytes, "fuzzed", kLimit))
    require(!file.name.starts_with('/') && !file.name.starts_with("../") && file.bytes.size() <= kLimit,
            "a ZIP stays inside itself");
}

void readProgress(std::string_view bytes) {
  const CourseProgress progress = parseProgress(bytes, "fuzzed");
  require(readBack([&] { return parseProgress(formatProgress(progress), "saved"); }) == progress,
          "progress reads back");
}

const SourceText& loggedSource() {
  static const SourceText source(shippedAs("#include \"hash.h\"\nkernel void draw() {\n  oops;\n}\n"));
  return source;
}

void readCompilerLog(std::string_view bytes) {
  require(!readBuildLog(bytes, loggedSource()).empty(), "a failed build has an error");
}

void readSanitizerLog(std::string_view bytes) {
  const std::map<std::uint64_t, BufferInMemory> buffers{{1ULL << 48, {"sums", {Scalar::UInt}, {100}}},
                                                        {2ULL << 48, {"screen", {Scalar::Float, 4}, {9, 5}}}};
  for (const Finding& finding : readOclgrindLog(bytes, loggedSource(), {buffers}))
    require(!finding.diagnostic.message.empty() && !finding.diagnostic.location.file.empty(),
            "a finding says what and where");
}

}  // namespace

std::span<const Parser> parsers() {
  static constexpr std::array kAll{
      Parser{"scene", readScene},
      Parser{"expression", readExpression},
      Parser{"values", readValue},
      Parser{"outline", readOutline},
      Parser{"npy", readNpy},
      Parser{"life", readLife},
      Parser{"bodies", readBodies},
      Parser{"kfr", readPlace<parseKfr, formatKfr>},
      Parser{"f3", readPlace<parseF3, formatF3>},
      Parser{"palette", readPalette},
      Parser{"preset", readPreset},
      Parser{"settings", readSettings},
      Parser{"lesson", readLesson},
      Parser{"progress", readProgress},
      Parser{"zip", readZip},
      Parser{"build-log", readCompilerLog},
      Parser{"oclgrind-log", readSanitizerLog},
  };
  return kAll;
}

bool feed(const Parser& parser, std::string_view bytes) {
  try {
    parser.read(bytes);
    return true;
  } catch (const InputError& error) {
    require(!error.diagnostics().empty() && !error.diagnostics().front().message.empty(),
            "a refusal says why");
    return false;
  }
}

}  // namespace ks::fuzz
