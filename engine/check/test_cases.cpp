#include "check/test_cases.h"

#include <kernelscope/npy.h>

#include <algorithm>

#include "base/embedded.h"
#include "base/text.h"
#include "runtime/source_loader.h"

namespace ks {
namespace {

struct Budget {
  Size picture;
  std::int64_t elements = 0;  // in one buffer
  std::int64_t turns = 0;     // of one loop
  bool keepsTypical = false;  // a parameter is not halved to nothing for a buffer that hardly shrinks with it
};

// Awkward sizes, which no work-group divides.
constexpr Budget kDeviceBudget{{97, 55}, 1 << 20, 1 << 30};
constexpr Budget kOclgrindBudget{{33, 19}, 1000, 4};
// Whole warps and whole sectors, as at full size.
constexpr Budget kCostsBudget{{64, 32}, 4096, 2, true};

// Where no case is marked for Oclgrind, it takes all of up to this size, and at least the smallest.
constexpr double kMostBytesUnasked = 64 << 10;

Configuration configureSmall(const Controls& controls) {
  return SourceLoader().configure(controls, {});
}

// Not those of the buffers that it measures.
std::vector<std::string> parametersSizing(const BufferSpec& buffer) {
  std::vector<std::string> names;
  if (buffer.source && buffer.extents.empty()) names = buffer.source->arguments;
  for (const Expression& extent : buffer.extents) {
    for (const Expression::Name& used : extent.names()) names.push_back(used.name);
  }
  return names;
}

// Halves parameters that the user has not set, so a power of two stays one.
class Shrinker {
 public:
  Shrinker(Controls& controls, const Budget& budget)
      : controls_(controls),
        spec_(controls.scene->spec),
        fixed_(controls.settings),
        budget_(budget),
        now_(configureSmall(controls)) {}

  // A buffer that is to be loaded must stay as large as its file.
  void keepSize(const BufferSpec& buffer) {
    for (const std::string& name : parametersSizing(buffer)) {
      fixed_.try_emplace(name);
      const BufferSpec* measured = findNamed(spec_.buffers, name);
      if (measured && measured < &buffer) keepSize(*measured);
    }
  }

  void shrink() {
    for (const BufferSpec& buffer : spec_.buffers) {
      const auto length = [&] { return elementCount(now_.layouts.at(buffer.name).shape); };
      while (!buffer.followsPictureSize() && length() > budget_.elements) {
        const std::int64_t before = length();
        if (!halveLargest(parametersSizing(buffer)) || (budget_.keepsTypical && 4 * length() > 3 * before))
          break;
      }
    }
    shortenLoops(spec_.steps);
  }

 private:
  void shortenLoops(const std::vector<Step>& steps) {
    for (const Step& step : steps) {
      if (step.pass) continue;
      std::vector<std::string> names = namesOf(step.turns.names());
      for (const BufferSpec& buffer : spec_.buffers) {
        for (const std::string& sizing : parametersSizing(buffer)) std::erase(names, sizing);
      }
      while (now_.evaluate(step.turns) > budget_.turns && halveLargest(names)) {
      }
      shortenLoops(step.body);
    }
  }

  std::optional<std::int64_t> halfOf(const ParamSpec& param) const {
    const std::int64_t value = now_.parameters.at(param.name).integer();
    std::int64_t half = std::max<std::int64_t>(value / 2, param.range ? std::ceil(param.range->low) : 1);
    if (!param.choices.empty()) half = 0;
    for (const std::string& choice : param.choices) {
      if (const std::int64_t offered = param.parse(choice).integer(); offered < value)
        half = std::max(half, offered);
    }
    return half > 0 && half < value ? std::optional(half) : std::nullopt;
  }

  bool halveLargest(const std::vector<std::string>& names) {
    std::pair<std::int64_t, std::string> largest;
    for (const std::string& name : names) {
      const ParamSpec* param = findNamed(spec_.params, name);
      if (param && param->type == ParamType::Int && !fixed_.contains(name))
        largest = std::max(largest, {halfOf(*param).value_or(0), name});
    }
    if (largest.first == 0) return false;
    Controls halved = controls_;
    halved.set(largest.second, std::to_string(largest.first));
    try {
      now_ = configureSmall(halved);
    } catch (const InputError&) {
      // What a file gives no longer fits.
      fixed_.try_emplace(largest.second);
      return halveLargest(names);
    }
    controls_ = halved;
    return true;
  }

