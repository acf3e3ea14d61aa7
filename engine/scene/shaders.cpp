#include "scene/shaders.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "code/glsl_outline.h"
#include "code/tokenizer.h"
#include "scene/builtins.h"

namespace ks {
namespace {

constexpr std::string_view kEndSuffix = "_end";

// The attributes that a line has even if it says nothing of them.
std::map<std::string, AttributeSource> usualAttributes(DrawKind kind, ViewKind view) {
  const auto constant = [](std::vector<double> numbers) { return AttributeSource{"", std::move(numbers)}; };
  std::map<std::string, AttributeSource> usual{{"color", constant({0.8, 0.8, 0.8})}};
  if (kind == DrawKind::Mesh) usual.insert({{"normal", constant({0, 0, 0})}, {"grid", constant({0, 0})}});
  if (kind != DrawKind::Mesh) usual.insert({{"corner", {}}, {"corner_normal", {}}});
  if (kind == DrawKind::Lines) usual["width"] = constant({1.5});
  if (kind == DrawKind::Sprites || kind == DrawKind::Instances)
    usual["size"] = constant({view == ViewKind::None ? 8 : 0.1});
  if (kind == DrawKind::Instances) usual["toward"] = constant({0, 0, 1});
  return usual;
}

std::string shippedFragmentShader(const DrawSpec& draw) {
  constexpr std::array kSolid{"lit.frag", "line.frag", "sphere.frag", "lit.frag"};
  constexpr std::array kGlowing{"unlit.frag", "glow_line.frag", "glow.frag", "unlit.frag"};
  return (draw.glows ? kGlowing : kSolid).at(static_cast<std::size_t>(draw.kind));
}

// How many numbers a GLSL type holds, or 0 if it is none that we can fill.
int lanesOfGlsl(std::string_view type) {
  if (type == "float" || type == "int" || type == "uint" || type == "bool") return 1;
  if (type == "mat3" || type == "mat4") return type == "mat3" ? 9 : 16;
  if (type.starts_with('i') || type.starts_with('u')) type.remove_prefix(1);
  return type == "vec2" ? 2 : type == "vec3" ? 3 : type == "vec4" ? 4 : 0;
}

// Some drivers link such a pair, and leave the fragment shader with undefined values.
void checkVaryings(const DrawShaders& shaders) {
  const bool blamesVertex = isShippedHeader(shaders.fragment.files().front());
  if (!blamesVertex && !isShippedHeader(shaders.vertex.files().front())) return;
  std::vector<GlslVariable> given = outlineGlsl(shaders.vertex.text());
  std::erase_if(given, [](const GlslVariable& variable) { return variable.storage != "out"; });
  for (const GlslVariable& taken : outlineGlsl(shaders.fragment.text())) {
    if (taken.storage != "in" || findNamed(given, taken.name)) continue;
    if (blamesVertex) {
      reject(shaders.vertex.origin(1, 0),
             "{} takes '{} {}'; declare that as 'out' here, or give a 'fragment=' too",
             shaders.fragment.files().front().path, taken.type, taken.name);
    }
    reject(shaders.fragment.origin(taken.line, 0), "{} passes on no '{}'{}",
           shaders.vertex.files().front().path, taken.name, suggestOrList(taken.name, namesOf(given)));
  }
}

class ShaderBinder {
 public:
  ShaderBinder(SceneSpec& spec, DrawSpec& draw) : spec_(spec), draw_(draw) {}

  void bind(const DrawShaders& shaders) {
    for (const SourceText* shader : {&shaders.vertex, &shaders.fragment}) {
      if (!namesAny(shader->text(), {"main"})) reject(shader->origin(1, 0), "a shader needs a 'void main()'");
      for (const GlslVariable& input : outlineGlsl(shader->text())) {
        const Location where = shader->origin(input.line, 0);
        if (input.storage == "uniform")
          bindUniform(input, where);
        else if (input.storage == "in" && shader == &shaders.vertex)
          bindAttribute(input, where, isShippedHeader(shader->files().front()));
        else if (input.storage == "out" && shader == &shaders.fragment && input.type != "vec4")
          reject(where, "a fragment shader gives a vec4, of a colour and its opacity, not a {}", input.type);
      }
    }
    draw_.attributes.merge(usual_);
  }

