// Spiral galaxies of millions of stars collide, and throw out tidal tails.
// `nbody` sums every pair. Here a distant group of bodies pulls as one, so a body needs about a thousand terms however
// many there are. The groups are the cells of a tree, which each step builds afresh. In galaxy/, read keys.h, tree.h
// and then walk.h.

//@ param choice start choices=galaxies,plummer,collapse,spiral "How the bodies begin, unless a file gives them"
//@ param file bodies label="From a file" "NBabel text, CSV or .npy"
//@ param int count = 4194304 cpu=32768 fit=16384 range=1..67108864 log label="Bodies" "How many bodies"
//@ param float timestep = 0.005 cpu=0.01 range=1e-30..1e30 log label="Time step" "The time that one step covers"
//@ param float softening = 0.02 range=0..1e30 "The distance within which gravity fades"
//@ param int steps = 1 range=1..100000 log label="Steps a frame" "Steps in each frame"
//@ param float opening_angle = 0.8 range=0.3..1 "How large a group may look and still pull as one, in radians. Smaller is slower and more exact"
//@ param float brightness = 0.2 range=0.001..10 log group=Look "The light of all the stars together"
//@ param float dust = 2 range=0..8 group=Look "How much light the gas stops"
//@ param float dark_matter = 0 range=0..1 group=Look "Makes the haloes glow"
//@ param float sky = 0.5 range=0..2 group=Look "The light of the stars in the background"
//@ param bool textbook = false advanced "On a GPU, let each body walk the tree alone"

// These are as in nbody.cl.
//@ buffer float4 file_pos[] from=bodies(bodies, count)
//@ buffer float4 file_vel[] from=bodies
//@ buffer float scales[3] from=bodies
//@ buffer float4 pos[count]
//@ buffer float4 vel[count]
//@ buffer float4 pos_carry[count]
//@ buffer float4 vel_carry[count]
//@ buffer float4 midway[count] scratch
//@ buffer float4 field[count] scratch
//@ buffer float body_energy[count] scratch
//@ buffer float energy_per_mass[1]
//@ buffer float energy[1]
//@ buffer float4 baseline[1]
//@ buffer float energy_drift[1]

//@ buffer float4 middle[1] scratch
// sorted[i] is midway[order[i]].
//@ buffer ulong keys[count] scratch
//@ buffer uint order[count] scratch
//@ buffer float4 sorted[count] scratch
//@ buffer uint2 leaves[(count + 15) / 16] scratch
//@ buffer Clump clumps[len(leaves) * 8 / 7] scratch
//@ buffer Cell cells[2 * len(leaves) - 1] scratch
//@ buffer float4 rough_field[(count + 31) / 32] scratch

//@ buffer uchar parts[count]
//@ buffer float2 spacing[count]
//@ buffer uint4 glow_sums[(width + 4) * (height + 4) * 4 / 3 + 32] scratch
//@ buffer float4 glows[(width + 8) * (height + 8) / 3 + 32] scratch

//@ view orbit distance=5 pitch=44 yaw=0
//@ setup place_galaxies
//@ setup place_others(from_file=len(file_pos))
//@ repeat steps
//@   run drift
//@   run find_middle
//@   run make_keys
//@   run std.sort(keys=keys, values=order)
//@   run gather
//@   run make_leaves(leaf_count=len(leaves)) over=len(leaves)
//@   repeat (log2(len(leaves) + 1) - 1) / 3
//@     run merge_level(leaf_count=len(leaves)) over=len(leaves)>>(3*iteration+3)
//@   end
//@   run make_cells(leaf_count=len(leaves))
//@   when cpu
//@     run walk(root=len(cells)-1, rough=1) over=len(rough_field) each=16 group=1
//@     run walk(root=len(cells)-1, rough=0) over=count each=16 group=1 rate="bodies",count
//@   end
//@   when gpu,textbook
//@     run walk(root=len(cells)-1, rough=1) over=len(rough_field)
//@     run walk(root=len(cells)-1, rough=0) over=count cost=80000 rate="bodies",count
//@   end
//@   when gpu,!textbook
//@     run walk_in_teams(root=len(cells)-1, rough=1) over=len(rough_field) each=2
//@     run walk_in_teams(root=len(cells)-1, rough=0) over=count each=2 cost=20000 rate="bodies",count
//@   end
//@   run kick_and_drift
//@ end
//@ run std.sum(values=body_energy, result=energy_per_mass)
//@ run compare_energy
//@ run measure_spacing
//@ run add_bodies over=count
//@ run add_sky(from_file=len(file_pos)) over=12000
//@ repeat 6
//@   run enlarge_level(level=6-iteration) over=(width>>(6-iteration))+2,(height>>(6-iteration))+2
//@ end
//@ run paint over=width,height
//@ show screen tonemap=filmic bloom=0.3 fit
//@ show plot energy_drift "Energy drift"

//@ explain count=256
//@ check with count=1
//@ check with count=2500 steps=2
//@ check with count=700 start=plummer softening=0.001 timestep=0.001 textbook=true
//@ check with count=150 start=spiral dark_matter=0.5 resolution=37x21 sanitize
//@ check rough_share by="checks/galaxy.cl" range=0..0.5
//@ check wrong_share by="checks/galaxy.cl" range=0..0.01
//@ check vel against="checks/nbody.cl" tolerance=3e-4
//@ check pos against="checks/nbody.cl" tolerance=2e-5
//@ check energy against="checks/nbody.cl" tolerance=1e-3
//@ check screen tolerance=0.05 outliers=0.05

#include "galaxy/walk.h"
#ifndef KS_CPU
#include "galaxy/walk_gpu.h"
#endif
#include "galaxy/keys.h"
#include "galaxy/light.h"
#include "galaxy/starts.h"
#include "nbody/leapfrog.h"
