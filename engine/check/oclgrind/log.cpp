#include "check/oclgrind/log.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/text.h"
#include "check/comparison.h"

// An entry is a headline and then lines that start with a tab:
//
//   Read-write data race at local memory address 0x1000000000004
//       Kernel: sum
//       First entity:  Global(1,0,0) Local(1,0,0) Group(0,0,0)
//         store i32 %conv, ...
//       At line 12 (column 81) of kernelscope:
//       Second entity: ...

namespace ks {
namespace {

constexpr std::size_t kMostOclgrindFindings = 20;
// Oclgrind numbers its buffers in an address's top bits.
constexpr std::int64_t kBufferSpacing = std::int64_t{1} << 48;

std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  return text.substr(0, text.find(after));
}

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// "3" from "3,0,0", and "(3, 4)" from "3,4,0".
std::string shortId(std::string_view id, std::size_t dimensions) {
  std::vector<std::string_view> parts = split(id, ',');
  while (parts.size() > dimensions && parts.back() == "0") parts.pop_back();
  return parts.size() == 1 ? std::string(parts[0]) : fmt::format("({})", fmt::join(parts, ", "));
}

// A work-item and what it did.
struct Party {
  std::string_view item;
  std::string_view group;
  std::string_view instruction;
  Location location;

  bool isAtomic() const { return mentions(instruction, "atom"); }
  bool writes() const {
    return instruction.starts_with("store") || mentions(instruction, "vstore") || isAtomic();
  }
  const char* verb() const { return isAtomic() ? "updates" : writes() ? "writes" : "reads"; }
};

struct LogEntry {
  std::string_view headline;
  std::string_view kernel;
  std::string_view detail;  // "Only 8 out of 16 work-items executed barrier"
  std::string_view group;
  std::vector<Party> parties;
};

class OclgrindLogReader {
 public:
  OclgrindLogReader(const SourceText& source, const LogContext& context)
      : source_(source), context_(context) {}

  std::vector<Finding> read(std::string_view log) {
    LogEntry entry;
    for (const std::string_view line : split(log, '\n')) {
      if (line.starts_with('\t')) {
        addDetail(entry, line.substr(1));
      } else if (!line.empty()) {
        report(entry);
        entry = {line};
      }
    }
    report(entry);
    // Causes first: a stray access often races, and a race often sends work-items to different barriers.
    std::ranges::stable_sort(findings_, {}, &Finding::kind);
    return std::move(findings_);
  }

 private:
  void addDetail(LogEntry& entry, std::string_view line) const {
    if (line.starts_with("Kernel:")) entry.kernel = trim(line.substr(7));
    if (line.starts_with("Work-group:")) entry.group = between(line, "(", ")");
    if (line.starts_with("Only ")) entry.detail = line;
    if (mentions(line, "ntity:"))
      entry.parties.push_back({between(line, "Global(", ")"), between(line, "Group(", ")")});
    const bool isInstruction = line.starts_with("  ") && !trim(line).empty();
    if (!isInstruction && !line.starts_with("At line ")) return;
    if (entry.parties.empty()) entry.parties.emplace_back();
    Party& party = entry.parties.back();
    if (isInstruction && party.instruction.empty()) party.instruction = trim(line);
    // The engine's own kernels have lines too, but not in this file.
    if (isInstruction || party.location.line > 0 || (context_.isOurs && !context_.isOurs(entry.kernel)))
      return;
    const auto number = [&](std::string_view before, std::string_view after) {
      return static_cast<int>(
          std::clamp<std::int64_t>(parseInteger(between(line, before, after)).value_or(0), 0, 1 << 30));
    };
    party.location = source_.origin(number("At line ", " "), number("(column ", ")"));
  }

