// Checks "Sharing, from the host's side": at each draw, OpenGL's buffer must be one step on from the last.
#include "spy_sharing.h"

enum { NO_OPENGL = 77 };  // the exit code of host_gl.h

static int frames_drawn;

static void check_drawn(const void* contents) {
  const float *before = gl.contents, *now = contents;
  const double time = 0.01 * frames_drawn + trial.nudge;
  ++frames_drawn;
  if (count_commands(LAUNCH) < frames_drawn)
    STOP(0, "frame %d is drawn before its kernel is launched: launch it between the acquire and the release",
         frames_drawn);
  for (long at = 0; at < gl.bytes / 4; at += 4) {
    const double x = before[at], y = before[at + 1];
    const double dx = 0.012 * x + 0.006 * sin(3 * y + 2 * time) + 0.003 * sin(7 * y + 2 * x - 3 * time);
    const double dy = 0.004 * y + 0.006 * sin(2.5 * x - 3 * time) + 0.003 * cos(6 * x - 2 * y + time);
    if (fabs(x + dx - now[at]) < 1e-4 && fabs(y + dy - now[at + 1]) < 1e-4) continue;
    check_launched();
    STOP(launched.line,
         "in frame %d OpenGL draws point %ld at (%.4f, %.4f), not (%.4f, %.4f): run the kernel once a frame, "
         "on the shared buffer, with that frame's time",
         frames_drawn, at / 4, now[at], now[at + 1], x + dx, y + dy);
  }
}

static void check_silk(int width, int height, int count, int frames, float nudge) {
  if (report.failed) return;
  trial = (Trial){.parameters = {{"points", READ_AND_WRITTEN, 16.0 * count}, {"time", FLOAT, NAN}},
                  .work = {count},
                  .nudge = nudge,
                  .check_properties = check_sharing_properties};
  snprintf(trial.arguments, sizeof trial.arguments, "%d %d %d %d", width, height, count, frames);
  frames_drawn = 0;
  forget_gl();
  run_trial();
  if (exit_code == NO_OPENGL && object_count == 0 && !report.failed) skip("no OpenGL context can be made through EGL");
  if (frames_drawn != frames) fail(0, "the program draws %d frames, not %d", frames_drawn, frames);
  for (const Command* command = commands; command < commands + command_count; ++command) {
    if (command->job != UPLOAD && command->job != DOWNLOAD) continue;
    fail(command->call.line, "%s takes the points through the host, which sharing is there to avoid",
         command->call.name);
  }
  if (count_objects(BUFFER) > 1) fail(0, "the program makes a second buffer: let the kernel write OpenGL's own");
  check_picture_size(width, height);
  check_clean_ending();
}

static void check_lesson(void) {
  static char extensions[1 << 16];
  clGetDeviceInfo(the_device, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL);
  if (!strstr(extensions, "cl_khr_gl_sharing")) skip("the emulation of sharing is not loaded");
  check_silk(640, 360, 5000, 110, 0);
  check_silk(37, 61, 5003, 3, 0.5f);
  held("in every frame OpenGL draws what the kernel wrote, with no copy (sharing is emulated)");
  held("OpenGL and OpenCL take turns, and each waits for the other");
  held("every object is released, before OpenGL is closed");
}