 private:
  void bindUniform(const GlslVariable& input, const Location& where) {
    const int lanes = lanesOfUniform(input.name);
    if (lanes == 0 && input.hasDefault) return;
    if (lanes == 0) {
      std::vector<std::string> known = namesOf(spec_.params);
      std::ranges::copy(namesOf(kBuiltins), std::back_inserter(known));
      reject(where, "the uniform '{}' is no built-in, and no parameter that holds numbers{}", input.name,
             findNamed(spec_.params, input.name) ? "" : suggestNearest(input.name, known));
    }
    const ParamSpec* param = findNamed(spec_.params, input.name);
    const bool isColor = param && param->type == ParamType::Color;
    if (lanesOfGlsl(input.type) != lanes && !(isColor && input.type == "vec4")) {
      reject(where, "'{}' is {} {}, which a {} does not hold", input.name, lanes,
             lanes == 1 ? "number" : "numbers", input.type);
    }
    draw_.uniforms.insert(input.name);
    spec_.mentioned.push_back(input.name);
  }

  int lanesOfUniform(const std::string& name) const {
    if (const ParamSpec* param = findNamed(spec_.params, name))
      return param->type == ParamType::Points ? 0 : static_cast<int>(param->initial.numbers.size());
    if (const BuiltinSpec* builtin = findNamed(kBuiltins, name))
      return ElementType::parse(builtin->type)->lanes;
    return name == "camera_eye" ? 4 : name == "camera_axes" ? 9 : 0;
  }

  // A shipped shader takes only what the line gives, whatever the scene's buffers are called.
  void bindAttribute(const GlslVariable& input, const Location& where, bool isShipped) {
    std::string name = input.name;
    if (draw_.kind == DrawKind::Lines && name.ends_with(kEndSuffix) && (isShipped || !bufferNamed(name)))
      name.resize(name.size() - kEndSuffix.size());
    if (!isShipped && bufferNamed(name)) draw_.attributes.try_emplace(name, AttributeSource{name});
    if (!draw_.attributes.contains(name) && !usual_.contains(name)) {
      std::vector<std::string> known = namesOf(spec_.buffers);
      for (const auto* attributes : {&draw_.attributes, &usual_}) {
        for (const auto& entry : *attributes) known.push_back(entry.first);
      }
      reject(where, "the attribute '{}' is no buffer, and nothing that '{}' gives{}", input.name,
             draw_.verb(), suggestNearest(name, known));
    }
    const BufferSpec* buffer =
        draw_.attributes.contains(name) ? bufferNamed(draw_.attributes.at(name).name) : nullptr;
    checkAttributeType(input, buffer, where);
    if (buffer) spec_.mentioned.push_back(buffer->name);
  }

  static void checkAttributeType(const GlslVariable& input, const BufferSpec* buffer, const Location& where) {
    if (const int lanes = lanesOfGlsl(input.type); lanes == 0 || lanes > 4)
      reject(where, "an attribute is a number or a vector, not a {}", input.type);
    const ElementType type = buffer ? buffer->type : ElementType{};
    if (type.image || !type.isPlain() || type.lanes > 4 ||
        (type.scalarBytes() != 4 && type.name() != "uchar4")) {
      reject(where,
             "an attribute takes one, two or four of float, int or uint, or a uchar4, but '{}' holds {}",
             input.name, type.name());
    }
    if (type.isFloating() && input.type != "float" && !input.type.starts_with("vec"))
      reject(where, "'{}' holds floats, which a {} does not", input.name, input.type);
  }

  const BufferSpec* bufferNamed(const std::string& name) const { return findNamed(spec_.buffers, name); }

  SceneSpec& spec_;
  DrawSpec& draw_;
  std::map<std::string, AttributeSource> usual_ = usualAttributes(draw_.kind, spec_.view.kind);
};

}  // namespace

std::vector<DrawShaders> loadShaders(SceneSpec& spec, const SourceFile& declarations,
                                     const FileFinder& find) {
  std::vector<DrawShaders> all;
  for (DrawSpec& draw : spec.draws) {
    const auto load = [&](const std::string& given, const std::string& shipped) {
      if (given.empty()) return SourceText(SourceFile::fromEmbedded("shaders/" + shipped));
      return SourceText(findSourceFile(given, declarations, draw.location, find), {}, find);
    };
    all.push_back({load(draw.vertexShader, kDrawKindNames.at(static_cast<std::size_t>(draw.kind)) + ".vert"),
                   load(draw.fragmentShader, shippedFragmentShader(draw))});
    ShaderBinder(spec, draw).bind(all.back());
    checkVaryings(all.back());
  }
  return all;
}

}  // namespace ks
