// Whether two buffers are the same within a tolerance, and words for where they are not.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/closeness.h"
#include "check/job.h"
#include "scene/check_spec.h"

namespace ks {

struct Mismatch {
  std::vector<bool> isWrong;  // by element
  std::int64_t count = 0;
  std::int64_t first = 0;
  int lane = 0;  // the first one that is wrong there
};

// The arrays have one type and length. Nothing if no more elements differ than the tolerance allows.
std::optional<Mismatch> compare(const HostArray& expected, const HostArray& actual,
                                const Tolerance& tolerance, const Surroundings& surroundings = {});
// The first element whose bits differ.
std::optional<std::int64_t> firstChange(const HostArray& before, const HostArray& after);
std::optional<std::int64_t> firstNan(const HostArray& array);

// "float4[97, 55]"
std::string describeLayout(const HostArray& array);
// "pos[12]" or "screen[x=3, y=4]"
std::string describeElement(const std::string& buffer, const Shape& shape, std::int64_t index);
// "0.5" or "(1, 2)"
std::string describeValue(const HostArray& array, std::int64_t index);
// "work-item 70 of 'scan' (number 6 in work-group 1)", as far as the pass's range tells.
std::string describeAuthor(const Writer& writer, const Shape& shape, std::int64_t index);
// "the setup" or "frame 3"
std::string describeFrame(int frame);

}  // namespace ks
