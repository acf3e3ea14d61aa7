// The state of a simulation. With the controls that it ran under, that is all it takes to go on: on another
// device, after a crash, or from a file. docs/reference/snapshots.md describes the file.
#pragma once

#include <kernelscope/preset.h>

#include "platform/file.h"
#include "runtime/buffer_set.h"
#include "runtime/change.h"
#include "runtime/clock.h"

namespace ks {

struct Snapshot {
  Clock clock;
  SavedBuffers buffers;
};

// `preset` is that of the picture at this moment.
void writeSnapshot(const fs::path& path, const Preset& preset, const Snapshot& snapshot);
// These two read none of the buffers.
Preset readSnapshotPreset(const fs::path& path);
Clock readSnapshotClock(const fs::path& path);
// Refuses one whose buffers are not just those of `configuration`; only `screen` may have another size.
// It leaves out the inputs that a source now fills differently.
Snapshot readSnapshot(const fs::path& path, const Configuration& configuration, const Usage& usage);

}  // namespace ks
