// The engine, for a program that plays scenes itself. Link Kernelscope::Engine, and start with
// runtime/player.h. Bad input throws ks::InputError, a missing device ks::DeviceError, and a failing driver
// cl::Error.
#pragma once

#include "check/checker.h"
#include "inputs/npy.h"
#include "inputs/open_input.h"
#include "runtime/player.h"
#include "runtime/presets.h"
