// A vertex and a fragment shader, linked. Mistakes become an InputError at the lines of their files.
#pragma once

#include <map>

#include "code/source_text.h"
#include "gl/gl_objects.h"

namespace ks {

class ShaderProgram {
 public:
  // An attribute or a uniform that the shaders really use.
  struct Variable {
    std::string name;
    GLenum type = 0;
    GLint location = 0;

    bool isInteger() const;
  };

  ShaderProgram(const SourceText& vertex, const SourceText& fragment);
  // The names of two files in shaders/.
  ShaderProgram(const std::string& vertexFile, const std::string& fragmentFile);

  void use() const { glUseProgram(program_.id); }
  GLint uniform(const char* name) const { return glGetUniformLocation(program_.id, name); }
  // Sets those that it has, while it is in use. A colour's missing fourth lane is 1.
  void setUniforms(const std::map<std::string, std::vector<double>>& values) const;
  const std::vector<Variable>& attributes() const { return attributes_; }

 private:
  struct Program {
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(id); }

    GLuint id = glCreateProgram();
  };

  void attach(GLenum stage, const SourceText& source) const;

  Program program_;
  std::vector<Variable> attributes_;
  std::vector<Variable> uniforms_;
};

// The errors in a GLSL compiler's log. `linesBefore` stood before the source.
std::vector<Diagnostic> readShaderLog(std::string_view log, const SourceText& source, int linesBefore);

}  // namespace ks