  void report(LogEntry entry) {
    // What it says of itself, such as that it has stopped counting, is no fault of the scene.
    if (entry.headline.empty() || lowercase(entry.headline).starts_with("oclgrind")) return;
    if (findings_.size() >= kMostOclgrindFindings) return;
    const bool isRace = mentions(entry.headline, "data race");
    entry.parties.resize(isRace ? 2 : 1);
    if (isRace && !entry.parties[0].writes()) std::swap(entry.parties[0], entry.parties[1]);

    using Kind = Finding::Kind;
    const bool isStray = entry.headline.starts_with("Invalid read") ||
                         entry.headline.starts_with("Invalid write") ||
                         mentions(entry.headline, "exceeds static array");
    const Kind kind = isRace                                   ? Kind::Race
                      : isStray                                ? Kind::OutOfBounds
                      : mentions(entry.headline, "divergence") ? Kind::DivergentBarrier
                                                               : Kind::Undefined;
    std::set<std::tuple<std::string, int, int>> places;
    for (const Party& party : entry.parties)
      places.emplace(party.location.file, party.location.line, party.location.column);
    if (!seen_.emplace(kind, entry.kernel, std::move(places)).second) return;

    Finding& finding = findings_.emplace_back(Finding{kind});
    const Location& place = entry.parties[0].location;
    finding.diagnostic.location =
        place.line > 0 ? place : source_.locate(entry.kernel, entry.kernel.empty() ? "kernel" : entry.kernel);
    finding.diagnostic.message = kind == Kind::Race               ? explainRace(entry)
                                 : kind == Kind::OutOfBounds      ? explainStray(entry)
                                 : kind == Kind::DivergentBarrier ? explainDivergence(entry)
                                                                  : explainOther(entry);
  }

  const KernelFacts& factsOf(const LogEntry& entry) const {
    static const KernelFacts kNone;
    const auto found = context_.kernels.find(std::string(entry.kernel));
    return found == context_.kernels.end() ? kNone : found->second;
  }

  // An element, which may lie outside its array.
  struct Element {
    std::string array;
    std::int64_t index = 0;
    std::int64_t length = 0;
    std::string text;  // if it lies inside
  };

