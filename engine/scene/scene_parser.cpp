#include "scene/scene_parser.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "code/tokenizer.h"
#include "code/type_outline.h"
#include "platform/paths.h"
#include "scene/argument_parser.h"
#include "scene/builtins.h"
#include "scene/check_parser.h"
#include "scene/declaration.h"
#include "scene/draw_parser.h"
#include "scene/gradient.h"
#include "scene/scene_references.h"

namespace ks {
namespace {

constexpr std::string_view kMarker = "//@";
constexpr std::size_t kMostErrors = 20;
constexpr std::size_t kMostDeclarations = 1000;
constexpr std::size_t kLongestDeclaration = 4000;

std::vector<Expression> readExtents(const std::vector<Word>& words) {
  if (words.size() > 3) reject(words[3].location, "there are at most three dimensions");
  std::vector<Expression> extents;
  extents.reserve(words.size());
  for (const Word& word : words) extents.emplace_back(word.text, word.location);
  return extents;
}

std::vector<Word> listOption(Declaration& line, std::string_view name) {
  const auto word = line.option(name);
  return word ? word->list() : std::vector<Word>{};
}

std::vector<std::string> textsOf(const std::vector<Word>& words) {
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const Word& word : words) texts.push_back(word.unquoted());
  return texts;
}

std::vector<Condition> readConditions(const std::vector<Word>& words) {
  std::vector<Condition> conditions;
  for (const Word& word : words) {
    const bool negated = word.text.starts_with('!');
    conditions.push_back({word.text.substr(negated ? 1 : 0), word.location, negated});
  }
  return conditions;
}

void readNumberOrParameter(Declaration& line, std::string_view name, NumberOrParameter& target) {
  const auto word = line.option(name);
  if (!word) return;
  if (const auto number = parseNumber(word->text); number && *number >= 0)
    target.constant = *number;
  else if (isIdentifier(word->text))
    target.parameter = word->text;
  else
    reject(word->location, "'{}=' takes a parameter or a number of at least 0, as in 0.5", name);
}

Range readSliderRange(const Word& word, ParamType type) {
  const Range range = readRange(word, type == ParamType::Int ? 0x7FFFFFFF : 1e37);
  if (range.low == range.high)
    reject(word.location, "a range is LOW..HIGH, as in 0..1.5, not '{}'", excerpt(word.text));
  return range;
}

// The first sentence of the comment that opens the file.
std::string readSummary(const std::vector<std::string_view>& lines) {
  std::string comment;
  for (const std::string_view line : lines) {
    const std::string_view text = trim(line);
    if (text.empty() && comment.empty()) continue;
    if (!text.starts_with("//") || text.starts_with(kMarker) || text == "//") break;
    comment += fmt::format("{} ", trim(text.substr(2)));
  }
  const std::size_t stop = comment.find(". ");
  return std::string(trim(comment.substr(0, stop == std::string::npos ? stop : stop + 1)));
}

class SceneParser {
 public:
  explicit SceneParser(std::string_view code = "") : code_(code) {}
  void read(const Word& text) {
    if (text.text.size() > kLongestDeclaration)
      reject(text.location, "a declaration has at most {} characters", kLongestDeclaration);
    if (++declarations_ > kMostDeclarations)
      reject(text.location, "a scene has at most {} declarations", kMostDeclarations);
    Declaration line(text);
    static const std::vector<std::string> kVerbs{
        "param", "buffer",  "view",  "show",    "setup",  "run",      "repeat",  "when",
        "end",   "samples", "check", "sampler", "define", "language", "explain", "swatch"};
    const std::string& verb = kVerbs[line.nextOf("verb", kVerbs)];
    if (verb == "param") param(line);
    if (verb == "swatch") swatch(line);
    if (verb == "buffer") buffer(line);
    if (verb == "view") view(line);
    if (verb == "show") show(line);
    if (verb == "setup") pass(line, Phase::Setup);
    if (verb == "run") pass(line, Phase::Run);
    if (verb == "repeat") repeat(line);
    if (verb == "when") when(line);
    if (verb == "end") end(line);
    if (verb == "samples") samples(line);
    if (verb == "sampler") sampler(line);
    if (verb == "define") define(line);
    if (verb == "language") language(line);
    if (verb == "explain") explain(line);
    if (verb == "check") readCheck(line, spec_.checks);
    line.finish();
  }

