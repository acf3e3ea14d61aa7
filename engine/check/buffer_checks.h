// Judges one `check` line by the buffers that the runs left.
#pragma once

#include "check/examination.h"

namespace ks {

// `reference` is the run of the scene that the line names, if it names one. `frame` is when to look.
std::optional<Finding> judgeLine(const BufferCheck& line, int frame, const Footage& own,
                                 const Footage* reference);

// What the line promises, in words.
std::string describeLine(const BufferCheck& line);

}  // namespace ks
