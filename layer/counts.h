// What the test layer has seen. A layer that fails to load is ignored in silence, so tests assert on these.
#pragma once

#include <array>
#include <utility>

namespace ks::layer {

struct Counts {
  long sharingCalls = 0;
  long acquires = 0;
  long releases = 0;
  long violations = 0;
  long faults = 0;
  long objectsMade = 0;
  long objectsFreed = 0;
};

// With the mode `report`, a process ends by printing this and then " NAME=COUNT" for each of the names.
inline constexpr const char* kReportStart = "test layer counted:";
inline constexpr std::array<std::pair<const char*, long Counts::*>, 7> kCountNames{
    {{"sharing_calls", &Counts::sharingCalls},
     {"acquires", &Counts::acquires},
     {"releases", &Counts::releases},
     {"violations", &Counts::violations},
     {"faults", &Counts::faults},
     {"objects_made", &Counts::objectsMade},
     {"objects_freed", &Counts::objectsFreed}}};

}  // namespace ks::layer

// For a test in whose own process the layer is loaded, to find with dlsym.
extern "C" {
// In place of KS_LAYER. The counts start again from zero.
void ksLayerSetModes(const char* modes);
void ksLayerGetCounts(ks::layer::Counts* counts);
}
