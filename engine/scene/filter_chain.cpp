#include "scene/filter_chain.h"

#include <algorithm>

#include "base/text.h"
#include "code/kernel_outline.h"
#include "code/tokenizer.h"
#include "scene/scene_parser.h"
#include "scene/suggestions.h"

namespace ks {
namespace {

constexpr std::size_t kMostFilters = 100;

// A chain may be checked and explained like any scene.
bool isCheckLine(std::string_view line) {
  const std::string rest = lowercase(trim(trim(line).substr(3)));
  return rest.starts_with("check") || rest.starts_with("explain");
}

bool declaresAnything(std::string_view text) {
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    return trim(line).starts_with("//@") && !isCheckLine(line);
  });
}

bool isImageArgument(const OutlinedArgument& argument) {
  return std::ranges::count(argument.words, "image2d_t") > 0;
}

bool isWrittenImage(const OutlinedArgument& argument) {
  return std::ranges::any_of(argument.words,
                             [](const std::string& word) { return word.ends_with("write_only"); });
}

bool isFilterKernel(const OutlinedKernel& kernel) {
  return kernel.arguments.size() == 2 && std::ranges::all_of(kernel.arguments, isImageArgument) &&
         std::ranges::count_if(kernel.arguments, isWrittenImage) == 1;
}

// Each step has an image of its own: it can be dumped, and a pixel that a kernel skips stays black.
std::string chainDeclarations(const std::vector<OutlinedKernel>& kernels) {
  std::string text = R"(
    //@ param file picture opens=.png,.jpg,.jpeg "A PNG or JPEG. With none, our still life"
    //@ param float split = 0 range=0..1 "How much of the width shows the picture before. Or hold the button in the picture"
    //@ buffer image photo[] from=padded(picture)
    //@ buffer float4 before[photo.width, photo.height]
    //@ buffer float4 result[photo.width, photo.height]
    //@ buffer float2 divider[1]
    //@ buffer uchar4 alpha_signs[photo.width, photo.height]
    //@ buffer uchar4 any_alpha_signs[1]
    //@ show screen size=photo.width,photo.height alpha
  )";
  std::string input = "photo";
  for (const OutlinedKernel& kernel : kernels) {
    const std::string output = "after_" + kernel.name;
    const std::size_t written = isWrittenImage(kernel.arguments[0]) ? 0 : 1;
    text += fmt::format("//@ buffer image {}[photo.width, photo.height]\n", output);
    text += fmt::format("//@ run {}({}={}, {}={}) cached\n", kernel.name, kernel.arguments[1 - written].name,
                        input, kernel.arguments[written].name, output);
    input = output;
  }
  text += fmt::format("//@ run image_to_buffer(from={}, to=result, columns=photo.width) cached\n", input);
  return text + R"(
    //@ run image_to_buffer(from=photo, to=before, columns=photo.width) cached
    //@ run ks_survey_alpha(columns=photo.width) cached
    //@ run std.max(values=alpha_signs, result=any_alpha_signs) cached
    //@ run move_divider cached
    //@ run before_after(columns=photo.width, rows=photo.height)
  )";
}

}  // namespace

std::optional<FilterChain> asFilterChain(const SourceText& source) {
  const SourceFile& file = source.files().front();
  if (!namesAny(source.text(), {"image2d_t"}) || declaresAnything(file.text)) return std::nullopt;
  const std::vector<OutlinedKernel> kernels = outlineKernels(source.text());
  const auto takesImage = [](const OutlinedKernel& kernel) {
    return std::ranges::any_of(kernel.arguments, isImageArgument);
  };
  if (std::ranges::none_of(kernels, takesImage)) return std::nullopt;
  if (kernels.size() > kMostFilters)
    reject({file.path}, "the filter chain has {} kernels; the limit is {}", kernels.size(), kMostFilters);
  for (const OutlinedKernel& kernel : kernels) {
    if (isFilterKernel(kernel)) continue;
    reject(source.origin(kernel.line, 1),
           "in a filter chain every kernel takes just (read_only image2d_t, write_only image2d_t), but '{}' "
           "does not; change it, or declare the passes, as in 'kernelscope new NAME --from blur'{}",
           kernel.name, offerOfDeclarations(source.text()));
  }

  FilterChain chain{parseScene(file.text + "\n" + chainDeclarations(kernels), file.path),
                    {SourceFile::fromEmbedded("kernels/include/filter_chain.h")}};
  // Messages must not point at lines that the user never wrote.
  for (ParamSpec& param : chain.spec.params) param.location = {file.path};
  for (BufferSpec& buffer : chain.spec.buffers) buffer.location = {file.path};
  for (std::size_t i = 0; i < chain.spec.passes.size(); ++i) {
    PassSpec& pass = chain.spec.passes[i];
    pass.location = source.origin(i < kernels.size() ? kernels[i].line : 0, 1);
    for (PassArgument& argument : pass.arguments) argument.location = pass.location;
  }
  return chain;
}

}  // namespace ks
