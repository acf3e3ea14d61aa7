// Typed messages between two processes, over a pair of pipes.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <typeinfo>

#include "platform/file.h"
#include "worker/encoding.h"

namespace ks {

struct Message {
  std::string type;
  std::string bytes;

  template <typename T>
  bool is() const {
    return type == typeid(T).name();
  }
};

class Channel {
 public:
  // Sees each message on the channel's own thread, and then nothing once the other side has gone. If it
  // returns true, the message is not queued.
  using Interceptor = std::function<bool(const Message*)>;

  Channel(File input, File output, Interceptor intercept = {});

  // From any thread, unless it holds a scene. It is dropped if the other side has gone.
  template <typename T>
  void send(const T& value) {
    Encoder encoder(sentScene_);
    encoder.put(value);
    write(typeid(T).name(), encoder.bytes);
  }

  // Nothing if none comes in that time, or the other side has gone.
  std::optional<Message> receive(double seconds);
  // Messages that hold scenes must be read in order.
  template <typename T>
  T read(const Message& message) {
    return Decoder(message.bytes, receivedScene_).take<T>();
  }

  // Whether the other side has gone, and all that it sent has been received.
  bool isClosed() const;
  // The destructor waits for the other side to go, which this asks it to do.
  void hangUp();

 private:
  void write(std::string_view type, std::string_view bytes);
  void listen();

  File input_;
  File output_;
  Interceptor intercept_;
  ScenePtr sentScene_;
  ScenePtr receivedScene_;
  std::mutex writing_;
  mutable std::mutex mutex_;  // guards the next two
  std::deque<Message> inbox_;
  bool hasEnded_ = false;
  std::condition_variable arrived_;
  std::jthread listener_;
};

}  // namespace ks
