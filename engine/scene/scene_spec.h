// What a scene file declares, as plain data. docs/reference/scene-file.md says what each field means to a
// user.
#pragma once

#include <kernelscope/host_array.h>
#include <kernelscope/view.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scene/check_spec.h"
#include "scene/draw_spec.h"
#include "scene/expression.h"
#include "scene/parameters.h"

namespace ks {

// from=name(parameter, ...)
struct SourceCall {
  std::string name;
  std::vector<std::string> arguments;
  Location location;

  std::string text() const;
};

enum class Clear { Never, EachFrame, OnChange };

// The kernels' own types, by name, as a compiler lays them out.
using OwnTypes = std::map<std::string, ElementType>;

struct BufferSpec {
  std::string name;
  Location location;
  ElementType type;
  std::vector<Expression> extents;  // empty: the source decides
  bool pingpong = false;
  bool scratch = false;  // zeros would do as well at the start of a frame, so snapshots leave it out
  Clear clear = Clear::Never;
  std::optional<SourceCall> source;

  bool followsPictureSize() const;
  // `type`, or what it has been measured as.
  const ElementType& typeAmong(const OwnTypes& measured) const;
};

struct SamplerSpec {
  enum class Address { ClampToEdge, Clamp, Repeat, MirroredRepeat, None };

  std::string name;
  Location location;
  bool isLinear = false;
  bool isNormalized = false;
  Address address = Address::ClampToEdge;
};

// Exactly one of the three is set: a name to bind instead, a fractional constant, or arithmetic.
struct PassArgument {
  std::string name;  // or that of a part of the argument, as in "body.mass" and "size[1]"
  Location location;
  std::string alias;
  std::optional<double> constant;
  std::optional<Expression> expression;
};

struct Rate {
  std::string unit;
  Expression amount;
};

enum class Phase { Setup, Run };

struct PassSpec {
  std::string kernel;
  Location location;
  Phase phase = Phase::Run;
  std::vector<PassArgument> arguments;
  std::vector<Condition> conditions;
  std::vector<Expression> over;
  std::vector<Expression> each;  // how many elements of the range one work-item takes
  std::vector<Expression> group;
  std::optional<Expression> cost;  // the most steps that one element takes
  bool cached = false;
  bool whilePaused = false;
  std::optional<Rate> rate;

  bool isStandard() const { return kernel.starts_with("std."); }
};

// One pass, or a loop over further steps.
struct Step {
  std::optional<std::size_t> pass;  // an index into SceneSpec::passes
  Location location;
  Expression turns;
  std::string whileBuffer;
  bool live = false;
  bool cached = false;  // the whole loop is skipped while its inputs are unchanged
  std::vector<Step> body;
};

// A constant, or the parameter that holds the number.
struct NumberOrParameter {
  double constant = 0;
  std::string parameter;

  double value(const Parameters& parameters) const {
    return parameter.empty() ? constant : parameters.at(parameter).number();
  }
};

enum class Tonemap { Clamp, Filmic };

struct ScreenSpec {
  Location location;
  Tonemap tonemap = Tonemap::Clamp;
  NumberOrParameter exposure{1};
  NumberOrParameter bloom;
  bool hasAlpha = false;         // `screen` holds coverage in w, and colours multiplied by it
  std::vector<Expression> size;  // the picture's own size, if it has one
  bool fits = false;             // a window may draw it smaller and stretch it
};

struct PointsSpec {
  Location location;
  std::string positions;
  std::string colors;  // a buffer, a colour parameter, or nothing for white
  NumberOrParameter brightness{1};
};

struct PlotSpec {
  Location location;
  std::string buffer;
  std::string label;
};

inline constexpr int kMostSamples = 65536;

struct SceneSpec {
  std::string summary;  // the first sentence of the opening comment
  std::vector<ParamSpec> params;
  std::vector<BufferSpec> buffers;
  std::vector<SamplerSpec> samplers;
  std::map<std::string, std::string> defines;
  std::string language;  // "2.0", or empty if it is not declared

  View view;
  std::string wheel;  // the parameter that takes the wheel
  Location viewLocation;
  ScreenSpec screen;
  std::optional<PointsSpec> points;
  std::vector<DrawSpec> draws;
  std::vector<PlotSpec> plots;
  std::vector<PassSpec> passes;
  std::vector<Step> steps;
  int samples = 0;  // 0: not declared
  CheckSpec checks;
  std::vector<std::string> mentioned;  // every name that some declaration refers to
  std::vector<Diagnostic> warnings;

  bool declaresNothing() const { return params.empty() && buffers.empty() && passes.empty(); }
  // "cells_next" names the other half of the pingpong buffer "cells".
  const BufferSpec* findBuffer(std::string_view name) const;
};

}  // namespace ks
