// Text for scenes, drawn with strokes, so that it is sharp at any size. Each pixel writes the whole line with
// a pen of its own, which keeps only how near the strokes came:
//
//   Pen pen = pen_at(here, (float2)(10, 20), 4);
//   pen_text(&pen, "SPEED ");
//   pen_number(&pen, speed, 1);
//   color = mix(color, white, pen_ink(&pen, pixel_size));
#pragma once

// Each stroke is a list of points xy, on a grid of 0 to 4 across and 0 to 6 up. Spaces lift the pen.
// clang-format off
constant char pen_glyphs['Z' - '%' + 1][36] = {
    // % to /
    "0046 0506161505 3031414030", "", "", "", "", "0145 0541", "0343 2125", "2110", "1333", "0000", "1036",
    // 0 to 9
    "100105163645413010", "152620 1030", "05163645440040", "05163645443323 334241301001", "30360242",
    "460604344341301001", "36160501103041423303", "064610", "130405163645443313 1302011030414233",
    "10304145361605041343",
    // : to @
    "2121 2424", "", "", "0242 0444", "", "", "",
    // A to Z
    "000516364540 0343", "00063645443303 3342413000", "4536160501103041", "00063645413000", "46060040 0333",
    "460600 0333", "45361605011030414323", "0006 4046 0343", "1636 2620 1030", "4641301001",
    "0006 461340 0313", "060040", "0006234640", "00064046", "100105163645413010", "00063645443303",
    "100105163645413010 2240", "00063645443303 2340", "453616050413334241301001", "0646 2620", "060110304146",
    "062046", "0610233046", "0046 0640", "062346 2320", "06460040"};
// clang-format on

typedef struct {
  float2 here;    // the pixel, in grid steps from where the next letter starts; y is up
  float step;     // one grid step, in the scene's units
  float nearest;  // in grid steps
} Pen;

// Positions have y downwards. `start` is the left end of the baseline, and `height` that of a capital.
Pen pen_at(float2 here, float2 start, float height) {
  return (Pen){(here - start) * (float2)(6, -6) / height, height / 6, 100};
}

bool pen_is_near(const Pen* pen) {
  return pen->here.y > -1.5f && pen->here.y < 7.5f && pen->here.x > -1;
}

// Capitals, digits and % + , - . / : =, and * for a times sign. Anything else is a space.
void pen_letter(Pen* pen, char letter) {
  const int index = letter - '%';
  if (pen_is_near(pen) && pen->here.x < 5 && index >= 0 && index <= 'Z' - '%') {
    for (constant char* at = pen_glyphs[index]; at[0] && at[2]; at += at[2] == ' ' ? 3 : 2) {
      if (at[2] == ' ') continue;
      const float2 from = (float2)(at[0] - '0', at[1] - '0'), along = (float2)(at[2] - at[0], at[3] - at[1]);
      const float t = clamp(dot(pen->here - from, along) / max(dot(along, along), 1.0f), 0.0f, 1.0f);
      pen->nearest = min(pen->nearest, fast_length(pen->here - from - t * along));
    }
  }
  pen->here.x -= letter == ' ' ? 4 : letter == '.' ? 2 : 6;
}

void pen_text(Pen* pen, constant char* text) {
  for (; *text && pen_is_near(pen); ++text) pen_letter(pen, *text);
}

// Of at most nine digits.
void pen_number(Pen* pen, float number, int decimals) {
  if (!pen_is_near(pen)) return;
  if (number < 0) pen_letter(pen, '-');
  uint unit = 1;
  for (int i = 0; i < decimals; ++i) unit *= 10;
  const uint digits = min(convert_uint_sat(fabs(number) * unit + 0.5f), 999999999u);
  uint place = unit;
  while (digits / place >= 10) place *= 10;
  for (; place > 0; place /= 10) {
    if (place * 10 == unit) pen_letter(pen, '.');
    pen_letter(pen, '0' + digits / place % 10);
  }
}

// How much of the pixel the text covers, from 0 to 1.
float pen_ink(const Pen* pen, float pixel_size) {
  return clamp((0.42f - pen->nearest) * pen->step / pixel_size + 0.5f, 0.0f, 1.0f);
}
