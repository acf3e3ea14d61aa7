// Two galaxies collide, with every star pulling on every other.
// Gravity has Plummer softening. The step in time and the force sums are in nbody/.
// Read nbody-textbook.cl first.

//@ param choice start choices=galaxies,plummer,collapse "How the bodies begin, unless a file gives them"
//@ param file bodies opens=.csv,.tsv,.npy,* label="From a file" "NBabel text, CSV or .npy"
//@ param int count = 65536 cpu=6144 fit=1024 range=1..4194304 log label="Bodies" "How many bodies"
//@ param float timestep = 0.01 range=1e-30..1e30 log label="Time step" "The time that one step covers"
//@ param float softening = 0.04 range=0..1e30 "The distance within which gravity fades"
//@ param int steps = 1 range=1..100000 log label="Steps a frame" "Steps in each frame"
//@ param float brightness = 0.4 range=0.005..5 log group=Look "The light of all the stars together"
//@ param int sparks = 16 cpu=40 range=1..256 log advanced "Points that draw each body: one star, and a haze round it"
//@ param float haze = 0.02 cpu=0.05 range=0.001..0.5 log group=Look "How far the haze spreads"
//@ param bool portable = false advanced "Use the kernel that suits any GPU"
//@ param bool tiled = false advanced "Use the classic kernel, which computes each pair from both ends"
//@ param bool textbook = false advanced "Use the plain kernel"
//@ param int cores = 1 cpu=48 range=1..256 log advanced "On a CPU, how many shares the work is cut into, and so the most cores that it uses"

//@ buffer float4 file_pos[] from=bodies(bodies, count)
//@ buffer float4 file_vel[] from=bodies
// The system's typical length, mass and acceleration. In those units G is 1, and no power of a distance is too
// large for a float, so the force sums work in them. `pos` and `vel` stay in the file's.
//@ buffer float scales[3] from=bodies
//@ buffer float4 pos[count]
//@ buffer float4 vel[count]
// What rounding has so far kept out of `pos` and `vel`.
//@ buffer float4 pos_carry[count]
//@ buffer float4 vel_carry[count]
//@ buffer uchar4 tint[count]
// The bodies half a step on, padded with massless ones to a whole number of any kernel's tiles.
//@ buffer float4 midway[(count + 511) / 512 * 512]
// xyz is a body's acceleration; w times its mass is its share of the potential energy.
//@ buffer float4 field[count]
//@ buffer float8 packets[len(midway) / 8 * 4] scratch
//@ buffer float8 partial_fields[len(packets), cores] scratch
//@ buffer long fixed_field[len(midway), 8] scratch
//@ buffer float body_energy[count]
//@ buffer float energy_per_mass[1]
//@ buffer float energy[1]
//@ buffer float4 baseline[1]
//@ buffer float energy_drift[1]
//@ buffer float4 spark_pos[count * sparks]
//@ buffer uchar4 spark_tint[count * sparks]

//@ view orbit distance=4.6 pitch=32 yaw=0
//@ setup place_bodies(from_file=len(file_pos))
//@ setup tint_sparks
//@ setup place_sparks(haze=0.03) over=count
//@ repeat steps
//@   run drift
//@   run pull_textbook if=textbook cost=count rate="interactions",count*count
//@   run pull_tiled if=tiled,!textbook cost=count rate="interactions",count*count
//@   when !textbook,!tiled
//@     when cpu,!portable
//@       run pack over=len(midway) each=8
//@       run pull_in_packets(stride=len(packets)) over=cores group=1 rate="interactions",count*count
//@       run collect_partial(stride=len(packets)) over=count each=8
//@     end
//@     when nvidia,!portable
//@       run pull_in_warps(tiles=len(midway)/512) over=len(midway)/16,len(midway)/1024+1 group=32,1 cost=16384 rate="interactions",count*count
//@       run collect_fixed(stride=len(midway)) over=count
//@     end
//@     when portable
//@       run pull_in_groups(tiles=len(midway)/512) over=len(midway)/8,len(midway)/1024+1 cost=8192 rate="interactions",count*count
//@       run collect_fixed(stride=len(midway)) over=count
//@     end
//@     when gpu,!nvidia,!portable
//@       run pull_in_groups(tiles=len(midway)/512) over=len(midway)/8,len(midway)/1024+1 cost=8192 rate="interactions",count*count
//@       run collect_fixed(stride=len(midway)) over=count
//@     end
//@   end
//@   run kick_and_drift
//@ end
//@ run std.sum(values=body_energy, result=energy_per_mass)
//@ run compare_energy
//@ run place_sparks over=count paused
//@ show points spark_pos color=spark_tint brightness=brightness
//@ show screen tonemap=filmic bloom=0.7 fit
//@ show plot energy_drift "Energy drift"

//@ explain count=256 sparks=4
//@ check with count=1 sparks=1
//@ check with count=1100 sparks=3 steps=2
//@ check with count=131 sparks=3 start=plummer tiled=true
//@ check with count=600 sparks=1 portable=true
//@ check with count=131 sparks=3 start=collapse textbook=true
//@ check with count=67 sparks=2 resolution=37x21 sanitize
//@ check vel against="checks/nbody.cl" tolerance=1e-5
//@ check pos against="checks/nbody.cl" tolerance=1e-5
//@ check energy against="checks/nbody.cl" tolerance=1e-5
//@ check screen tolerance=0.01 outliers=0.01

#include "nbody/leapfrog.h"
#include "nbody/pull.h"
#include "nbody/pull_gpu.h"
#include "nbody/sparks.h"
#include "nbody/starts.h"
#ifdef KS_CPU
#include "nbody/pull_cpu.h"
#endif
#ifdef KS_NVIDIA
#include "nbody/pull_nvidia.h"
#endif

kernel void place_bodies(global float4* pos, global float4* vel, global uchar4* tint, global const float4* file_pos,
                         global const float4* file_vel, uint from_file, int start, uint count, uint seed) {
  const uint i = get_global_id(0);
  Body body;
  if (from_file)
    body = (Body){file_pos[i], file_vel[i].xyz, star_color(random_uniform(seed, i, 0).x)};
  else
    body = starting_body(start, i, count, seed);
  pos[i] = body.pos;
  vel[i] = (float4)(body.vel, 0);
  tint[i] = convert_uchar4_sat((float4)(255 * body.color, 255));
}

kernel void place_sparks(global float4* spark_pos, global const float4* pos, global const float* scales, uint count,
                         uint sparks, float haze) {
  surround_with_sparks(spark_pos, get_global_id(0), scaled_body(pos[get_global_id(0)], scales), count, sparks, haze);
}
