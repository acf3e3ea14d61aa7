// A tile is up to a thousand pixels that one worker follows together. They lie side by side in arrays, and when one
// is finished the last takes its place, so packets stay full however unevenly the pixels escape.
#pragma once

#include "jobs.h"
#include "packet.h"

// Tiles come in three sizes, coarse to fine. Each is a grid of this many pixels, 16, 4 or 1 apart.
#define TILE ((int2)(64, 16))
#define REFINEMENT 4

// Pixels that have been rebased wait in the second half of the arrays. Each half has room for a packet to overhang.
#define WAITING (64 * 16 + LANES)
#define SPARE (2 * WAITING - 1)
#define NOWHERE (-1L)

typedef struct {
  double x[2 * WAITING], y[2 * WAITING], dc_x[2 * WAITING], dc_y[2 * WAITING];
  long power[2 * WAITING], lead[2 * WAITING], gain[2 * WAITING];
  long index[2 * WAITING];  // in the field
  uint places[WAITING];     // in the reference, of the pixels before `first`
  uint first, count, m;     // the pixels from `first` to `count` are on the move, and stand at m
  uint waiting;
  int dc_unit, dc_power;  // as powers of two: the unit of dc_x and dc_y, and the size of the largest dc
  uint sample;
} tile_t;

typedef char tile_fits_in_its_share_of_the_buffer[sizeof(tile_t) <= 136 * 1024 ? 1 : -1];

INLINE packet_t load_packet(global const tile_t* tile, uint i) {
  return (packet_t){{load_lanes(tile->x + i), load_lanes(tile->y + i), load_lanes(tile->power + i)},
                    {load_lanes(tile->dc_x + i), load_lanes(tile->dc_y + i), tile->dc_unit},
                    load_lanes(tile->lead + i),
                    load_lanes(tile->gain + i)};
}

INLINE void store_dz(global tile_t* tile, uint i, widen dz) {
  store_lanes(dz.x, tile->x + i);
  store_lanes(dz.y, tile->y + i);
  store_lanes(dz.power, tile->power + i);
}

void copy_pixel(global tile_t* tile, uint from, uint to) {
  tile->x[to] = tile->x[from], tile->y[to] = tile->y[from], tile->power[to] = tile->power[from];
  tile->dc_x[to] = tile->dc_x[from], tile->dc_y[to] = tile->dc_y[from];
  tile->lead[to] = tile->lead[from], tile->gain[to] = tile->gain[from], tile->index[to] = tile->index[from];
}

void copy_pixels(global tile_t* tile, uint from, uint to, uint count) {
  for (uint end = from + count; from < end; from += LANES, to += LANES) {
    const packet_t packet = load_packet(tile, from);
    store_dz(tile, to, packet.dz);
    store_lanes(packet.dc.x, tile->dc_x + to);
    store_lanes(packet.dc.y, tile->dc_y + to);
    store_lanes(packet.lead, tile->lead + to);
    store_lanes(packet.gain, tile->gain + to);
    store_lanes(load_lanes(tile->index + from), tile->index + to);
  }
}

void set_dz(global tile_t* tile, uint i, wide_t dz) {
  tile->x[i] = dz.m.x, tile->y[i] = dz.m.y, tile->power[i] = dz.power;
}

void empty_tile(global tile_t* tile) {
  tile->first = tile->count = tile->waiting = 0;
}

// Finds tile `number`, if there are so many. Tiles are laid on the whole canvas, so a pixel has the same companions,
// and is rounded in the same way, in any band of a poster.
bool find_tile(uint number, int2* corner, int* spacing, const picture_t* picture) {
  for (*spacing = COARSEST_SPACING; *spacing > 0; *spacing /= REFINEMENT) {
    const int2 size = *spacing * TILE, first = picture->origin / size;
    const int2 tiles = (picture->origin + picture->resolution) / size - first + 1;
    *corner = (first + (int2)(number % tiles.x, number / tiles.x)) * size;
    if (number < tiles.x * tiles.y) return true;
    number -= tiles.x * tiles.y;
  }
  return false;
}

// Leaves the tile empty if its pixels are counted already.
void fill_tile(global tile_t* tile, int2 corner, int spacing, const picture_t* picture) {
  const int coarser = spacing == COARSEST_SPACING ? 0 : REFINEMENT * spacing;
  const int2 last = min(corner + spacing * (TILE - 1), picture->canvas);
  const uint start = start_in_reference(picture);
  uint count = 0;
  bool is_wanted = false;
  double largest = 0;
  for (int y = corner.y; y <= last.y; y += spacing) {
    for (int x = corner.x; x <= last.x; x += spacing) {
      if (coarser > 0 && ((x | y) & (coarser - 1)) == 0) continue;
      const int2 pixel = (int2)(x, y) - picture->origin;
      const bool shows =
          pixel.x >= 0 && pixel.y >= 0 && pixel.x <= picture->resolution.x && pixel.y <= picture->resolution.y;
      const long index = shows ? field_index(pixel, picture->resolution, picture->sample) : NOWHERE;
      const complex_t offset = offset_of((int2)(x, y), picture);
      if (is_in_main_bulbs(offset, picture)) {
        if (shows) hand_in(index, 0, 0, picture);
        continue;
      }
      is_wanted |= shows && picture->counts[index] == PENDING;
      largest = max(largest, max(absolute(offset.x), absolute(offset.y)));
      const complex_t zero = complex_of(0, 0), dc = picture->julia ? zero : offset;
      set_dz(tile, count, picture->julia ? normalised(offset, picture->pixel_exponent) : wide_of(zero, POWER_OF_ZERO));
      tile->dc_x[count] = dc.x, tile->dc_y[count] = dc.y;
      tile->lead[count] = -(long)start, tile->gain[count] = 0, tile->index[count++] = index;
    }
  }
  tile->first = 0, tile->count = is_wanted ? count : 0, tile->m = start, tile->waiting = 0;
  tile->dc_unit = picture->julia ? POWER_OF_ZERO : picture->pixel_exponent;
  tile->dc_power = tile->dc_unit + exponent_of(largest);
  tile->sample = picture->sample;
}
