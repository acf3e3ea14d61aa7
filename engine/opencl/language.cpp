#include "opencl/language.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "code/tokenizer.h"
#include "opencl/kernel_style.h"

namespace ks {
namespace {

bool hasOpenCl3(const Device& device) {
  return device.version >= "OpenCL 3";
}

bool hasAllOf2(const Device& device) {
  return device.handle.getInfo<CL_DEVICE_OPENCL_C_VERSION>() >= "OpenCL C 2";
}

}  // namespace

bool hasLanguage(const Device& device, std::string_view version) {
  return version == "1.2" || hasOpenCl3(device) ||
         (version == "2.0" && (hasAllOf2(device) || isOclgrind(device)));
}

bool namesLaterBuiltins(std::string_view code) {
  constexpr auto kStarts = std::to_array<std::string_view>({"work_group_",
                                                            "sub_group_",
                                                            "get_sub_group",
                                                            "get_global_linear_id",
                                                            "get_local_linear_id",
                                                            "get_enqueued_local_size",
                                                            "atomic_fetch_",
                                                            "atomic_load",
                                                            "atomic_store",
                                                            "atomic_exchange",
                                                            "atomic_compare_exchange",
                                                            "atomic_int",
                                                            "atomic_uint",
                                                            "atomic_work_item_fence",
                                                            "memory_order_",
                                                            "to_global",
                                                            "to_local",
                                                            "to_private",
                                                            "read_write",
                                                            "__read_write",
                                                            "__generic",
                                                            "ctz"});
  return std::ranges::any_of(codeTokens(code), [&](const Token& token) {
    return std::ranges::any_of(kStarts,
                               [&](std::string_view start) { return token.text.starts_with(start); });
  });
}

}  // namespace ks
