// Conway's Life, or any rule like it, on a torus that you can draw on.
// One byte and one work-item to a cell. `life-packed` is the tuned twin.

//@ param file pattern opens=.rle,.cells "A pattern to place in the middle. It may bring its own rule"
//@ param text rule = B3/S23 "With how many neighbours a cell is born, and with how many it survives"
//@ param int side = 1024 range=1..32768 log label="Grid size" "Cells along each edge of the torus"
//@ param int steps = 1 range=0..100000 label="Generations" "Generations a frame"
//@ param choice start choices=kaleidoscope,soup,empty "The first cells, when there is no pattern"
//@ param float density = 0.35 range=0..1 "The share of those that are alive"
//@ param int warmup = 16 range=0..10000 label="Warm-up" advanced "Generations that they run before the first frame"
//@ param int brush = 3 range=1..64 "The brush's width in cells. The left button draws and the right erases"
//@ param int span = 120 range=4..65536 log advanced "Cells from top to bottom at a view height of 1"
//@ buffer uchar cells[] pingpong from=rle(pattern, rule, side)
//@ buffer uint fates[] from=rle
//@ buffer uint trail[width, height]
//@ view plane center=0,0 height=1
//@ show screen bloom=0.45 fit

//@ setup sow(columns=cells.width, rows=cells.height) if=!pattern
//@ repeat warmup
//@   setup advance(columns=cells.width, rows=cells.height) if=!pattern
//@ end

//@ repeat steps
//@   run advance(columns=cells.width, rows=cells.height) rate="cells",len(cells)
//@ end
//@ run paint(columns=cells.width, rows=cells.height) over=brush,brush paused
//@ run draw(columns=cells.width, rows=cells.height)

//@ check with side=131 rule=B36/S125 start=soup steps=3
//@ check with side=37 start=soup warmup=1 steps=2 resolution=37x21 sanitize
//@ check cells against="checks/life.cl"

#include "life.h"

kernel void advance(global uchar* cells_next, global const uchar* cells, global const uint* fates, int columns,
                    int rows) {
  const int x = get_global_id(0), y = get_global_id(1);
  const int left = x > 0 ? x - 1 : columns - 1, right = x + 1 < columns ? x + 1 : 0;
  global const uchar* above = cells + (y > 0 ? y - 1 : rows - 1) * columns;
  global const uchar* beside = cells + y * columns;
  global const uchar* below = cells + (y + 1 < rows ? y + 1 : 0) * columns;
  const int neighbours = !!above[left] + !!above[x] + !!above[right] + !!beside[left] + !!beside[right] +
                         !!below[left] + !!below[x] + !!below[right];
  const bool alive = beside[x];
  cells_next[y * columns + x] = *fates >> (alive ? 9 + neighbours : neighbours) & 1;
}

kernel void paint(global uchar* cells, float2 mouse_before, float2 mouse, int mouse_down, int brush, int span,
                  int columns, int rows) {
  const Stroke stroke = stroke_of(mouse_before, mouse, mouse_down, brush, span, (int2)(columns, rows));
  for (int dab = 0; dab < stroke.dabs; ++dab) {
    const int2 cell = dabbed_cell(stroke, dab, (int2)(columns, rows));
    cells[cell.y * columns + cell.x] = mouse_down & 1;
  }
}
