#include "scene/check_parser.h"

#include "base/text.h"
#include "platform/files.h"

namespace ks {
namespace {

constexpr int kMostCheckedFrames = 100000;
constexpr int kLongestCheckedSide = 8192;

double numberWithin(const Word& word, const std::string& name, ParamType type, Range range) {
  ParamSpec{.name = name, .type = type, .range = range}.parse(word.text, word.location);
  return parseNumber(trim(word.text)).value_or(range.low);  // to all its digits, not a float's
}

void addSetting(const Word& word, Settings& settings) {
  const std::size_t equals = word.text.find('=');
  if (equals == std::string::npos || equals == 0)
    reject(word.location, "expected NAME=VALUE, not '{}'", excerpt(word.text));
  const std::string name(trim(word.text.substr(0, equals)));
  if (!settings.emplace(name, trim(word.part(equals + 1).unquoted())).second)
    reject(word.location, "'{}=' is given twice", excerpt(name));
}

Size readResolution(const Word& word) {
  const std::size_t cross = lowercase(word.text).find('x');
  if (cross == std::string::npos)
    reject(word.location, "a resolution is WIDTHxHEIGHT, as in 67x41, not '{}'", excerpt(word.text));
  const auto side = [](const Word& part) {
    return static_cast<int>(numberWithin(part, "resolution", ParamType::Int, {1, kLongestCheckedSide}));
  };
  return {side(word.part(0, cross)), side(word.part(cross + 1))};
}

void readAgainst(const Word& word, BufferCheck& check) {
  check.kind = BufferCheck::Kind::AgainstScene;
  if (hasSuffix(word.unquoted(), ".cl")) {
    check.file = word.unquoted();
  } else if (isIdentifier(word.text)) {
    check.kind = BufferCheck::Kind::AgainstBuffer;
    check.expected = word.text;
  } else if (const auto [name, changes] = word.call('(', ')');
             name.text == "self" && changes && !changes->empty()) {
    for (const Word& change : *changes) addSetting(change, check.otherwise);
  } else {
    reject(word.location, "'against=' takes \"FILE.cl\", a buffer or self(NAME=VALUE), not '{}'",
           excerpt(word.text));
  }
}

BufferCheck readBufferCheck(const Word& buffer, Declaration& line) {
  BufferCheck check{.location = buffer.location, .buffer = buffer.text};
  const auto against = line.option("against");
  const auto range = line.option("range");
  const bool conserved = line.flag("conserved");
  if (against.has_value() + range.has_value() + conserved > 1)
    reject(buffer.location, "'against=', 'range=' and 'conserved' each need a line of their own");
  if (against) readAgainst(*against, check);
  if (conserved) check.kind = BufferCheck::Kind::Conserved;
  if (range) {
    check.kind = BufferCheck::Kind::InRange;
    check.range = readRange(*range, 1e300);
  }
  if (const auto by = line.option("by")) {
    if (!range || !hasSuffix(by->unquoted(), ".cl"))
      reject(by->location, "'by=' takes \"FILE.cl\", and needs 'range=' beside it");
    check.file = by->unquoted();
  }
  if (const auto amount = line.option("tolerance"))
    check.tolerance.amount = numberWithin(*amount, "tolerance", ParamType::Float, {0, 1e30});
  if (const auto share = line.option("outliers"))
    check.tolerance.outliers = numberWithin(*share, "outliers", ParamType::Float, {0, 0.5});
  if (const auto frames = line.option("frames")) {
    const Range allowed{conserved ? 2.0 : 0.0, kMostCheckedFrames};
    check.frames = static_cast<int>(numberWithin(*frames, "frames", ParamType::Int, allowed));
  }
  return check;
}

// One number is the most, or for `active` the least.
Range readBound(const Word& word, CostKind kind) {
  constexpr double kNoBound = 1e300;
  const auto number = parseNumber(word.text);
  if (!number) return readRange(word, kNoBound);
  if (kind == CostKind::Active && *number > 1)
    reject(word.location, "'active=' is a share from 0 to 1, as in 0.9");
  return kind == CostKind::Active ? Range{*number, 1} : Range{0, *number};
}

CostCheck readCostCheck(Declaration& line) {
  const Word kernel = line.next("a kernel's name");
  CostCheck check{kernel.location, kernel.text};
  check.why = line.quoted().value_or("");
  if (const auto lanes = line.option("lanes"))
    check.lanes = 32 << chooseWord(*lanes, "number of lanes", {"32", "64"});
  for (std::size_t i = 0; i < kCostNames.size(); ++i) {
    const auto kind = static_cast<CostKind>(i);
    if (const auto bound = line.option(kCostNames[i]))
      check.bounds.push_back({kind, readBound(*bound, kind)});
  }
  line.finish();
  if (check.bounds.empty())
    reject(kernel.location, "'check cost' needs a bound, as in 'check cost {} sectors=4'", kernel.text);
  return check;
}

// Whether the line goes on as that of a buffer does, which may be called `cost` or `races`.
bool continuesAsBuffer(const Declaration& line) {
  const std::string next = lowercase(line.peek());
  return next == "conserved" || next == "varies" || next.find('=') != std::string::npos;
}

}  // namespace

CheckCase readCase(Declaration& line) {
  CheckCase run{.location = line.location()};
  run.sanitized = line.flag("sanitize");

  if (const auto size = line.option("resolution")) run.size = readResolution(*size);
  if (const auto seed = line.option("seed"))
    run.seed = static_cast<std::uint32_t>(numberWithin(*seed, "seed", ParamType::Int, {0, UINT32_MAX}));
  if (const auto mouse = line.option("mouse"))
    run.mouse = ParamSpec{.name = "mouse", .type = ParamType::Float2}.parse(mouse->text, mouse->location);
  if (const auto dt = line.option("dt")) run.dt = numberWithin(*dt, "dt", ParamType::Float, {1e-9, 1e9});
  while (!line.isAtEnd()) addSetting(line.next("a setting"), run.settings);
  return run;
}

void readCheck(Declaration& line, CheckSpec& checks) {
  const Word subject = line.next("a buffer to check, or 'with', 'races', 'cost' or 'time'");
  const std::string word = lowercase(subject.text);
  if (word == "with") {
    checks.cases.push_back(readCase(line));
  } else if (word == "races" && !continuesAsBuffer(line)) {
    checks.races = true;
    checks.unwrittenReads |= line.flag("unwritten");
    checks.sameValueWrites |= line.flag("same_value");
    checks.orderOfAtomics |= line.flag("order");
    checks.racesAreOptional |= line.flag("optional");
  } else if (word == "cost" && !line.isAtEnd() && !continuesAsBuffer(line)) {
    checks.costs.push_back(readCostCheck(line));
  } else if (word == "time") {
    checks.speed = BufferCheck{.location = subject.location};
    if (const auto against = line.option("against")) readAgainst(*against, *checks.speed);
    if (const auto range = line.option("range")) checks.speedRange = readRange(*range, 1e300);
    if (checks.speed->kind != BufferCheck::Kind::AgainstScene)
      reject(subject.location, "'check time' needs against=\"FILE.cl\" or against=self(NAME=VALUE)");
  } else if (line.flag("varies")) {
    for (const Word& name : subject.list()) checks.varying.push_back(name.text);
    checks.varyingLocation = subject.location;
  } else {
    checks.buffers.push_back(readBufferCheck(subject, line));
  }
}

}  // namespace ks
