// The sea as the sum of its waves, one by one and with no FFT. It starts from `ocean`'s amplitudes.

//@ param int side = 64
//@ param float span = 220
//@ param float chop = 1
//@ buffer float4 amplitudes[side, side]
//@ buffer float4 surface[side, side]

// In deep water a wave's frequency is the root of g k, and its drops go round in circles.
kernel void sum_waves(global float4* surface, global const float4* amplitudes, int side, float span, float chop,
                      float time) {
  const int2 cell = (int2)(get_global_id(0), get_global_id(1));
  float3 drop = (float3)(cell.x - side / 2, 0, cell.y - side / 2) * span / side;
  for (int m = -side / 2; m < side / 2; ++m) {
    for (int n = -side / 2; n < side / 2; ++n) {
      const float2 amplitude = 2 * amplitudes[(m + side) % side * side + (n + side) % side].xy;
      if (amplitude.x == 0 && amplitude.y == 0) continue;
      const float2 k = 2 * M_PI_F / span * (float2)(n, m);
      const float phase = 2 * M_PI_F * ((n * cell.x + m * cell.y) % side) / side - sqrt(9.81f * length(k)) * time;
      const float c = cos(phase), s = sin(phase);
      drop.y += amplitude.x * c - amplitude.y * s;
      drop.xz -= chop * (amplitude.x * s + amplitude.y * c) * k / length(k);
    }
  }
  surface[cell.y * side + cell.x] = (float4)(drop, 1);
}
