// The same Life with one bit to a cell, to show what tuning buys.
// Logic on whole words counts the neighbours of 64 cells at once, and a work-item takes its strip of the grid
// through eight generations before it writes to memory. That is in strips.h. `cells` is a copy, for drawing.

//@ param file pattern opens=.rle,.cells "A pattern to place in the middle. It may bring its own rule"
//@ param text rule = B3/S23 "With how many neighbours a cell is born, and with how many it survives"
//@ param int side = 1024 range=1..32768 log label="Grid size" "Cells along each edge of the torus"
//@ param int steps = 1 range=0..100000 label="Generations" "Generations a frame"
//@ param choice start choices=kaleidoscope,soup,empty "The first cells, when there is no pattern"
//@ param float density = 0.35 range=0..1 "The share of those that are alive"
//@ param int warmup = 16 range=0..10000 label="Warm-up" advanced "Generations that they run before the first frame"
//@ param int brush = 3 range=1..64 "The brush's width in cells. The left button draws and the right erases"
//@ param int span = 120 range=4..65536 log advanced "Cells from top to bottom at a view height of 1"
//@ buffer uchar cells[] from=rle(pattern, rule, side)
//@ buffer uint fates[] from=rle
//@ buffer uint bits[(cells.width + 31) / 32, cells.height] pingpong
//@ buffer uint trail[width, height]
//@ view plane center=0,0 height=1
//@ show screen bloom=0.45 fit

//@ setup sow(columns=cells.width, rows=cells.height) if=!pattern
//@ setup pack(columns=cells.width) over=cells.height
//@ repeat warmup
//@   setup advance_one(columns=cells.width, rows=cells.height) over=bits.width,bits.height each=8,32 group=1,1 if=!pattern,cpu
//@   setup advance_one(columns=cells.width, rows=cells.height) over=bits.width,bits.height each=1,32 group=64,1 if=!pattern,gpu
//@ end
//@ setup unpack(columns=cells.width) over=cells.width,cells.height each=8

//@ run pack(columns=cells.width) over=cells.height
//@ repeat steps / 8
//@   run advance_eight(columns=cells.width, rows=cells.height) over=bits.width,bits.height each=8,32 group=1,1 if=cpu rate="cells",8*len(cells)
//@   run advance_eight(columns=cells.width, rows=cells.height) over=bits.width,bits.height each=1,32 group=64,1 if=gpu rate="cells",8*len(cells)
//@ end
//@ repeat steps - steps / 8 * 8
//@   run advance_one(columns=cells.width, rows=cells.height) over=bits.width,bits.height each=8,32 group=1,1 if=cpu rate="cells",len(cells)
//@   run advance_one(columns=cells.width, rows=cells.height) over=bits.width,bits.height each=1,32 group=64,1 if=gpu rate="cells",len(cells)
//@ end
//@ run paint(columns=cells.width, rows=cells.height) over=brush,brush paused
//@ run unpack(columns=cells.width) over=cells.width,cells.height each=8 paused
//@ run draw(columns=cells.width, rows=cells.height)

//@ check with side=331 rule=B36/S125 start=soup steps=11
//@ check with side=288 steps=17
//@ check with side=83 start=soup warmup=1 steps=9 resolution=37x21 sanitize
//@ check cells against="checks/life.cl"

#include "life-packed/strips.h"
#include "life.h"

// One work-item to a row. It runs in the first frame as well as in the setup, to pick up a `--load cells=`.
kernel void pack(global uint* bits, global const uchar* cells, uint frame, int columns) {
  if (frame > 0) return;
  const int y = get_global_id(0), words = (columns + 31) / 32;
  for (int x = 0; x < words; ++x) {
    uint word = 0;
    for (int i = 0; i < min(32, columns - 32 * x); ++i) word |= (uint)(cells[y * columns + 32 * x + i] != 0) << i;
    bits[y * words + x] = word;
  }
}

// Eight cells to a work-item.
kernel void unpack(global uchar* cells, global const uint* bits, int columns) {
  const int x = get_global_id(0), y = get_global_id(1);
  const uint eight = bits[y * ((columns + 31) >> 5) + (x >> 2)] >> 8 * (x & 3);
  if (columns % 8 == 0) {
    // The product lays four bits seven places apart, which puts one at the bottom of each byte.
    ((global uint2*)cells)[y * (columns >> 3) + x] = ((uint2)(eight, eight >> 4) & 15) * 0x204081 & 0x1010101;
  } else {
    for (int i = 0; i < min(8, columns - 8 * x); ++i) cells[y * columns + 8 * x + i] = eight >> i & 1;
  }
}

kernel void paint(global uint* bits, float2 mouse_before, float2 mouse, int mouse_down, int brush, int span,
                  int columns, int rows) {
  const Stroke stroke = stroke_of(mouse_before, mouse, mouse_down, brush, span, (int2)(columns, rows));
  for (int dab = 0; dab < stroke.dabs; ++dab) {
    const int2 cell = dabbed_cell(stroke, dab, (int2)(columns, rows));
    global uint* word = &bits[cell.y * ((columns + 31) / 32) + cell.x / 32];
    if (mouse_down & 1)
      atomic_or(word, 1u << cell.x % 32);
    else
      atomic_and(word, ~(1u << cell.x % 32));
  }
}