  SceneSpec finish() {
    if (!blocks_.empty())
      reject(blocks_.back().step.location, "this '{}' has no 'end'",
             blocks_.back().isLoop ? "repeat" : "when");
    checkReferences(spec_);
    return std::move(spec_);
  }

 private:
  // A `repeat` or a `when` whose `end` is yet to come.
  struct Block {
    Step step;
    bool isLoop = false;
    std::vector<Condition> conditions;
  };

  void param(Declaration& line) {
    std::vector<std::string> types = paramTypeNames();
    types.insert(types.end(), {"double", "button"});
    const std::size_t type = line.nextOf("parameter type", types);
    ParamSpec param{.type = static_cast<ParamType>(std::min(type, paramTypeNames().size() - 1)),
                    .isDouble = types[type] == "double",
                    .isButton = types[type] == "button"};
    if (param.isDouble) param.type = ParamType::Float;
    if (param.isButton) param.type = ParamType::Bool;
    const Word head = line.next("the parameter's name");
    const std::size_t equals = head.text.find('=');
    param.name = newName(head.part(0, equals));
    param.location = head.location;
    if (const auto range = line.option("range")) param.range = readSliderRange(*range, param.type);
    param.choices = textsOf(listOption(line, "choices"));
    param.opens = textsOf(listOption(line, "opens"));
    param.logarithmic = line.flag("log");
    param.isMacro = line.flag("define");
    param.help = line.quoted().value_or("");
    param.label = line.option("label").value_or(Word{labelFromName(param.name)}).unquoted();
    param.group = line.option("group").value_or(Word{}).unquoted();
    param.isAdvanced = line.flag("advanced");
    checkParamOptions(param);
    if (const auto cpu = line.option("cpu")) param.initialOnCpu = param.parse(cpu->unquoted(), cpu->location);
    readFit(line, param);
    if (equals != std::string::npos) {
      const Word initial = head.part(equals + 1);
      param.initial = param.parse(initial.unquoted(), initial.location);
    } else if (param.isButton) {
      param.initial = param.parse("false");
    } else if (!param.choices.empty()) {
      param.initial = param.parse(param.choices.front(), head.location);
    } else if (!param.holdsText() && param.type != ParamType::Points) {
      reject(head.location, "'{0}' needs a default, as in '{0} = 1'", param.name);
    }
    spec_.params.push_back(std::move(param));
  }

  void swatch(Declaration& line) {
    const Word name = line.next("a parameter with choices");
    ParamSpec* param = findNamed(spec_.params, name.text);
    if (!param || param->choices.empty())
      reject(name.location, "no parameter '{}' with choices is declared above", excerpt(name.text));
    const std::string& choice = param->choices[line.nextOf("choice", param->choices)];
    const Word colors = line.rest("colours, as in #000000,#ff8000");
    parseGradient(colors.text, colors.location);
    param->swatches[choice] = colors.text;
  }

  static void readFit(Declaration& line, ParamSpec& param) {
    if (const auto least = line.option("fit")) param.least = param.parse(least->unquoted(), least->location);
    param.fits = line.flag("fit") || param.least;
    if (param.fits && !param.initialOnCpu)
      reject(param.location, "'fit' chooses between the default and a cheaper value, so it needs 'cpu='");
  }

  static void checkParamOptions(const ParamSpec& param) {
    const auto require = [&](bool holds, std::string_view rule) {
      if (!holds) reject(param.location, "{}", rule);
    };
    const ParamType type = param.type;
    const bool takesChoices = type == ParamType::Int || type == ParamType::Choice;
    const bool takesRange = type != ParamType::Bool && type != ParamType::Choice && !param.holdsText();
    require(type != ParamType::Choice || !param.choices.empty(), "a choice needs 'choices=A,B'");
    require(takesChoices || param.choices.empty(), "'choices=' is for an int or a choice");
    require(takesRange || !param.range, "'range=' is for numbers");
    require(type == ParamType::File || param.opens.empty(), "'opens=' is for a file");
    require(!param.logarithmic || (param.range && param.range->low > 0), "'log' needs a range above 0");
    require(!param.isMacro || param.isWhole() || type == ParamType::Float,
            "'define' is for an int, float, bool or choice");
    for (const std::string& choice : param.choices) param.parse(choice, param.location);
  }

