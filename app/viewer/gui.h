// Dear ImGui for one window: its backends, our fonts and theme, and input that loses no quick click or key.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <string>
#include <vector>

#include "viewer/window.h"

namespace ks {

struct KeyPress {
  int key = 0;
  int modifiers = 0;
  bool isRepeat = false;
};

// What happened since the last frame, beyond what ImGui keeps for itself.
struct FrameInput {
  std::vector<KeyPress> keys;
  std::u32string characters;
  std::vector<std::string> droppedFiles;
  std::set<int> heldKeys;

  bool has(int key) const { return std::ranges::count(keys, key, &KeyPress::key) > 0; }
  bool hasEnter() const { return has(GLFW_KEY_ENTER) || has(GLFW_KEY_KP_ENTER); }
};

// GLFW names keys by their place on a US keyboard; people look for the letter.
int keyByItsLabel(int key);

class Gui {
 public:
  explicit Gui(const Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  bool hasEvents() const { return !events_.empty(); }
  FrameInput beginFrame(double textScale);
  static void draw();

 private:
  struct Event {
    enum class Kind { Key, Character, Button, Scroll, Motion, Other };
    Kind kind = Kind::Other;
    int code = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    glm::dvec2 amount{0, 0};
  };

  void listen();
  void deliver(const Event& event, FrameInput& input);
  void restoreStateOfEvent() const;
  void rescale(double textScale);

  const Window& window_;
  std::deque<Event> events_;
  std::vector<std::string> dropped_;
  std::optional<glm::dvec2> pointer_;
  std::array<bool, 3> buttons_{};
  std::set<int> heldKeys_;
  int modifiers_ = 0;  // GLFW's bits
  float scale_ = 0;
};

}  // namespace ks