  // By the scene's name for its buffer, or else by the kernel's.
  std::optional<Element> elementAt(const LogEntry& entry) const {
    const std::string_view digits = between(entry.headline, " memory address 0x", " ");
    std::uint64_t address = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), address, 16);
    const auto indexIn = [&](std::uint64_t start, std::int64_t each) -> std::optional<std::int64_t> {
      const auto offset = static_cast<std::int64_t>(address - start);
      if (offset <= -kBufferSpacing / 2 || offset >= kBufferSpacing / 2) return std::nullopt;
      return offset >= 0 ? offset / each : -1 - (-1 - offset) / each;
    };
    const bool isLocal = mentions(entry.headline, "local memory");
    if (!isLocal && !mentions(entry.headline, "global memory")) return std::nullopt;
    for (const auto& [start, buffer] : context_.buffers) {
      if (const auto index = indexIn(start, buffer.type.bytes()); index && !isLocal) {
        const std::int64_t length = elementCount(buffer.shape);
        return Element{
            buffer.name, *index, length,
            *index >= 0 && *index < length ? describeElement(buffer.name, buffer.shape, *index) : ""};
      }
    }
    for (const KernelArray& array : factsOf(entry).arrays) {
      if (const auto index = indexIn(array.address, array.elementBytes);
          index && isLocal == (array.space == MemorySpace::Local))
        return Element{array.name, *index, elementCount(array.shape), array.element(*index)};
    }
    return std::nullopt;
  }

  // Of the barriers that do not order this memory, the first after the earlier access, or else the first of
  // all.
  std::string adviceOnFence(const LogEntry& entry, bool isLocal) const {
    const int earlier = std::min(entry.parties[0].location.line, entry.parties[1].location.line);
    int blamed = 0;
    for (const auto& [number, fences] : factsOf(entry).fences) {
      const int line = source_.origin(number, 0).line;
      if ((fences & (isLocal ? 1 : 2)) == 0 && (blamed == 0 || (blamed < earlier && line >= earlier)))
        blamed = line;
    }
    if (blamed == 0 || !context_.fencesAreAtFault) return "";
    return fmt::format("The barrier at line {} has the wrong fence: for {} memory it needs {}", blamed,
                       isLocal ? "local" : "global",
                       isLocal ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE");
  }

  static std::string nameOf(const Party& party, std::size_t dimensions = 1) {
    if (party.item.empty())
      return party.group.empty() ? "a work-item" : "work-group " + shortId(party.group, 1);
    return "work-item " + shortId(party.item, dimensions);
  }

  std::string explainRace(const LogEntry& entry) const {
    const Party& first = entry.parties[0];
    const Party& second = entry.parties[1];
    const std::optional<Element> element = elementAt(entry);
    const bool isLocal = mentions(entry.headline, "local memory");
    std::string what = element ? element->text : "";
    if (what.empty()) what = isLocal ? "a place" : "a place in global memory";
    if (isLocal) what += " in local memory";
    const bool onOneLine =
        first.location.line == second.location.line && first.location.file == second.location.file;
    std::string where =
        onOneLine || second.location.line == 0 ? "" : fmt::format(" at line {}", second.location.line);
    if (!where.empty() && first.location.file != second.location.file) where += " of " + second.location.file;
    std::string advice =
        isLocal && !onOneLine ? "Put a barrier between the two"
        : isLocal ? "Read, wait at a barrier, and only then write; or, to count, use an atomic function"
                  : "Use an atomic function, or write into a second buffer";
    if (context_.countsSameValues && second.writes() && !second.isAtomic() && !first.isAtomic())
      advice = "Even if they write one value, let only one of them do it";
    if (const std::string fence = adviceOnFence(entry, isLocal); !fence.empty()) advice = fence;
    const auto isFlat = [](const Party& party) { return party.item.ends_with(",0,0"); };
    const std::size_t dimensions = isFlat(first) && isFlat(second) ? 1 : 2;
    return fmt::format("race in '{}': {} {} {}, and {} {} it{}{}, with nothing to say which goes first. {}",
                       entry.kernel, nameOf(first, dimensions), first.verb(), what,
                       nameOf(second, dimensions), second.verb(), second.writes() ? " too" : "", where,
                       advice);
  }

  std::string explainStray(const LogEntry& entry) const {
    const Party& party = entry.parties[0];
    const bool writes =
        entry.headline.starts_with("Invalid") ? mentions(entry.headline, "write") : party.writes();
    std::string what = fmt::format("outside an array in {} memory", between(entry.headline, " at ", " "));
    if (const auto element = elementAt(entry)) {
      what = fmt::format("{0}[{1}], but '{0}' has {2} elements", element->array, element->index,
                         element->length);
    } else if (entry.headline.starts_with("Index")) {
      what = fmt::format("element {} of an array of {}", between(entry.headline, "Index (", ")"),
                         between(entry.headline, "size (", ")"));
    }
    return fmt::format("out of bounds in '{}': {} {} {}. {}", entry.kernel, nameOf(party),
                       writes ? "writes" : "reads", what,
                       what.find("[-") == std::string::npos ? "Compare the index with the size first"
                                                            : "The index is below 0: clamp it or guard it");
  }

  static std::string explainDivergence(const LogEntry& entry) {
    const Party& party = entry.parties[0];
    const std::string what =
        entry.detail.empty()
            ? fmt::format("{} waits here while others of its work-group wait at another barrier",
                          nameOf(party))
            : fmt::format("only {} of the {} work-items of work-group {} reach it",
                          between(entry.detail, "Only ", " "), between(entry.detail, "out of ", " "),
                          shortId(entry.group, 1));
    return fmt::format(
        "divergent barrier in '{}': {}. All must reach the same barrier, so it cannot stand in a branch or "
        "after "
        "a return that only some take",
        entry.kernel, what);
  }

  static std::string explainOther(const LogEntry& entry) {
    if (entry.kernel.empty()) return fmt::format("Oclgrind says: {}", entry.headline);
    return fmt::format("in '{}', Oclgrind says of {}: {}", entry.kernel, nameOf(entry.parties[0]),
                       entry.headline);
  }

  const SourceText& source_;
  const LogContext& context_;
  std::set<std::tuple<Finding::Kind, std::string_view, std::set<std::tuple<std::string, int, int>>>> seen_;
  std::vector<Finding> findings_;
};

}  // namespace

KernelFilter ownKernelsOf(const SceneSpec& spec) {
  return [&passes = spec.passes](std::string_view kernel) {
    return passes.empty() || std::ranges::count(passes, kernel, &PassSpec::kernel) > 0;
  };
}

std::vector<Finding> readOclgrindLog(std::string_view log, const SourceText& source,
                                     const LogContext& context) {
  return OclgrindLogReader(source, context).read(log);
}

}  // namespace ks
