#include "base/process.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"

namespace ks {
namespace {

std::vector<char*> nullTerminated(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
  std::vector<std::string> all;
  for (char** entry = environ; *entry; ++entry) all.emplace_back(*entry);
  for (const std::string& change : changes) {
    const std::string prefix = change.substr(0, change.find('=')) + "=";
    std::erase_if(all, [&](const std::string& entry) { return entry.starts_with(prefix); });
    if (change.starts_with(prefix)) all.push_back(change);
  }
  return all;
}

std::string contentsSoFar(std::FILE* file) {
  constexpr std::size_t kMostRead = 8 << 20;
  std::string text;
  std::array<char, 1 << 14> block{};
  while (text.size() < kMostRead) {
    const ssize_t count = pread(fileno(file), block.data(), block.size(), static_cast<off_t>(text.size()));
    if (count <= 0) break;
    text.append(block.data(), count);
  }
  return text;
}

}  // namespace

Process::Process(const std::vector<std::string>& arguments, const std::vector<std::string>& environment) {
  // A socket, unlike a pipe, can be written to after the child's death without raising SIGPIPE.
  std::array<int, 2> ends{-1, -1};
  int error =
      output_ && errors_ && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
  input_ = ends[1];
  if (error == 0) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output_), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors_), STDERR_FILENO);
    error = posix_spawnp(&id_, arguments.at(0).c_str(), &actions, nullptr, nullTerminated(arguments).data(),
                         nullTerminated(environmentWith(environment)).data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
  }
  if (error == 0) return;
  closeAll();
  throw std::runtime_error(fmt::format("cannot start {}: {}", arguments.at(0), std::strerror(error)));
}

Process::~Process() {
  signal(SIGKILL);
  wait();
  closeAll();
}

void Process::closeAll() {
  closeInput();
  if (output_) std::fclose(output_);
  if (errors_) std::fclose(errors_);
}

bool Process::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

void Process::closeInput() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

void Process::reap(int flags) {
  if (end_) return;
  int status = 0;
  const pid_t ended = waitpid(id_, &status, flags);
  if (ended == id_)
    end_ = WIFSIGNALED(status) ? ProcessEnd{.signal = WTERMSIG(status)}
                               : ProcessEnd{.code = WEXITSTATUS(status)};
  if (ended < 0 && errno != EINTR) end_ = ProcessEnd{.code = -1};
}

std::optional<ProcessEnd> Process::waitFor(double seconds) {
  const Stopwatch waited;
  for (reap(WNOHANG); !end_ && waited.elapsedMs() < seconds * 1000; reap(WNOHANG)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return end_;
}

ProcessEnd Process::wait() {
  while (!end_) reap(0);
  return *end_;
}

void Process::signal(int number) const {
  if (!end_) kill(id_, number);
}

std::string Process::output() const {
  return contentsSoFar(output_);
}

std::string Process::errors() const {
  return contentsSoFar(errors_);
}

bool isOnPath(const std::string& program) {
  const char* path = std::getenv("PATH");
  return std::ranges::any_of(split(path ? path : "", ':'), [&](std::string_view folder) {
    const fs::path candidate = fs::path(folder) / program;
    return isFile(candidate) && access(candidate.c_str(), X_OK) == 0;
  });
}

fs::path thisExecutable() {
  // Unlike the path that it points to, this survives a rebuild or an upgrade while we run.
  return fmt::format("/proc/{}/exe", getpid());
}

std::string shellQuoted(std::string_view word) {
  const auto plain = [](char c) {
    return isNameCharacter(c) || std::string_view("-+=.,/:%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  return fmt::format("'{}'", fmt::join(split(word, '\''), R"('\'')"));
}

}  // namespace ks
