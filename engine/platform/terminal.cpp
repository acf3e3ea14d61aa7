#include "platform/terminal.h"

#include <uv.h>

namespace ks {

bool isTerminal(int descriptor) {
  return uv_guess_handle(descriptor) == UV_TTY;
}

std::optional<int> terminalColumns() {
  uv_loop_t loop;
  if (!isTerminal(kStandardOutput) || uv_loop_init(&loop) != 0) return std::nullopt;
  uv_tty_t terminal;
  int columns = 0;
  int rows = 0;
  if (uv_tty_init(&loop, &terminal, kStandardOutput, 0) == 0) {
    uv_tty_get_winsize(&terminal, &columns, &rows);
    // libuv has put a descriptor of its own, which does not block, in place of ours.
    uv_stream_set_blocking(reinterpret_cast<uv_stream_t*>(&terminal), 1);
    uv_close(reinterpret_cast<uv_handle_t*>(&terminal), nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
  }
  uv_loop_close(&loop);
  return columns > 0 ? std::optional(columns) : std::nullopt;
}

}  // namespace ks
