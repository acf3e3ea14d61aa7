// Newton's law over all pairs, in doubles: the reference for `nbody` and `galaxy`.
#pragma once

#include <cmath>
#include <glm/glm.hpp>

#include "support/support.h"

namespace ks::test {

struct GravitatingSystem {
  std::vector<double> mass;
  std::vector<glm::dvec3> position;
  std::vector<glm::dvec3> velocity;

  static GravitatingSystem of(Player& player) {
    GravitatingSystem system;
    for (const glm::vec4& body : read<glm::vec4>(player, "pos")) {
      system.mass.push_back(body.w);
      system.position.emplace_back(body);
    }
    for (const glm::vec4& body : read<glm::vec4>(player, "vel")) system.velocity.emplace_back(body);
    return system;
  }

  double kinetic() const {
    double sum = 0;
    for (std::size_t i = 0; i < mass.size(); ++i) sum += mass[i] * glm::dot(velocity[i], velocity[i]) / 2;
    return sum;
  }

  double energy(double softening) const {
    double sum = kinetic();
    for (std::size_t i = 0; i < mass.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        sum -= mass[i] * mass[j] / std::hypot(glm::distance(position[i], position[j]), softening);
    }
    return sum;
  }

  glm::dvec3 pullOn(std::size_t i, double softening) const {
    glm::dvec3 sum(0);
    for (std::size_t j = 0; j < mass.size(); ++j) {
      const glm::dvec3 d = position[j] - position[i];
      if (const double r2 = glm::dot(d, d); r2 > 0)
        sum += mass[j] / std::pow(r2 + softening * softening, 1.5) * d;
    }
    return sum;
  }

  // Kick, drift, kick: not the scene's order, so that the two share no mistake.
  void step(double timestep, double softening) {
    kick(timestep / 2, softening);
    for (std::size_t i = 0; i < mass.size(); ++i) position[i] += timestep * velocity[i];
    kick(timestep / 2, softening);
  }

  void kick(double time, double softening) {
    for (std::size_t i = 0; i < mass.size(); ++i) velocity[i] += time * pullOn(i, softening);
  }
};

}  // namespace ks::test
