#include "worker/channel.h"

#include <array>

// On the wire, a message is the lengths of its two parts and then the parts.

namespace ks {
namespace {

using Lengths = std::array<std::uint64_t, 2>;

// It grows as the bytes come, since a process that a kernel has scribbled on may send any length.
bool readExactly(const File& file, std::string& bytes, std::uint64_t count) {
  constexpr std::uint64_t kMostAtOnce = 64 << 20;
  for (std::size_t done = 0; done < count;) {
    if (done == bytes.size()) bytes.resize(std::min(count, done + kMostAtOnce));
    const std::size_t got = file.read(std::span(bytes).subspan(done));
    if (got == 0) return false;
    done += got;
  }
  return true;
}

std::optional<Message> readMessage(const File& file) try {
  std::string head;
  if (!readExactly(file, head, sizeof(Lengths))) return std::nullopt;
  Lengths lengths;
  std::memcpy(lengths.data(), head.data(), head.size());
  Message message;
  if (!readExactly(file, message.type, lengths[0]) || !readExactly(file, message.bytes, lengths[1]))
    return std::nullopt;
  return message;
} catch (const std::system_error&) {
  return std::nullopt;
}

}  // namespace

Channel::Channel(File input, File output, Interceptor intercept)
    : input_(std::move(input)),
      output_(std::move(output)),
      intercept_(std::move(intercept)),
      listener_(&Channel::listen, this) {}

std::optional<Message> Channel::receive(double seconds) {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, std::chrono::duration<double>(seconds),
                    [&] { return hasEnded_ || !inbox_.empty(); });
  if (inbox_.empty()) return std::nullopt;
  Message message = std::move(inbox_.front());
  inbox_.pop_front();
  return message;
}

bool Channel::isClosed() const {
  const std::lock_guard lock(mutex_);
  return hasEnded_ && inbox_.empty();
}

void Channel::hangUp() {
  const std::lock_guard lock(writing_);
  output_ = {};
}

void Channel::write(std::string_view type, std::string_view bytes) try {
  constexpr std::size_t kWorthItsOwnWrite = 1 << 14;
  const Lengths lengths{type.size(), bytes.size()};
  std::string start(reinterpret_cast<const char*>(lengths.data()), sizeof lengths);
  start.append(type).append(bytes.substr(0, kWorthItsOwnWrite));
  const std::lock_guard lock(writing_);
  output_.write(start);
  if (bytes.size() > kWorthItsOwnWrite) output_.write(bytes.substr(kWorthItsOwnWrite));
} catch (const std::system_error&) {
  // The listener finds that the other side has gone.
}

void Channel::listen() {
  for (bool isOpen = true; isOpen;) {
    std::optional<Message> message = readMessage(input_);
    isOpen = message.has_value();
    if (intercept_ && intercept_(isOpen ? &*message : nullptr) && isOpen) continue;
    {
      const std::lock_guard lock(mutex_);
      if (isOpen) inbox_.push_back(std::move(*message));
      hasEnded_ = !isOpen;
    }
    arrived_.notify_one();
  }
}

}  // namespace ks
