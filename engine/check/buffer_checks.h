// Judges one `check` line by the buffers that the runs left.
#pragma once

#include "check/scene_check.h"

namespace ks {

// `reference` is the run of the scene that the line names, if it names one. `frame` is when to look.
std::optional<Finding> judgeLine(const BufferCheck& line, int frame, const RunResult& own,
                                 const RunResult* reference, const CheckOptions& options);

// A buffer of `results`, ready to compare. `place` is blamed if no kernel wrote it.
CheckedBuffer checkedBufferOf(const RunResult& results, const std::string& buffer, int frame,
                              const Tolerance& tolerance, const Location& place);
// `outliers=` suits a scene's own cases. With another seed, size or frame, chance may bring a few more.
void allowForChance(CheckedBuffer& checked, const CheckOptions& options);

// What the line promises, in words.
std::string describeLine(const BufferCheck& line);

}  // namespace ks
