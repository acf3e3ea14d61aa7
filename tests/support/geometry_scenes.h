// A scene with each kind of geometry, drawn each way.
#pragma once

namespace ks::test {

inline constexpr const char* kEveryKindScene = R"(//@ param int side = 6 range=2..64
//@ param bool shows = true
//@ buffer float4 pos[side, side] pingpong
//@ buffer uint indices[side, side]
//@ buffer uint some[1]
//@ view orbit distance=3
//@ run place
//@ run choose
//@ run backdrop
//@ when shows
//@   show mesh pos color=#4080ff
//@   show mesh pos indices=indices count=some
//@   show lines pos width=2
//@   show lines pos indices=indices count=some glow
//@   show sprites pos size=0.2
//@   show instances cone at=pos toward=pos count=some size=0.4
//@ end
//@ show screen tonemap=filmic bloom=0.2
kernel void place(global float4* pos_next, global uint* indices, int side, uint frame) {
  const int x = get_global_id(0), y = get_global_id(1), i = y * side + x;
  pos_next[i] = (float4)(2.0f * x / side - 1, 0.1f * ((x * y + frame) % 3), 2.0f * y / side - 1, 0);
  indices[i] = i * 7 % (side * side + 2);
}
kernel void choose(global uint* some, uint frame) { *some = 12 + frame; }
kernel void backdrop(global float4* screen, int2 resolution) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] = 0.05f;
}
)";

}  // namespace ks::test
