// What a harness asks of one run of the answer's main.
#pragma once

#include <stdbool.h>

enum { MAX_PARAMETERS = 8 };

typedef enum { INT = 1, FLOAT, READ = 4, WRITTEN = 8, READ_AND_WRITTEN = READ | WRITTEN } Role;

typedef struct {
  const char* name;
  Role role;
  double amount;  // a number's value, or NAN for any; the fewest bytes that a buffer may have
} Parameter;

typedef struct {
  char arguments[64];                    // parted by spaces
  Parameter parameters[MAX_PARAMETERS];  // of the lesson's kernel
  long work[2];                          // the work-items it needs; the second is 0 in one dimension
  bool tolerates_extra_work;             // the kernel tests its own bounds
  float nudge;          // secretly added to a float argument: a result that was not the kernel's will not follow
  bool returns_errors;  // an error goes back to the answer; otherwise it ends the trial, and is explained
  int failing_step;     // this call of those that do work, counted from 1, is made to fail
  cl_int failing_code;
  void (*check_properties)(const cl_context_properties* properties);
} Trial;

static Trial trial;
static int trials_done;
