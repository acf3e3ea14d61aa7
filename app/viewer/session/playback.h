// What is playing and what is wanted, as the window's thread sees them.
#pragma once

#include "viewer/session/history.h"

namespace ks {

class Playback {
 public:
  Playback(Surface& surface, const HostOptions& options, const RunPlan& plan, RenderRequest first,
           Notices& notices)
      : request(std::move(first)), renderer(surface, options, plan, request), notices_(notices) {}

  struct Update {
    bool hasNews = false;
    std::size_t frames = 0;
    std::optional<RenderNews::Failure> codeFailure;  // one that is the code's fault, not a setting's
  };

  // Takes in the renderer's news, and takes back what it refused.
  Update update();
  // Tells the renderer what is wanted now.
  void submit();

  Controls& controls() { return request.controls; }
  const Controls& controls() const { return request.controls; }
  const SceneSpec& spec() const { return request.controls.scene->spec; }
  // Null before the first scene plays.
  const Controls* playing() const { return status.configuration ? &status.configuration->controls : nullptr; }
  // Whether the scene that is wanted is still on its way.
  bool isLoading() const { return !isHalted() && (!playing() || playing()->scene != controls().scene); }
  // By a failure.
  bool isHalted() const { return request.paused && haltedScene_ == controls().scene; }

  // Its value in what is playing, or in what has just been asked for.
  Value valueOf(const ParamSpec& param) const;
  Value defaultOf(const ParamSpec& param) const;
  // The parameter that clicks edit, or null.
  const ParamSpec* pointList() const;
  bool sceneTakesButtons() const { return pointList() || status.usage.inFrames.contains("mouse_down"); }
  // The size of the picture that the scene draws.
  Size canvas() const { return status.configuration ? status.configuration->canvas : controls().size; }

  // As a photograph has, whatever the window's is.
  bool hasOwnSize() const { return !spec().screen.size.empty(); }
  // What is shown: that, or the window's, which a coarse picture is stretched to.
  Size shownSize() const { return hasOwnSize() ? canvas() : controls().size; }

  void play(const Controls& next);
  // For the next scene to play: it starts unpaused, from where the preset says.
  void catchUpWith(const Preset& preset);
  // A refusal becomes a notice.
  void set(const std::string& name, const std::string& text);
  void chooseDevice(std::size_t index);
  void togglePause() { request.paused = !request.paused; }
  void press(const std::string& button) { ++request.presses[button]; }
  void step();
  void restart();

  RenderRequest request;
  PlayerStatus status;
  History history;
  RenderThread renderer;

 private:
  // The window's size cannot be taken back, so the picture keeps one that works and is scaled.
  struct RefusedSize {
    ScenePtr scene;
    Size refused;
    Size kept;
  };

  void takeBack(const Controls& bad);
  void orderCatchUp(const Preset& preset);

  Notices& notices_;
  ScenePtr haltedScene_;
  std::optional<Controls> refused_;  // for as long as a held slider asks for them again
  std::optional<RefusedSize> refusedSize_;
};

}  // namespace ks
