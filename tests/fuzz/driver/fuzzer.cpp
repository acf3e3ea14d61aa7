// libFuzzer's entry points. KS_PARSER names the parser; without it, this lists them.
#include <fmt/format.h>

#include <cstdlib>

#include "base/text.h"
#include "fuzz/parsers.h"

namespace {

const ks::fuzz::Parser* chosenParser = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("KS_PARSER");
  const auto all = ks::fuzz::parsers();
  chosenParser = ks::findNamed(all, name ? name : "");
  if (chosenParser) return 0;
  fmt::print("{}\n", fmt::join(ks::namesOf(all), "\n"));
  std::exit(name ? 2 : 0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ks::fuzz::feed(*chosenParser, {reinterpret_cast<const char*>(data), size});
  return 0;
}
