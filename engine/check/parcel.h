// Jobs and their results as bytes, for another process of this same program. They are never stored.
#pragma once

#include <string>
#include <string_view>

#include "check/job.h"

namespace ks {

std::string pack(const Job& job);
Job unpackJob(std::string_view bytes);

std::string pack(const JobResult& result);
// Nothing if the bytes are cut short.
std::optional<JobResult> unpackResult(std::string_view bytes);

}  // namespace ks
