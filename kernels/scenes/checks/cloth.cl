// Measures `cloth` from its particles alone. `fault` is the worst of three things, each as a share: how far a link is
// stretched, how deep a particle lies in the ball, and whether one has been torn out.

//@ param int side = 2
//@ buffer float4 pos[side, side]
//@ buffer float fault[side, side]

kernel void measure(global float* fault, global const float4* pos, int side) {
  const int x = get_global_id(0), y = get_global_id(1), i = y * side + x;
  const float rest = 4.0f / (side - 1);
  float worst = fmax(1 - length(pos[i].xyz) / 0.85f, 1 - pos[i].w);
  if (x > 0) worst = fmax(worst, distance(pos[i].xyz, pos[i - 1].xyz) / rest - 1);
  if (y > 0) worst = fmax(worst, distance(pos[i].xyz, pos[i - side].xyz) / rest - 1);
  fault[i] = worst;
}