  ElementType bufferType(Declaration& line) const {
    Word word = line.next("the buffer's type, such as float4");
    if (word.text == "struct") word = line.next("the struct's name");
    const std::string lower = lowercase(word.text);
    const auto builtin = ElementType::parse(lower);
    if (word.text != lower && outlineTypes(code_).contains(word.text)) return {.ownName = word.text};
    if (builtin) return builtin->image ? readImageFormat(line) : *builtin;
    if (lower.ends_with('3') && ElementType::parse(lower.substr(0, lower.size() - 1)))
      reject(word.location,
             "three lanes take the room of four; use a type that ends in 4, which a kernel may take as {}*",
             lower);
    if (isIdentifier(word.text) && (namesAny(code_, {word.text}) || spec_.defines.contains(word.text)))
      return {.ownName = word.text};
    std::vector<std::string> known;
    for (const auto& entry : outlineTypes(code_)) known.push_back(entry.first);
    const std::string own = suggestNearest(word.text, known);
    reject(word.location, "unknown buffer type '{}'{}", excerpt(word.text),
           own.empty() ? suggestNearest(word.text, ElementType::allNames()) : own);
  }

  // A file's name in quotes stands for a parameter that starts as that file, beside the scene.
  std::string sourceArgument(const Word& word, const BufferSpec& buffer) {
    if (word.unquoted() == word.text || findNamed(spec_.params, word.unquoted())) return word.unquoted();
    const fs::path file = pathFrom(fs::path(word.location.file).parent_path(), word.unquoted());
    spec_.params.push_back({.name = newName({buffer.name + "_file", word.location}),
                            .location = word.location,
                            .type = ParamType::File,
                            .initial = {.text = file.string()}});
    return spec_.params.back().name;
  }

  void buffer(Declaration& line) {
    const ElementType type = bufferType(line);
    const auto [name, extents] = line.next("the buffer's name and size, as in pos[count]").call('[', ']');
    BufferSpec buffer{.name = newName(name), .location = name.location, .type = type};
    if (!extents) reject(name.location, "'{0}' needs a size, as in {0}[count]", name.text);
    buffer.extents = readExtents(*extents);
    buffer.pingpong = line.flag("pingpong");
    buffer.scratch = line.flag("scratch");
    if (const auto clear = line.option("clear")) {
      buffer.clear =
          chooseWord(*clear, "time to clear", {"frame", "change"}) == 0 ? Clear::EachFrame : Clear::OnChange;
    }
    if (const auto from = line.option("from")) {
      const auto [source, arguments] = from->call('(', ')');
      buffer.source = {source.text, {}, source.location};
      for (const Word& argument : arguments.value_or(std::vector<Word>{}))
        buffer.source->arguments.push_back(sourceArgument(argument, buffer));
      for (const BufferSpec& earlier : spec_.buffers) {
        if (!arguments && earlier.source && earlier.source->name == source.text)
          buffer.source->arguments = earlier.source->arguments;
      }
    }
    line.finish();
    if (extents->empty() && !buffer.source)
      reject(name.location, "'{}[]' takes its size from a source, so it needs 'from='", name.text);
    if (type.image && extents->size() == 1)
      reject(name.location, "an image has a width and a height, and may have a depth");
    spec_.buffers.push_back(std::move(buffer));
  }

  void sampler(Declaration& line) {
    const Word name = line.next("the sampler's name");
    spec_.samplers.push_back(readSampler({newName(name), name.location}, line));
  }

  void define(Declaration& line) {
    const Word head = line.rest("a macro, as in T=float");
    const std::size_t end = head.text.find_first_of("= ");
    spec_.defines[newName(head.part(0, end))] =
        end == std::string::npos ? "1" : head.part(end + 1).unquoted();
  }

  void explain(Declaration& line) {
    once("explain", line);
    spec_.checks.explained = readCase(line);
  }

  void language(Declaration& line) {
    once("language", line);
    const std::vector<std::string> versions{"1.2", "2.0", "3.0"};
    spec_.language = versions[line.nextOf("version of OpenCL C", versions)];
  }

  void view(Declaration& line) {
    once("view", line);
    spec_.viewLocation = line.location();
    View& view = spec_.view;
    view.kind = line.nextOf("view", {"plane", "orbit"}) == 0 ? ViewKind::Plane : ViewKind::Orbit;
    for (const auto& entry : view.settings()) {
      if (const auto value = line.option(entry.first)) view.set(entry.first, value->text, value->location);
    }
    view.deep = view.kind == ViewKind::Plane && line.flag("deep");
    if (const auto closest = view.kind == ViewKind::Orbit ? line.option("closest") : std::nullopt) {
      const ParamSpec distance{.name = "closest", .type = ParamType::Float, .range = Range{1e-4, 1e6}};
      view.closest = distance.parse(closest->text, closest->location).number();
      view.widestFov = view.fov;
    }
    if (const auto wheel = line.option("wheel")) spec_.wheel = wheel->text;
  }

