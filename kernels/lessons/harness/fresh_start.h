// Each trial calls the answer's main in one process. These make it seem a process of its own.
#pragma once

#include <stdint.h>
#include <string.h>

extern char spy_data_begin, spy_data_end, spy_zeros_begin, spy_zeros_end;

static void (*exit_handlers[32])(void);
static int exit_handler_count;

int spy_atexit(void (*handler)(void)) {
  if (exit_handler_count == 32) return -1;
  exit_handlers[exit_handler_count++] = handler;
  return 0;
}

static void run_exit_handlers(void) {
  while (exit_handler_count > 0) exit_handlers[--exit_handler_count]();
}

// Gives the answer's static variables the values that they had at the start.
static void reset_statics(void) {
  static void* first_values;
  // Volatile, or the compiler would object to writing past what it takes for one char.
  const volatile uintptr_t data = (uintptr_t)&spy_data_begin, zeros = (uintptr_t)&spy_zeros_begin;
  const size_t bytes = (uintptr_t)&spy_data_end - data;
  if (!first_values) first_values = memcpy(malloc(bytes), (void*)data, bytes);
  memcpy((void*)data, first_values, bytes);
  memset((void*)zeros, 0, (uintptr_t)&spy_zeros_end - zeros);
  exit_handler_count = 0;
}
