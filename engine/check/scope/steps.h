// The run of one work-item, a line at a time.
#pragma once

#include "check/oclgrind/exchange.h"
#include "check/test_cases.h"
#include "runtime/snapshot.h"

namespace ks {

struct ItemSteps {
  std::string kernel;
  Shape item;
  int lanes = 32;
  Trace trace;
  std::vector<Location> places;  // of each step
  std::vector<std::string> texts;
  std::string note;  // why it is not quite what was asked for
  std::vector<Finding> findings;

  // "work-item (3, 4) of 'blur'"
  std::string title() const;
  // "reads a[130] = 0.5"
  std::string describe(const TracedAccess& access) const;
  // Of each local array, the elements that have been written, up to and with that step.
  std::map<int, std::map<std::int64_t, std::string>> localMemoryAt(std::size_t step) const;
};

// In that kernel's first launch in frame `options.frames`, or 1, or else in the setup.
ItemSteps stepThroughItem(const TestCase& run, const std::string& kernel, const Shape& item, int lanes,
                          const CheckOptions& options);

// The work-item that writes an element, in the last pass that may, from the buffers of `state`.
ItemSteps stepThroughWriter(const Configuration& configuration, Snapshot state, const std::string& buffer,
                            std::int64_t element, const CheckOptions& options);

void serveSteps(WorkerServer& server);

}  // namespace ks
