// The Mandelbrot set, its Julia sets and the Burning Ship, to any depth.
// Counting and painting are separate passes, so new colours need no new counts.
// Read mandelbrot-textbook.cl first, and then the files included below, in order.

//@ param int iterations = 1000 range=1..100000000 log "How long to follow a point before calling it inside; until you set it, it follows the depth"
//@ param float bailout = 256 range=2..1e6 log advanced "The radius past which a point has escaped"
//@ param choice formula choices=mandelbrot,burning_ship define "The Burning Ship drops the signs of z before squaring it"
//@ param bool julia = false "Draw the Julia set of one point instead"
//@ param float2 julia_point = -0.7269,0.1889 range=-2..2 "The constant of the Julia set"
//@ param choice palette choices=dusk,ember,glacier,orchid,ink group=Look "The colours"
//@ param gradient colors label="Own colours" group=Look "A gradient to use instead"
//@ param file palette_file opens=.map,.gpl group=Look "A Fractint or GIMP palette to use instead"
//@ param float cycles = 1 range=0.05..20 log group=Look "How quickly the colours repeat"
//@ param float shift = 0 range=0..1 group=Look "Turns the palette"
//@ param float outline = 0.6 range=0..4 group=Look "The width of the dark line along the boundary, in pixels"
//@ param float relief = 0.6 range=0..1 group=Look "Lights the counts as a landscape"
//@ param float light_angle = 130 range=0..360 group=Look "Where the light comes from, in degrees anticlockwise from the right"
//@ param bool perturbation = false advanced "Turns itself on where floats are too coarse; set it to see what it is for"
//@ param bool float_pairs = false define label="No doubles" advanced "Do without doubles even where they are quick, as other devices must"
//@ param bool lockstep = true define advanced "On a CPU, follow many deep pixels at once; turn it off for the plain twin"
//@ swatch palette dusk #070b26,#1f4e9e,#a8e0f0,#fff3d1,#f59b23,#6b1438
//@ swatch palette ember #0a0204,#5c0a14,#d93a0f,#ffb238,#fff6d6,#7a3410
//@ swatch palette glacier #020a14,#083d5c,#1899a8,#bff5ec,#ffffff,#3a5a9c
//@ swatch palette orchid #0d0420,#4a1486,#d92b8c,#ffc2a1,#7debd9,#174a8c
//@ swatch palette ink #0b0b0d,#4a4a4f,#d9d4c7,#faf7ee,#a8a294,#2e2d30

//@ buffer uint escape[width, height]
//@ buffer uint counts[(width + 16) / 16 * 16, height + 2, 2]
//@ buffer float fractions[(width + 16) / 16 * 16, height + 2, 2]
//@ buffer uint revision[1] scratch
//@ buffer uint painted[1] scratch
//@ buffer uchar4 swatches[] from=palette(palette_file,colors)
//@ buffer ulong4 placing[1] from=reference_orbit(iterations, formula, julia, julia_point, perturbation)
//@ buffer ulong2 orbit[] from=reference_orbit
//@ buffer int2 orbit_powers[] from=reference_orbit
//@ buffer ulong4 leaps[] from=reference_orbit
//@ buffer int4 leap_powers[] from=reference_orbit
// Only a picture of more than one lap needs these.
//@ buffer ulong4 pauses[(1 - perturbation) * min(1, (iterations - 1) / 65536) * counts.width * counts.height] scratch
// A GPU, with one lane, has a worker for each pixel. A CPU, with eight, has four for each core, and a tile for each.
//@ buffer ulong4 workers[perturbation * (1 / device.lanes * (width / 16 + 1) * (height / 16 + 1) * 256 + device.lanes / 8 * 4 * device.cores)] scratch
//@ buffer ulong tiles[perturbation * device.lanes / 8 * len(workers) * 136 * 128] scratch
//@ buffer uint tiles_taken[1] scratch
//@ buffer uint unfinished[1]
//@ buffer int allowance[1]
//@ view plane center=-0.65,0 height=2.5 deep
//@ show screen fit
//@ samples 64

//@ run revise over=1 cached
//@ when !perturbation
//@   run count_directly(resumes=0) if=cpu over=width+1,height+1 each=16,2 group=4,1 cost=min(iterations,65536)
//@   run count_directly(resumes=0) if=gpu over=width+1,height+1 group=8,8 cost=min(iterations,65536)
//@   repeat (iterations-1)/65536 while=unfinished live
//@     run count_directly(resumes=1) if=cpu over=width+1,height+1 each=16,2 group=4,1 cost=65536
//@     run count_directly(resumes=1) if=gpu over=width+1,height+1 group=8,8 cost=65536
//@   end
//@ end
//@ when perturbation
//@   run send_workers_back(crew=len(workers)) over=width+1,height+1
//@   repeat 2000000000 while=unfinished live
//@     run count_by_perturbation(crew=len(workers),leap_count=len(leap_powers)) over=len(workers)
//@     run share_out_budget over=1
//@   end
//@ end
//@ run paint(swatch_count=len(swatches)) over=width,height rate="pixels",width*height

//@ explain iterations=100
//@ check with iterations=80 bailout=2 view.rotate=30
//@ check with iterations=60 julia=true view.center=0,0
//@ check with iterations=80 perturbation=true
//@ check with iterations=150 view.center=0,1 view.height=1e-19
//@ check with iterations=20 formula=burning_ship
//@ check with iterations=40 resolution=19x11 sanitize
//@ check with iterations=70 view.center=0,1 view.height=1e-12 resolution=9x5 sanitize
//@ check with iterations=120 view.center=0,1 view.height=0.004
//@ check escape against="checks/mandelbrot.cl" outliers=0.002
//@ check screen outliers=0.01
//@ check tiles,tiles_taken varies

#include "mandelbrot/field.h"
#include "mandelbrot/direct.h"
#include "mandelbrot/paint.h"
#include "mandelbrot/real.h"
#include "mandelbrot/wide.h"
#include "mandelbrot/perturbation.h"
#include "mandelbrot/jobs.h"
#include "mandelbrot/workers.h"

// The pass is `cached`, so it runs only when one of its arguments changes: they are all that the counts depend on.
kernel void revise(global uint* revision, int2 resolution, int2 origin, int2 canvas, float2 view_center,
                   float2 view_center_low, float4 view_axes, float pixel_size, uint iterations, float bailout,
                   int julia, float2 julia_point, int perturbation, global const ulong4* placing) {
  ++*revision;
}
