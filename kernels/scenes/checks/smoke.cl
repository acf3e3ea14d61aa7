// Judges the wind of `smoke`: the most air that any cell gains or loses, as a share of the most that crosses any face.

//@ param int side = 8
//@ buffer float2 velocity[side, side * 5 / 8]
//@ buffer float divergence[1]
//@ run measure(rows=velocity.height)

kernel void measure(global float* divergence, global const float2* velocity, int side, int rows) {
  volatile float worst = 0, fastest = 0;  // Debian 13's PoCL aborts if it may vectorise this loop
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < side; ++x) {
      const float2 in = velocity[y * side + x];
      const float2 out = (float2)(velocity[y * side + (x + 1) % side].x, velocity[(y + 1) % rows * side + x].y);
      const float loss = (out.x - in.x) + (out.y - in.y);
      worst = isfinite(loss) ? fmax(worst, fabs(loss)) : INFINITY;
      fastest = fmax(fastest, fmax(fabs(in.x), fabs(in.y)));
    }
  }
  divergence[0] = fastest > 0 ? worst / fastest : 1;  // still air proves nothing
}
