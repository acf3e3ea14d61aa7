// The engine, for a program that plays scenes itself. Link Kernelscope::Engine, and start with player.h.
// Bad input throws ks::InputError, a missing device ks::DeviceError, and a failing driver cl::Error.
#pragma once

#include <kernelscope/check.h>
#include <kernelscope/device.h>
#include <kernelscope/npy.h>
#include <kernelscope/player.h>
#include <kernelscope/preset.h>
