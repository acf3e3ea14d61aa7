// What the test layer is asked to do: the words of KS_LAYER, parted by commas. docs/internals/layer.md
// lists them.
#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace ks::layer {

// ACTION=WHERE[@TURN[+]][:CODE], as in fail=clCreateBuffer@3+:-4.
struct Fault {
  enum class Action { Fail, Lose, Swallow, Crash, Hang };

  Action action = Action::Fail;
  std::string where;  // a call, a kernel, or a kind of call
  long firstTurn = 1;
  bool persists = true;
  int code = 0;
  mutable std::atomic<long> turns = 0;

  // Counts one more call at `where`.
  bool isDue() const {
    const long turn = ++turns;
    return turn == firstTurn || (persists && turn > firstTurn);
  }
};

class Modes {
 public:
  // Aborts at an unknown word, so that a misspelt test cannot pass.
  explicit Modes(const std::string& text);

  bool has(const std::string& word) const { return values_.contains(word); }
  std::string text(const std::string& word) const { return has(word) ? values_.at(word) : ""; }
  std::optional<std::size_t> number(const std::string& word) const;
  const std::deque<Fault>& faults() const { return faults_; }

 private:
  std::map<std::string, std::string> values_;
  std::deque<Fault> faults_;
};

std::shared_ptr<const Modes> modes();
void setModes(const std::string& text);

}  // namespace ks::layer