  Controls& controls_;
  const SceneSpec& spec_;
  Settings fixed_;
  Budget budget_;
  Configuration now_;
};

void loadInto(TestCase& run, const std::string& buffer, const fs::path& path) {
  const auto& layouts = run.configuration.layouts;
  if (!layouts.contains(buffer)) {
    reject({}, "the scene has no buffer '{}'{}", excerpt(buffer),
           suggestOrList(buffer, namesOf(run.configuration.spec().buffers)));
  }
  if (layouts.at(buffer).type.isUnmeasured()) return;  // the code does not compile, which its job will say
  withContext(
      [&] { run.loaded[buffer] = readNpyAs(path, layouts.at(buffer).type, layouts.at(buffer).shape); },
      [&](Diagnostic& problem) { problem.message += fmt::format(" [with {}]", run.description); });
  run.description += fmt::format(" {}={}", buffer, path.filename().string());
}

TestCase planTestCase(const ScenePtr& scene, const CheckCase& declared, const CheckOptions& options,
                      const Budget& budget, const TypeMeasurer& measure) {
  Controls controls{.modestDefaults = true};
  controls.open(scene);
  Settings given = options.settings;
  for (const auto& [name, text] : declared.settings) {
    const ParamSpec* param = findNamed(scene->spec.params, name);
    const bool isPath = param && param->type == ParamType::File && !text.empty();
    given.try_emplace(name,
                      isPath ? (fs::path(scene->declarations().path).parent_path() / text).string() : text);
  }
  for (const auto& [name, text] : given) controls.set(name, text);
  controls.size = options.size.value_or(declared.size.value_or(budget.picture));
  controls.sizeOverridesScene = options.size || declared.size || budget.keepsTypical;
  controls.seed = options.seed.value_or(declared.seed.value_or(controls.seed));
  if (declared.mouse)
    controls.pointer = {glm::dvec2(declared.mouse->numbers[0], declared.mouse->numbers[1]) + 0.5, 1};
  if (declared.location.line == 0 || budget.keepsTypical) {
    Shrinker shrinker(controls, budget);
    for (const BufferSpec& buffer : scene->spec.buffers) {
      if (options.loads.contains(buffer.name)) shrinker.keepSize(buffer);
    }
    shrinker.shrink();
  }

  std::string description;
  given.insert(controls.settings.begin(), controls.settings.end());
  for (const auto& [name, text] : given) description += fmt::format("{}={} ", name, excerpt(text));
  description +=
      fmt::format("resolution={}x{} seed={}", controls.size.width, controls.size.height, controls.seed);
  if (declared.dt) description += fmt::format(" dt={:g}", *declared.dt);
  TestCase run{.description = declared.alias.empty() ? description : declared.alias};
  run.dt = declared.dt.value_or(kFixedDt);
  run.configuration = SourceLoader().configure(controls, {}, {}, measure);
  for (const auto& [name, path] : options.loads) loadInto(run, name, path);
  return run;
}

SourceFile findReference(const Scene& scene, const BufferCheck& line) {
  const SourceFile& from = scene.declarations();
  const fs::path home = fs::path(from.path).parent_path();
  const std::string beside = (home / line.file).lexically_normal().string();
  if (!from.embedded && isFile(beside)) return SourceFile::fromDisk(beside);
  // A user's copy of a shipped scene or lesson keeps its checks.
  for (const std::string& shipped :
       {from.embedded ? beside : "", "kernels/scenes/" + line.file, "kernels/lessons/" + line.file}) {
    if (findEmbedded(shipped)) return SourceFile::fromEmbedded(shipped);
  }
  reject(line.location, "cannot find '{}' beside this file or among the shipped scenes", excerpt(line.file));
}

}  // namespace

double TestCase::bytes() const {
  double total = 0;
  for (const auto& [name, layout] : configuration.layouts)
    total += static_cast<double>(elementCount(layout.shape)) * layout.type.bytes();
  return total;
}

RunSpec TestCase::spec(const std::set<int>& stops) const {
  RunSpec made{.frames = *stops.rbegin()};
  made.controls = configuration.controls;
  made.dt = dt;
  made.stops = stops;
  made.start = loaded;
  return made;
}

Finding TestCase::stamp(Finding finding) const {
  if (finding.kind != Finding::Kind::Compile)
    finding.diagnostic.message += fmt::format(" [with {}]", description);
  return finding;
}

std::vector<TestCase> planTestCases(const ScenePtr& scene, const CheckOptions& options, CaseBudget budgetKind,
                                    const TypeMeasurer& measure) {
  std::vector<CheckCase> cases = scene->spec.checks.cases;
  const bool choosesForOclgrind = budgetKind == CaseBudget::ForOclgrind;
  const bool someAreMarked = std::ranges::any_of(cases, &CheckCase::sanitized);
  if (choosesForOclgrind && someAreMarked)
    std::erase_if(cases, [](const CheckCase& declared) { return !declared.sanitized; });
  if (budgetKind == CaseBudget::ForCosts) cases = {scene->spec.checks.explained};
  if (cases.empty()) cases.resize(1);
  std::vector<TestCase> runs;
  runs.reserve(cases.size());
  const Budget& budget = choosesForOclgrind                   ? kOclgrindBudget
                         : budgetKind == CaseBudget::ForCosts ? kCostsBudget
                                                              : kDeviceBudget;
  std::size_t unresized = 0;
  for (const CheckCase& declared : cases) {
    try {
      runs.push_back(planTestCase(scene, declared, options, budget, measure));
    } catch (const InputError&) {
      // A case that names a pixel cannot take every size, so it keeps its own, as long as some other can.
      if (!options.size || !options.loads.empty() || ++unresized == cases.size()) throw;
      CheckOptions atOwnSize = options;
      atOwnSize.size.reset();
      runs.push_back(planTestCase(scene, declared, atOwnSize, budget, measure));
    }
  }
  if (choosesForOclgrind && !someAreMarked) {
    const double allowed = std::max(kMostBytesUnasked, std::ranges::min(runs, {}, &TestCase::bytes).bytes());
    std::erase_if(runs, [&](const TestCase& run) { return run.bytes() > allowed; });
  }
  return runs;
}

Settings withoutSizes(const SceneSpec& spec, Settings settings) {
  const auto drop = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      const ParamSpec* param = findNamed(spec.params, name);
      if (param && param->type == ParamType::Int && !param->isMacro) settings.erase(name);
    }
  };
  for (const BufferSpec& buffer : spec.buffers) drop(parametersSizing(buffer));
  for (std::vector<Step> left = spec.steps; !left.empty();) {
    const Step step = std::move(left.back());
    left.pop_back();
    drop(namesOf(step.turns.names()));
    left.insert(left.end(), step.body.begin(), step.body.end());
  }
  return settings;
}

