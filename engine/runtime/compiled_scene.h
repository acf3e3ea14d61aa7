// A scene built for one device, with each kernel argument bound by name to what supplies it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "opencl/compute_context.h"
#include "runtime/change.h"
#include "runtime/std_pass.h"
#include "scene/builtins.h"

namespace ks {

struct Binding {
  enum class From { Buffer, NextBuffer, Parameter, PointList, Builtin, Constant, Expression, Sampler };
  enum class As { Value, Memory, ConstantMemory, LocalLength };

  std::string argument;  // or a part of one: a field, or a lane
  From from = From::Constant;
  std::string name;  // of the buffer, parameter or built-in
  bool writes = false;
  ElementType type;  // of a value, as the kernel takes it
  Builtin builtin = Builtin::Time;
  double constant = 0;
  Expression expression;
  As as = As::Value;
  cl_uint index = 0;       // of the kernel's argument
  std::size_t offset = 0;  // within it
  std::size_t argumentBytes = 0;
  std::size_t dimensions = 0;  // of an image
  bool widensFloats = false;   // to doubles
  cl::Sampler sampler;

  bool isBuffer() const { return from == From::Buffer || from == From::NextBuffer; }
};

struct BoundPass {
  PassSpec spec;
  bool suitsDevice = true;
  bool drawsPicture = false;  // runs again when the picture is redrawn without time passing
  Kernel kernel;
  StdPass standard;  // in place of the kernel
  std::vector<Binding> bindings;
};

struct CompiledScene {
  CompiledScene(ComputeContext& compute, const Configuration& configuration);

  std::vector<BoundPass> passes;
  std::vector<Step> steps;
  Usage usage;
  std::vector<Diagnostic> warnings;
};

// For a TypeMeasurer.
OwnTypes measureBufferTypes(ComputeContext& compute, const Configuration& configuration);

}  // namespace ks
