// Verdicts as pages that need no other file. All text that goes in is escaped, but for a page's `body`.
#pragma once

#include <kernelscope/check.h>

namespace ks {

std::string htmlPage(std::string_view title, std::string_view body);
// `status` is passed, failed, skipped or missing.
std::string verdictHtml(const Verdict& verdict, std::string_view heading, std::string_view aside,
                        const char* status);

// "1.50 times as fast as the plain version"
std::string speedText(double ratio);

}  // namespace ks
