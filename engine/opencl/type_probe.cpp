#include "opencl/type_probe.h"

#include "base/embedded.h"
#include "base/text.h"
#include "code/type_outline.h"

namespace ks {
namespace {

constexpr int kLanesPerScalar = 32;  // in the kinds of type_probe.h
constexpr std::size_t kMostFields = 500;

// A type, or a member of one. Of an array, it is the first element.
struct ProbedPart {
  std::string name;
  std::size_t firstFact = 0;  // its offset, its size and its kind; then its extents
  int dimensions = 0;
  std::vector<ProbedPart> members;
  bool isWhole = true;
};

class TypeProbe {
 public:
  TypeProbe(const SourceText& source, const TypeOutline& outline, const std::set<std::string>& absent)
      : source_(source), outline_(outline), absent_(absent) {}

  ProbedPart ask(const std::string& name) {
    const std::string type = spellingOf(outline_, name);
    return ask({.type = type}, fmt::format("(*(global {}*)ks_facts)", type), 0);
  }

  void run(ComputeContext& compute, const ProgramSource& code) {
    const std::string text =
        fmt::format("{}\n{}\nkernel void ks_measure_types(global ulong* ks_facts) {{\n{}}}\n", source_.text(),
                    findEmbedded("kernels/std/type_probe.h").value(), body_);
    firstLine_ = static_cast<int>(std::ranges::count(text, '\n') - count_);
    const Program program =
        compute.build(SourceText({source_.files().front().path, text}), code.macros, code.language);
    const DeviceArray facts = compute.allocate({Scalar::ULong}, {static_cast<std::int64_t>(count_)});
    compute.launch("measure types", program.kernel("ks_measure_types").with(facts.buffer()), {1}, {1});
    facts_ = compute.read(facts);
  }

  // The part that a complaint of the compiler's says is not there, or "".
  std::string missingPart(const Diagnostic& complaint) const {
    const auto part = expressions_.find(complaint.location.line - firstLine_);
    return part != expressions_.end() && complaint.message.starts_with("no member named") ? part->second : "";
  }

  ElementType typeOf(const std::string& name, const ProbedPart& root) const {
    if (const auto numbers = numbersIn(root); numbers && root.dimensions == 0) return *numbers;
    std::vector<StructField> fields;
    addFields(root, root.members.empty() || root.dimensions > 0 ? "value" : "", 0, fields);
    std::ranges::sort(fields, {}, &StructField::offset);
    std::int64_t lanes = 0;
    for (const StructField& field : fields) lanes += elementCount(field.shape);
    if (lanes == 0 || lanes > kMostStructNumbers || fields.size() > kMostFields) {
      reject({source_.files().front().path},
             "a struct may hold 1 to {} numbers in up to {} fields, which {} does not", kMostStructNumbers,
             kMostFields, name);
    }
    return ElementType::ofStruct(name, fields, fact(root, 1) * elementCount(extentsOf(root)));
  }

 private:
  ProbedPart ask(const OutlinedMember& declared, std::string expression, int depth) {
    const OutlinedMember member = withoutTypedefs(outline_, declared);
    ProbedPart part{member.name, count_, member.dimensions};
    expressions_[static_cast<int>(count_)] = expression;
    std::vector<std::string> extents;
    for (int d = 0; d < member.dimensions; ++d, expression += "[0]")
      extents.push_back(fmt::format("sizeof({0}) / sizeof({0}[0])", expression));
    const std::string type =
        depth == 0 && extents.empty() ? declared.type : fmt::format("__typeof__({})", expression);
    add(depth == 0 ? "0" : fmt::format("(global char*)&{} - (global char*)ks_facts", expression));
    add(fmt::format("sizeof({})", type));
    add(fmt::format("KS_KIND({})", type));
    for (const std::string& extent : extents) add(extent);
    askMembers(part, member.type, expression, depth);
    return part;
  }

  void askMembers(ProbedPart& part, const std::string& type, const std::string& expression, int depth) {
    const auto found = outline_.find(type);
    part.isWhole &= found != outline_.end() && found->second.isWhole && depth < kDeepestStruct;
    if (found == outline_.end() || depth >= kDeepestStruct) return;
    for (const OutlinedMember& member : found->second.members) {
      part.isWhole &= count_ <= 4 * kMostStructNumbers;
      if (count_ > 4 * kMostStructNumbers) return;
      if (absent_.contains(fmt::format("{}.{}", expression, member.name))) continue;
      if (member.name.empty())
        askMembers(part, member.type, expression, depth + 1);
      else if (!findNamed(part.members, member.name))  // it may stand in both branches of an #if
        part.members.push_back(ask(member, fmt::format("{}.{}", expression, member.name), depth + 1));
    }
  }

  void add(const std::string& value) { body_ += fmt::format("  ks_facts[{}] = {};\n", count_++, value); }

  std::int64_t fact(const ProbedPart& part, std::size_t which) const {
    return facts_.as<std::int64_t>()[part.firstFact + which];
  }

  Shape extentsOf(const ProbedPart& part) const {
    Shape shape;
    for (int d = part.dimensions; d-- > 0;) shape.push_back(fact(part, 3 + d));
    return shape;
  }

