#include "gl/shader_program.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/text.h"
#include "code/tokenizer.h"

namespace ks {
namespace {

std::string logOf(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog) {
  std::array<char, 8192> log{};
  getLog(object, log.size(), nullptr, log.data());
  return std::string(trim(log.data()));
}

std::vector<ShaderProgram::Variable> activeVariables(GLuint program, GLenum kind,
                                                     PFNGLGETACTIVEATTRIBPROC describe,
                                                     PFNGLGETATTRIBLOCATIONPROC locate) {
  GLint count = 0;
  glGetProgramiv(program, kind, &count);
  std::vector<ShaderProgram::Variable> variables;
  for (GLint i = 0; i < count; ++i) {
    std::array<char, 1024> name{};
    GLint length = 0;
    GLenum type = 0;
    describe(program, i, name.size(), nullptr, &length, &type, name.data());
    if (const GLint location = locate(program, name.data()); location >= 0)
      variables.push_back({name.data(), type, location});
  }
  return variables;
}

void setUniform(const ShaderProgram::Variable& uniform, std::vector<double> numbers) {
  numbers.resize(16, 1);
  const std::vector<GLfloat> floats(numbers.begin(), numbers.end());
  std::array<GLuint, 4> words{};
  std::array<GLint, 4> ints{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    words.at(i) = static_cast<GLuint>(static_cast<std::int64_t>(std::clamp(numbers[i], -0x1p32, 0x1p32)));
    ints.at(i) = static_cast<GLint>(words.at(i));
  }
  const auto setVector = [&](const std::array<GLenum, 4>& types, const auto& setters, const auto* values) {
    for (std::size_t i = 0; i < types.size(); ++i) {
      if (uniform.type == types.at(i)) setters.at(i)(uniform.location, 1, values);
    }
  };
  setVector({GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
            std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}, floats.data());
  setVector({GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
            std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}, ints.data());
  setVector({GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
            std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}, words.data());
  if (uniform.type == GL_BOOL) glUniform1f(uniform.location, floats[0]);
  if (uniform.type == GL_FLOAT_MAT3) glUniformMatrix3fv(uniform.location, 1, GL_FALSE, floats.data());
  if (uniform.type == GL_FLOAT_MAT4) glUniformMatrix4fv(uniform.location, 1, GL_FALSE, floats.data());
}

bool statesVersion(std::string_view text) {
  std::vector<Token> tokens = codeTokens(text);
  std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::LineEnd; });
  return tokens.size() > 1 && tokens[0].text == "#" && tokens[1].text == "version";
}

}  // namespace

std::vector<Diagnostic> readShaderLog(std::string_view log, const SourceText& source, int linesBefore) {
  constexpr std::size_t kMostErrors = 10;
  std::vector<Diagnostic> errors;
  for (const std::string_view view : split(log, '\n')) {
    const std::string text(view);
    int line = 0;
    int column = 0;
    int start = 0;
    // As Mesa, its preprocessor, NVIDIA, and AMD and Intel on Windows write it.
    // NOLINTBEGIN(cert-err34-c): `start` shows whether all was read
    std::sscanf(text.c_str(), "0:%9d(%9d): error: %n", &line, &column, &start);
    if (start == 0) std::sscanf(text.c_str(), "0:%9d(%9d): preprocessor error: %n", &line, &column, &start);
    if (start == 0) std::sscanf(text.c_str(), "0(%9d) : error C%*4d: %n", &line, &start);
    if (start == 0) std::sscanf(text.c_str(), "ERROR: 0:%9d: %n", &line, &start);
    // NOLINTEND(cert-err34-c)
    if (start > 0 && errors.size() < kMostErrors)
      errors.push_back({source.origin(line - linesBefore, column), std::string(trim(view.substr(start)))});
  }
  if (errors.empty())
    errors.push_back({source.origin(0, 0), fmt::format("the shader does not compile: {}", log)});
  return errors;
}

bool ShaderProgram::Variable::isInteger() const {
  return type != GL_FLOAT && type != GL_FLOAT_VEC2 && type != GL_FLOAT_VEC3 && type != GL_FLOAT_VEC4;
}

ShaderProgram::ShaderProgram(const std::string& vertexFile, const std::string& fragmentFile)
    : ShaderProgram(SourceText(SourceFile::fromEmbedded("shaders/" + vertexFile)),
                    SourceText(SourceFile::fromEmbedded("shaders/" + fragmentFile))) {}

ShaderProgram::ShaderProgram(const SourceText& vertex, const SourceText& fragment) {
  attach(GL_VERTEX_SHADER, vertex);
  attach(GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program_.id);
  GLint isLinked = GL_FALSE;
  glGetProgramiv(program_.id, GL_LINK_STATUS, &isLinked);
  if (!isLinked) {
    const SourceText& blamed = isShippedHeader(fragment.files().front()) ? vertex : fragment;
    reject(blamed.origin(1, 0), "{} and {} do not fit together: {}", vertex.files().front().path,
           fragment.files().front().path, logOf(program_.id, glGetProgramInfoLog));
  }
  attributes_ = activeVariables(program_.id, GL_ACTIVE_ATTRIBUTES, glGetActiveAttrib, glGetAttribLocation);
  uniforms_ = activeVariables(program_.id, GL_ACTIVE_UNIFORMS, glGetActiveUniform, glGetUniformLocation);
}

void ShaderProgram::attach(GLenum stage, const SourceText& source) const {
  const bool hasVersion = statesVersion(source.text());
  const std::string text = (hasVersion ? "" : "#version 330 core\n") + withPlainSpaces(source.text());
  const char* characters = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &characters, nullptr);
  glCompileShader(shader);
  glAttachShader(program_.id, shader);
  glDeleteShader(shader);  // it lives as long as the program
  GLint isCompiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
  if (!isCompiled)
    throw InputError(readShaderLog(logOf(shader, glGetShaderInfoLog), source, hasVersion ? 0 : 1));
}

void ShaderProgram::setUniforms(const std::map<std::string, std::vector<double>>& values) const {
  for (const Variable& variable : uniforms_) {
    if (const auto value = values.find(variable.name); value != values.end())
      setUniform(variable, value->second);
  }
}

}  // namespace ks