ScenePtr loadReference(const Scene& scene, const BufferCheck& line) {
  const SourceFile file = findReference(scene, line);
  std::error_code unknown;
  const std::string& checked = scene.declarations().path;
  if (file.path == checked || (!file.embedded && fs::equivalent(file.path, checked, unknown)))
    reject(line.location,
           "this compares the file with itself, which cannot fail; name another, or self(NAME=VALUE)");
  const FileFinder besideEither = [&](const std::string& path, const Location& where) {
    if (std::optional<SourceFile> found = findOnDisk(path, where)) return found;
    const fs::path name = fs::path(path).lexically_relative(normalPath(fs::path(file.path).parent_path()));
    std::optional<SourceFile> found = findOnDisk((fs::path(checked).parent_path() / name).string(), where);
    if (found) found->path = path;
    return found;
  };
  const ScenePtr own = makeScene(file, std::nullopt, besideEither);
  const bool borrows = own->spec.declaresNothing() && !line.isMeasured();
  return borrows ? makeScene(file, scene.declarations(), besideEither) : own;
}

Controls controlsLike(const Configuration& like, const ScenePtr& reference) {
  Controls controls = like.controls;
  controls.open(reference);
  if (controls.view.kind == like.controls.view.kind) controls.view = like.controls.view;
  for (const ParamSpec& param : like.spec().params) {
    if (findNamed(reference->spec.params, param.name))
      controls.set(param.name, param.format(like.parameters.at(param.name)));
  }
  return controls;
}

}  // namespace ks