  void show(Declaration& line) {
    std::vector<std::string> things{"screen", "points", "plot"};
    const std::size_t firstKind = things.size();
    things.insert(things.end(), kDrawKindNames.begin(), kDrawKindNames.end());
    const std::size_t what = line.nextOf("thing to show", things);
    if (what >= firstKind) {
      spec_.draws.push_back(readDraw(line, static_cast<DrawKind>(what - firstKind)));
      spec_.draws.back().conditions = conditionsOf(line);
    } else if (what == 0) {
      once("show screen", line);
      ScreenSpec& screen = spec_.screen;
      screen.location = line.location();
      if (const auto tonemap = line.option("tonemap"))
        screen.tonemap = static_cast<Tonemap>(chooseWord(*tonemap, "tone map", {"clamp", "filmic"}));
      readNumberOrParameter(line, "exposure", screen.exposure);
      readNumberOrParameter(line, "bloom", screen.bloom);
      screen.hasAlpha = line.flag("alpha");
      if (screen.hasAlpha && (screen.bloom.constant > 0 || !screen.bloom.parameter.empty()))
        reject(line.location(), "'alpha' cannot go with 'bloom=', whose glow covers nothing");
      screen.size = readExtents(listOption(line, "size"));
      screen.fits = line.flag("fit");
      if (screen.fits && !screen.size.empty())
        reject(line.location(), "'fit' chooses the picture's size, so it cannot go with 'size='");
      if (screen.size.size() % 2 != 0) reject(line.location(), "'size=' takes a width and a height");
    } else if (what == 1) {
      once("show points", line);
      const Word positions = line.next("the buffer of positions");
      PointsSpec points{positions.location, positions.text};
      if (const auto color = line.option("color")) points.colors = color->text;
      readNumberOrParameter(line, "brightness", points.brightness);
      spec_.points = points;
    } else {
      const Word buffer = line.next("the buffer to plot");
      spec_.plots.push_back({buffer.location, buffer.text, line.quoted().value_or(buffer.text)});
    }
  }

  void pass(Declaration& line, Phase phase) {
    const auto [kernel, arguments] = line.next("a kernel's name").call('(', ')');
    PassSpec pass{.kernel = kernel.text, .location = kernel.location, .phase = phase};
    if (!pass.isStandard() && !isIdentifier(pass.kernel))
      reject(kernel.location, "'{}' is not a kernel's name", excerpt(kernel.text));
    pass.arguments = readPassArguments(arguments.value_or(std::vector<Word>{}));
    pass.conditions = conditionsOf(line);
    pass.over = readExtents(listOption(line, "over"));
    pass.each = readExtents(listOption(line, "each"));
    pass.group = readExtents(listOption(line, "group"));
    if (const auto cost = line.option("cost")) pass.cost = Expression(cost->text, cost->location);
    pass.cached = line.flag("cached");
    for (const Block& block : blocks_) pass.cached |= block.step.cached;
    pass.whilePaused = line.flag("paused");
    if (const auto rate = line.option("rate")) {
      const std::vector<Word> parts = rate->list();
      if (parts.size() != 2 || !parts[0].text.starts_with('"'))
        reject(rate->location, "a rate is \"UNIT\",AMOUNT, as in \"particles\",count");
      pass.rate = Rate{parts[0].unquoted(), Expression(parts[1].text, parts[1].location)};
    }
    currentSteps().push_back({.pass = spec_.passes.size(), .location = kernel.location});
    spec_.passes.push_back(std::move(pass));
  }

  // Its own, and those of each `when` round it.
  std::vector<Condition> conditionsOf(Declaration& line) const {
    std::vector<Condition> conditions = readConditions(listOption(line, "if"));
    for (const Block& block : blocks_)
      conditions.insert(conditions.end(), block.conditions.begin(), block.conditions.end());
    return conditions;
  }