  std::optional<ElementType> numbersIn(const ProbedPart& part) const {
    const std::int64_t kind = fact(part, 2);
    if (kind == 0) return std::nullopt;
    return ElementType{static_cast<Scalar>(kind / kLanesPerScalar), static_cast<int>(kind % kLanesPerScalar)};
  }

  // What lies between the members that we know of may be no padding, so it counts as bytes.
  void addGaps(const ProbedPart& part, std::size_t shift, std::vector<StructField>& fields) const {
    std::map<std::int64_t, std::int64_t> ends{{fact(part, 0) + fact(part, 1), 0}};  // by their starts
    for (const ProbedPart& member : part.members)
      ends[fact(member, 0)] = fact(member, 0) + fact(member, 1) * elementCount(extentsOf(member));
    std::int64_t from = fact(part, 0);
    for (const auto& [start, end] : ends) {
      if (start > from)
        fields.push_back(
            {fmt::format("bytes_from_{}", from + shift), Scalar::UChar, from + shift, {start - from}});
      from = end;
    }
  }

  // `shift` is how far this element of the arrays round it lies from the first.
  void addFields(const ProbedPart& part, const std::string& name, std::size_t shift,
                 std::vector<StructField>& fields) const {
    const std::int64_t bytes = fact(part, 1);
    const Shape extents = extentsOf(part);
    const ElementType numbers = numbersIn(part).value_or(ElementType{Scalar::UChar, static_cast<int>(bytes)});
    const Shape lanes = numbers.lanes == 1 ? Shape{} : Shape{numbers.lanes};
    if (part.members.empty() && numbers.bytes() == static_cast<std::size_t>(bytes)) {
      Shape shape = lanes;
      shape.insert(shape.end(), extents.begin(), extents.end());
      if (elementCount(shape) > 0) fields.push_back({name, numbers.scalar, fact(part, 0) + shift, shape});
      return;
    }
    // Structs, or vectors with a gap after each.
    for (std::int64_t i = 0; i < elementCount(extents) && fields.size() <= kMostFields; ++i) {
      const std::string own = name + indicesText(extents, i);
      if (part.members.empty())
        fields.push_back({own, numbers.scalar, fact(part, 0) + shift + i * bytes, lanes});
      for (const ProbedPart& member : part.members)
        addFields(member, own.empty() ? member.name : fmt::format("{}.{}", own, member.name),
                  shift + i * bytes, fields);
      if (!part.members.empty() && !part.isWhole) addGaps(part, shift + i * bytes, fields);
    }
  }

  const SourceText& source_;
  const TypeOutline& outline_;
  const std::set<std::string>& absent_;  // members that the preprocessor has left out
  std::string body_;
  std::map<int, std::string> expressions_;  // of the parts, by their first facts
  int firstLine_ = 0;                       // of the facts, one a line
  std::size_t count_ = 0;
  HostArray facts_;
};

}  // namespace

std::optional<ElementType> builtinType(std::string_view name) {
  if (name.starts_with("atomic_")) name.remove_prefix(7);
  if (name == "image") return std::nullopt;
  if (name == "bool" || name == "void") return ElementType{Scalar::UChar};
  if (!name.ends_with('3')) return ElementType::parse(name);
  const auto scalar = ElementType::parse(name.substr(0, name.size() - 1));
  return scalar && scalar->lanes == 1 ? std::optional(ElementType{scalar->scalar, 3}) : std::nullopt;
}

ElementType asStored(ElementType type) {
  if (type.lanes == 3 && !type.isStruct()) type.lanes = 4;
  return type;
}

bool needsMeasuring(const KernelArgument& argument) {
  return !builtinType(argument.baseType()) && !argument.isImage() && argument.type != "sampler_t" &&
         argument.type != "queue_t";
}

std::map<std::string, ElementType> measureTypes(ComputeContext& compute, const ProgramSource& code,
                                                const std::set<std::string>& names) {
  if (names.empty()) return {};
  std::string defined;
  for (const auto& macro : code.macros) defined += fmt::format("#define {}\n", macro.first);
  const TypeOutline outline = outlineTypes(defined + code.text.text());
  for (const std::string& name : names) requireNoPointer(code.text, name);
  for (std::set<std::string> absent;;) {
    TypeProbe probe(code.text, outline, absent);
    std::map<std::string, ProbedPart> asked;
    for (const std::string& name : names) asked[name] = probe.ask(name);
    try {
      probe.run(compute, code);
    } catch (const InputError& error) {
      const std::size_t before = absent.size();
      for (const Diagnostic& complaint : error.diagnostics()) absent.insert(probe.missingPart(complaint));
      absent.erase("");
      if (absent.size() > before) continue;
      compute.build(code.text, code.macros, code.language);  // its own errors come first, and at their lines
      reject({code.text.files().front().path}, "the compiler cannot say what {} is made of: {}",
             fmt::join(names, " or "), error.diagnostics().front().message);
    }
    std::map<std::string, ElementType> types;
    for (const auto& [name, root] : asked) types[name] = probe.typeOf(name, root);
    return types;
  }
}

}  // namespace ks
