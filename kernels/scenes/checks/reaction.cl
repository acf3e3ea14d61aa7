// The Gray-Scott equations as they are written, for `reaction` without `variety`. It starts from the scene's chemicals.

//@ param float feed = 0
//@ param float kill = 0
//@ param int side = 1
//@ param int steps = 1
//@ buffer float2 chemicals[side, side] pingpong
//@ repeat steps
//@   run react
//@ end

constant float stencil[3][3] = {{0.05f, 0.2f, 0.05f}, {0.2f, -1, 0.2f}, {0.05f, 0.2f, 0.05f}};

kernel void react(global float2* chemicals_next, global const float2* chemicals, float feed, float kill, int side) {
  const int x = get_global_id(0), y = get_global_id(1);
  float2 laplacian = 0;
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 3; ++i)
      laplacian += stencil[j][i] * chemicals[(y + j - 1 + side) % side * side + (x + i - 1 + side) % side];
  }
  const float u = chemicals[y * side + x].x, v = chemicals[y * side + x].y;
  const float du = laplacian.x - u * v * v + feed * (1 - u);
  const float dv = laplacian.y / 2 + u * v * v - (feed + kill) * v;
  chemicals_next[y * side + x] = (float2)(u + du, v + dv);
}
