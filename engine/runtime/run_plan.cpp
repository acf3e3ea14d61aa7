#include "runtime/run_plan.h"

#include "inputs/npy.h"

namespace ks {

Controls RunPlan::controlsAt(int frame) const {
  Controls now = controls;
  for (const Sweep& sweep : sweeps) sweep.apply(now, filmLength > 1 ? frame / (filmLength - 1.0) : 0);
  return now;
}

void RunPlan::start(Player& player) const {
  for (const BufferFile& dump : dumps) requireWritable(dump.path);
  for (const fs::path& path : {screenshot, trace}) {
    if (!path.empty()) requireWritable(path);
  }
  player.setFixedDt(dt);
  player.apply(controlsAt(0));
  for (const BufferFile& dump : dumps) player.layoutOf(dump.buffer);
  for (const BufferFile& load : loads) {
    const BufferLayout& layout = player.layoutOf(load.buffer);
    player.writeBuffer(load.buffer, readNpyAs(load.path, layout.type, layout.shape));
  }
}

void RunPlan::writeDumps(Player& player) const {
  for (const BufferFile& dump : dumps) writeNpy(dump.path, player.readBuffer(dump.buffer));
}

}  // namespace ks
