// Finds what OpenGL would be told to leave out: an index or a count past its buffer, or a place that is no
// number.
#pragma once

#include "check/job.h"
#include "runtime/configuration.h"

namespace ks {

// `buffers` are as they stand after that frame.
std::optional<Finding> findDrawFault(const Configuration& configuration, const Buffers& buffers, int frame);

}  // namespace ks
