// The picture that the answer saves: shown to the student, and compared with the harness's own.
#pragma once

#include <math.h>

#include "report.h"
#include "trial.h"

typedef struct {
  double channels[3];  // red, green and blue, from 0 to 1
} Color;

static struct {
  int width, height;
  unsigned char* bytes;  // null if the last trial saved none
} picture;

static void load_picture(const char* path) {
  free(picture.bytes);
  picture.bytes = NULL;
  FILE* file = (fopen)(path, "rb");
  if (!file) return;
  if (fscanf(file, "P6 %4d %4d 255", &picture.width, &picture.height) == 2 && fgetc(file) != EOF && picture.width > 0 &&
      picture.height > 0) {
    picture.bytes = calloc((size_t)picture.width * picture.height, 3);
    if (picture.bytes && fread(picture.bytes, 3, (size_t)picture.width * picture.height, file) == 0) picture.width = 0;
  }
  fclose(file);
}

static void show_picture(const char* path) {
  FILE* file = picture.bytes && picture.width > 0 ? (fopen)(path, "wb") : NULL;
  if (!file) return;
  fprintf(file, "P6\n%d %d\n255\n", picture.width, picture.height);
  fwrite(picture.bytes, 3, (size_t)picture.width * picture.height, file);
  fclose(file);
}

static bool check_picture_size(int width, int height) {
  if (picture.bytes && picture.width == width && picture.height == height) return true;
  fail(0, "the program should save a picture of %d by %d pixels, with save_picture", width, height);
  return false;
}

// Of a large picture every seventh pixel is enough. One in a thousand may differ, for the sake of singular points.
static inline void check_picture(int width, int height, Color (*expected)(int x, int y)) {
  if (report.failed || !check_picture_size(width, height)) return;
  const int stride = width * height > 50000 ? 7 : 1;
  int compared = 0, wrong = 0, first = 0;
  for (int at = 0; at < width * height; at += stride, ++compared) {
    const Color color = expected(at % width, at / width);
    bool differs = false;
    for (int c = 0; c < 3; ++c)
      differs |= fabs(255 * fmin(fmax(color.channels[c], 0), 1) - picture.bytes[3 * at + c]) > 3;
    if (differs && wrong++ == 0) first = at;
  }
  if (wrong <= compared / 1000) return;
  if (trial.nudge != 0) {
    fail(0, "the picture did not follow when the check altered the kernel's arguments: save what the device computed");
  }
  fail(0,
       "%d%% of the picture is wrong, first at x = %d, y = %d: look at the sizes, in bytes, and the addresses of what "
       "is copied each way",
       (100 * wrong + compared - 1) / compared, first % width, first / width);
}
