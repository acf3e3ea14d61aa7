// What a Worker and its WorkerServer say to each other.
//
// The client sends a request: any struct with a type `Reply`. The server may send events, and then sends that
// reply or a Failure. Beside the pipes they share three blocks of memory: a WorkerStatus, which outlasts any
// death of the server, and two slots for frames.
#pragma once

#include <array>
#include <atomic>

#include "render/copy_display.h"
#include "worker/encoding.h"

namespace ks {

// As the server knows them. They are out of the way of those that shells hand out.
enum WorkerDescriptor { kRequestPipe = 40, kReplyPipe, kStatusMemory, kFirstFrameSlot };

struct WorkerStatus {
  using Name = std::array<char, 128>;
  enum class Launch { Over, Queued, Running };

  std::atomic<std::uint64_t> steps;   // rises while there is any progress
  std::atomic<std::uint64_t> frames;  // rises as each begins
  std::atomic<double> kernelMs;       // how long this frame's kernels have run, compiling aside
  std::atomic<bool> runsOnCpu;
  std::atomic<Launch> launch;
  Name kernel;  // of the oldest launch that is not over, or else of the last
  Name call;    // the driver call in progress, if any
};

template <typename T>
struct Answer {
  T reply;
};

template <typename T>
auto fieldsOf(Answer<T>& answer) {
  return std::tie(answer.reply);
}

struct Failure {
  // Crash: a GPU's driver reports what would have ended the process on a CPU.
  enum class Kind { Input, Device, Cancelled, Crash, Other };

  Kind kind = Kind::Other;
  std::vector<Diagnostic> diagnostics;
};
KS_FIELDS(Failure, kind, diagnostics)

// ---- From the client, with no reply

// Asks the request in progress to stop, if it can.
struct Cancel {};
// Follows each HostFrame, whose slot may then be filled again.
struct FrameTaken {};
// Has the driver load its compiler in the background, which PoCL does only for the first program that it
// builds.
struct WarmUp {
  std::size_t device = 0;
};

// ---- Events

KS_FIELDS(Framing, size, view, scene, isShown)
KS_FIELDS(HostFrame::Points, count, positionType, colorType, toClip, light, toneMapping)
KS_FIELDS(HostFrame, framing, points, slot)

// The hidden file of an output, for the client to remove if the server dies.
struct UnfinishedFile {
  std::string path;
  bool exists = false;
};
KS_FIELDS(UnfinishedFile, path, exists)

}  // namespace ks
