// Drivers built on Clang print "1 error generated." themselves, beside the log that they hand us. This holds
// standard error back for a scope. If the compiler ends the process, as on a full disk, its last words are
// shown.
#pragma once

namespace ks {

class CompilerChatterMuted {
 public:
  CompilerChatterMuted();
  ~CompilerChatterMuted();
  CompilerChatterMuted(const CompilerChatterMuted&) = delete;
  CompilerChatterMuted& operator=(const CompilerChatterMuted&) = delete;
};

}  // namespace ks
