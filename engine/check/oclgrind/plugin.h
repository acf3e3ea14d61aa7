// The worker's side of our Oclgrind plugin, whose code is in plugin/.
#pragma once

#include "check/oclgrind/exchange.h"

namespace ks {

// Has Oclgrind load it into the contexts that are made from now on. Throws a DeviceError that says what is
// missing.
Exchange& attachPlugin(Exchange::Task task);

}  // namespace ks