  void repeat(Declaration& line) {
    // Opened first, so that a mistake on this line does not also orphan its 'end'.
    Step& loop = blocks_.emplace_back(Block{{.location = line.location()}, true}).step;
    if (const auto flag = line.option("while")) loop.whileBuffer = flag->text;
    loop.live = line.flag("live");
    loop.cached = line.flag("cached");
    const Word turns = line.rest("the number of turns");
    loop.turns = Expression(turns.text, turns.location);
  }

  void when(Declaration& line) {
    Block& block = blocks_.emplace_back(Block{{.location = line.location()}});
    block.conditions = readConditions(line.next("conditions, as in cpu,!draft").list());
  }

  void end(const Declaration& line) {
    if (blocks_.empty()) reject(line.location(), "this 'end' has no 'repeat' or 'when'");
    Block block = std::move(blocks_.back());
    blocks_.pop_back();
    if (block.isLoop)
      currentSteps().push_back(std::move(block.step));
    else
      std::ranges::move(block.step.body, std::back_inserter(currentSteps()));
  }

  void samples(Declaration& line) {
    once("samples", line);
    const Word count = line.next("the number of samples");
    const ParamSpec rule{.name = "samples", .type = ParamType::Int, .range = Range{1, kMostSamples}};
    spec_.samples = static_cast<int>(rule.parse(count.text, count.location).integer());
  }

  std::string newName(const Word& word) {
    const std::string& name = word.text;
    if (!isIdentifier(name))
      reject(word.location, "'{}' is not a name: use letters, digits and _", excerpt(name));
    if (isReservedBuiltin(name) || name == kScreen || name == "width" || name == "height" ||
        Condition{name}.isAboutDevice()) {
      reject(word.location, "'{}' is built in; choose another name", name);
    }
    if (!declared_.insert(name).second) reject(word.location, "'{}' is declared twice", name);
    return name;
  }

  void once(const std::string& what, const Declaration& line) {
    if (!seen_.insert(what).second) reject(line.location(), "a scene has only one '{}'", what);
  }

  std::vector<Step>& currentSteps() { return blocks_.empty() ? spec_.steps : blocks_.back().step.body; }

  std::string_view code_;
  SceneSpec spec_;
  std::vector<Block> blocks_;
  std::set<std::string> declared_;
  std::set<std::string> seen_;
  std::size_t declarations_ = 0;
};

// `// @check ...` is a comment, so a mistyped check would let its scene pass. Doxygen's `// @param n ...` is
// told apart by not reading as a declaration.
std::vector<Diagnostic> findMistypedMarkers(const std::vector<std::string_view>& lines,
                                            const std::string& file) {
  std::vector<Diagnostic> warnings;
  std::size_t tried = 0;
  for (std::size_t i = 0; i < lines.size() && tried < kMostDeclarations && warnings.size() < kMostErrors;
       ++i) {
    const std::size_t at = lines[i].find('@');
    if (at == std::string_view::npos) continue;
    const std::string before = withPlainSpaces(lines[i].substr(0, at));
    if (trim(before) != "//" || before.ends_with('/')) continue;
    const Location where{file, static_cast<int>(i + 1), 1};
    try {
      ++tried;
      SceneParser().read({withPlainSpaces(lines[i].substr(at + 1)), where});
    } catch (const InputError&) {
      continue;
    }
    warnings.push_back({where, "this line is only a comment; a declaration starts with '//@', with no space",
                        Severity::Warning});
  }
  return warnings;
}

}  // namespace

SceneSpec parseScene(std::string_view text, const std::string& file, std::string_view code) {
  const std::vector<std::string_view> lines = split(text, '\n');
  SceneParser parser(code.empty() ? text : code);
  std::vector<Diagnostic> errors;
  for (std::size_t i = 0; i < lines.size() && errors.size() < kMostErrors; ++i) {
    if (lines[i].find(kMarker) == std::string_view::npos) continue;
    const Word line{withPlainSpaces(lines[i]), {file, static_cast<int>(i + 1), 1}};
    if (!trim(line.text).starts_with(kMarker)) continue;
    try {
      parser.read(line.part(line.text.find(kMarker) + kMarker.size()));
    } catch (const InputError& error) {
      errors.push_back(error.diagnostics().front());
    }
  }
  if (!errors.empty()) throw InputError(errors);
  SceneSpec spec = parser.finish();
  spec.summary = readSummary(lines);
  spec.warnings = findMistypedMarkers(lines, file);
  return spec;
}

}  // namespace ks
