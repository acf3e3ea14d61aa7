// Finds out whether OpenGL or the splatter draws points sooner, by timing both on a made-up cloud. Nothing
// else tells: a data-centre GPU has few graphics units, and an integrated one little bandwidth.
#pragma once

#include <map>

#include "render/backend.h"

namespace ks {

class PointRace {
 public:
  explicit PointRace(Backend& backend) : backend_(backend) {}

  // Counts and sizes within a factor of two or so share an answer.
  bool isWonByPoints(std::int64_t count, Size size, const ToneMapping& toneMapping);

 private:
  Backend& backend_;
  std::map<std::pair<int, int>, bool> results_;
};

}  // namespace ks
