#include "platform/process.h"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "platform/signals.h"
#include "platform/system.h"
#include "platform/terminal.h"

namespace ks {
namespace {

constexpr std::size_t kMostOutputRead = 8 << 20;

std::vector<char*> nullTerminated(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
  std::map<std::string, std::string> variables = wholeEnvironment();
  for (const std::string& change : changes) {
    if (const std::size_t equals = change.find('='); equals == std::string::npos)
      variables.erase(change);
    else
      variables[change.substr(0, equals)] = change.substr(equals + 1);
  }
  std::vector<std::string> entries;
  entries.reserve(variables.size());
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

}  // namespace

// A loop to each child, so that any thread can wait for its own.
struct Process::Handles {
  Handles() {
    requireSuccess(uv_loop_init(&loop));
    uv_timer_init(&loop, &timer);
    process.data = this;
  }
  ~Handles() {
    uv_walk(
        &loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
  }

  uv_loop_t loop{};
  uv_timer_t timer{};
  uv_process_t process{};
  std::optional<ProcessEnd> end;
};

Process::Process(const std::vector<std::string>& arguments, const ProcessOptions& options) try
    : handles_(std::make_unique<Handles>()) {
  std::map<int, int> descriptors{{0, 0}, {1, 1}, {2, 2}};
  File childsInput;
  if (options.streams != ProcessOptions::Streams::Inherit) {
    std::tie(childsInput, input_) = File::pipe();
    errors_ = File::anonymous();
    if (options.streams == ProcessOptions::Streams::Keep) output_ = File::anonymous();
    descriptors = {{0, childsInput.descriptor()}, {1, output_.descriptor()}, {2, errors_.descriptor()}};
  }
  for (const auto& [number, file] : options.handed) descriptors[number] = file->descriptor();
  std::vector<uv_stdio_container_t> streams(descriptors.rbegin()->first + 1);
  for (const auto& [number, ours] : descriptors) {
    if (ours >= 0) streams[number] = {UV_INHERIT_FD, {.fd = ours}};
  }

  const std::vector<std::string> environment = environmentWith(options.environment);
  std::vector<char*> words = nullTerminated(arguments);
  std::vector<char*> variables = nullTerminated(environment);
  if (!options.name.empty()) words[0] = const_cast<char*>(options.name.c_str());
  // Windows would open a console for the child of a process that has none.
  const bool isDetached = options.ignoresTerminal || (kIsWindows && !hasConsole());
  const std::string folder = options.folder.string();
  const uv_process_options_t spawning{.exit_cb =
                                          [](uv_process_t* process, std::int64_t code, int signal) {
                                            static_cast<Handles*>(process->data)->end = {
                                                static_cast<int>(code),
                                                signal != 0 ? signal : signalOfExitCode(code)};
                                            uv_stop(process->loop);
                                          },
                                      .file = arguments[0].c_str(),
                                      .args = words.data(),
                                      .env = variables.data(),
                                      .cwd = folder.empty() ? nullptr : folder.c_str(),
                                      .flags = isDetached ? unsigned{UV_PROCESS_DETACHED} : 0U,
                                      .stdio_count = static_cast<int>(streams.size()),
                                      .stdio = streams.data()};
  // On Windows, two children that start at once would get each other's pipes.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  requireSuccess(uv_spawn(&handles_->loop, &handles_->process, &spawning));
} catch (const std::system_error& error) {
  throw std::runtime_error(fmt::format("cannot start {}: {}", arguments.at(0), error.code().message()));
}

Process::~Process() {
  kill();
}

bool Process::write(std::string_view bytes) const try {
  input_.write(bytes);
  return true;
} catch (const std::system_error&) {
  return false;
}

std::optional<ProcessEnd> Process::waitFor(double seconds) {
  if (handles_->end) return handles_->end;
  uv_update_time(&handles_->loop);
  uv_timer_start(
      &handles_->timer, [](uv_timer_t* timer) { uv_stop(timer->loop); }, std::ceil(1000 * seconds), 0);
  uv_run(&handles_->loop, UV_RUN_DEFAULT);
  return handles_->end;
}

ProcessEnd Process::wait() {
  while (!waitFor(60)) {
  }
  return *handles_->end;
}

void Process::signal(int number) const {
  if (!handles_->end) uv_process_kill(&handles_->process, number);
}

void Process::askToEnd() const {
  signal(SIGTERM);
}

void Process::kill() {
  signal(SIGKILL);
  wait();
}

std::string Process::output() const {
  return output_ ? output_.contents(kMostOutputRead) : "";
}

std::string Process::errors() const {
  return errors_ ? errors_.contents(kMostOutputRead) : "";
}

std::size_t Process::bytesWritten() const {
  return (output_ ? output_.size() : 0) + (errors_ ? errors_.size() : 0);
}

int Process::id() const {
  return handles_->process.pid;
}

}  // namespace ks
