#include "code/type_outline.h"

#include <set>

#include "code/compiled_tokens.h"

namespace ks {
namespace {

class TypeOutliner {
 public:
  explicit TypeOutliner(std::string_view text) : tokens_(compiledTokens(text)) {}

  TypeOutline read() {
    while (at_ < tokens_.size()) {
      if (take("typedef")) {
        bool isPlain = true;
        for (const OutlinedMember& alias : declaration(0, isPlain)) define(alias);
      } else if (isAtTag()) {
        taggedType(0);
      } else if (tokens_[at_++].text == ")" && take("{")) {
        skipTo("{", "}");  // a function's body
      }
    }
    return std::move(outline_);
  }

 private:
  std::string_view peek() const { return at_ < tokens_.size() ? tokens_[at_].text : ""; }
  bool isAtWord() const { return at_ < tokens_.size() && tokens_[at_].kind == Token::Kind::Word; }
  bool isAtTag() const { return peek() == "struct" || peek() == "union" || peek() == "enum"; }

  bool take(std::string_view text) {
    if (peek() != text) return false;
    ++at_;
    return true;
  }

  // From just inside a bracket to just outside it.
  void skipTo(std::string_view open, std::string_view close) {
    for (int depth = 1; depth > 0 && at_ < tokens_.size(); ++at_)
      depth += peek() == open ? 1 : peek() == close ? -1 : 0;
  }

  // A struct may be defined in each branch of an #if.
  static void addMembers(OutlinedType& type, const OutlinedType& more) {
    type.members.insert(type.members.end(), more.members.begin(), more.members.end());
    type.isWhole &= more.isWhole;
  }

  void define(const OutlinedMember& alias) {
    const auto [known, isNew] = outline_.try_emplace(alias.name, OutlinedType{alias});
    if (isNew || !known->second.alias || known->second.alias->type == alias.type) return;
    const std::string& first = known->second.alias->type;
    if (outline_.contains(first) && outline_.contains(alias.type))
      addMembers(outline_.at(first), outline_.at(alias.type));
  }

  std::string taggedType(int depth) {
    const std::string_view keyword = tokens_[at_++].text;
    std::string name =
        isAtWord() ? fmt::format("{} {}", keyword, tokens_[at_++].text) : fmt::format("#{}", at_);
    if (!take("{")) return name;
    OutlinedType type;
    if (keyword != "struct" || depth > kDeepestStruct) {
      skipTo("{", "}");
      type.isWhole = false;
    } else {
      while (at_ < tokens_.size() && !take("}")) {
        for (OutlinedMember& member : declaration(depth + 1, type.isWhole))
          type.members.push_back(std::move(member));
      }
    }
    addMembers(outline_[name], type);
    return name;
  }

  // Up to its semicolon. Of the words before a comma, the last is the name and the one before it the type.
  std::vector<OutlinedMember> declaration(int depth, bool& isPlain) {
    std::vector<OutlinedMember> declared(1);
    while (at_ < tokens_.size() && peek() != "}" && !take(";")) {
      OutlinedMember& member = declared.back();
      member.line = tokens_[at_].line;
      if (isAtTag()) {
        isPlain &= member.name.empty();
        member.name.clear();
        member.type = taggedType(depth);
      } else if (take("[")) {
        ++member.dimensions;
        skipTo("[", "]");
      } else if (take(",")) {
        declared.push_back({.type = member.type});
      } else if (isAtWord() && !kQualifiers.contains(peek())) {
        if (!member.name.empty()) {
          isPlain &= member.type.empty() || kTypePrefixes.contains(member.type);
          member.type = member.name;
        }
        member.name = tokens_[at_++].text;
      } else {
        isPlain &= peek() != "(";
        member.isPointer |= tokens_[at_++].text == "*";
      }
    }
    isPlain &= !declared[0].type.empty() || declared[0].name.empty();
    std::erase_if(declared, [](const OutlinedMember& member) { return member.type.empty(); });
    return declared;
  }

  inline static const std::set<std::string_view> kQualifiers{"const", "volatile", "restrict"};
  inline static const std::set<std::string_view> kTypePrefixes{"unsigned", "signed", "long", "short"};

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  TypeOutline outline_;
};

}  // namespace

TypeOutline outlineTypes(std::string_view text) {
  return TypeOutliner(text).read();
}

std::string spellingOf(const TypeOutline& outline, const std::string& name) {
  for (const std::string& spelling : {name, "struct " + name, "union " + name, "enum " + name}) {
    if (outline.contains(spelling)) return spelling;
  }
  return name;
}

OutlinedMember withoutTypedefs(const TypeOutline& outline, OutlinedMember member) {
  for (std::size_t turn = 0; turn < outline.size(); ++turn) {
    const auto found = outline.find(member.type);
    if (found == outline.end() || !found->second.alias) break;
    member.type = found->second.alias->type;
    member.dimensions += found->second.alias->dimensions;
    member.isPointer |= found->second.alias->isPointer;
  }
  return member;
}

void requireNoPointer(const SourceText& source, const std::string& type) {
  const TypeOutline outline = outlineTypes(source.text());
  std::set<std::string> seen;
  for (std::vector<OutlinedMember> left{{.name = type, .type = spellingOf(outline, type)}}; !left.empty();) {
    const OutlinedMember member = withoutTypedefs(outline, left.back());
    left.pop_back();
    if (member.isPointer) {
      reject(source.origin(member.line, 0),
             "'{}' is a pointer, so no buffer or argument can hold a {}: an address is good for one launch "
             "only. Keep an index instead",
             member.name, type);
    }
    if (const auto found = outline.find(member.type);
        found != outline.end() && seen.insert(member.type).second)
      left.insert(left.end(), found->second.members.begin(), found->second.members.end());
  }
}

}  // namespace ks
