// The most that a device can compute at each ratio of arithmetic to memory traffic.
#pragma once

#include "check/scope/costs.h"

namespace ks {

struct Roofline {
  std::string device;
  double flopsPerSecond = 0;
  double bytesPerSecond = 0;

  // The FLOP a byte from which arithmetic is the limit.
  double ridge() const { return flopsPerSecond / bytesPerSecond; }
  const char* boundAt(double intensity) const { return intensity < ridge() ? "memory" : "arithmetic"; }
  double attainable(double intensity) const { return std::min(flopsPerSecond, intensity * bytesPerSecond); }
};

// FLOP a byte.
double intensityOf(const PassCosts& pass);
// "0.25 FLOP a byte: memory bounds it, to 5.1 GFLOP/s"
std::string describePlace(const PassCosts& pass, const Roofline& roofline);
// "5.1 GFLOP/s"
std::string formatRate(double perSecond, std::string_view unit);

// A worker measures it the first time, and it is kept in the cache folder. `choice` is as for chooseDevice.
Roofline rooflineOf(const std::string& choice, const CheckOptions& options);
void serveRooflines(WorkerServer& server);

}  // namespace ks
