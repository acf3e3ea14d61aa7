// Embeds the engine: lets heat spread from one cell, reads the grid back, and saves the picture.
#include <kernelscope/engine.h>

#include <numeric>

constexpr const char* kHeat = R"(
//@ param float rate = 0.1 range=0..0.25
//@ buffer float heat[width, height] pingpong
//@ setup spark
//@ run spread
//@ run draw

kernel void spark(global float* heat, int2 resolution) {
  int x = get_global_id(0), y = get_global_id(1);
  heat[y * resolution.x + x] = x == resolution.x / 2 && y == resolution.y / 2 ? 250 : 0;
}

kernel void spread(global const float* heat, global float* heat_next, int2 resolution, float rate) {
  int x = get_global_id(0), y = get_global_id(1), w = resolution.x, h = resolution.y;
  float around = heat[y * w + (x + 1) % w] + heat[y * w + (x + w - 1) % w] +
                 heat[(y + 1) % h * w + x] + heat[(y + h - 1) % h * w + x];
  heat_next[y * w + x] = mix(heat[y * w + x], around / 4, 4 * rate);
}

kernel void draw(global const float* heat, global float4* screen, int2 resolution) {
  int i = get_global_id(1) * resolution.x + get_global_id(0);
  screen[i] = (float4)(heat[i] * (float3)(2, 1, 0.4f), 1);
}
)";

int main() try {
  ks::Controls controls{.size = {64, 64}, .device = ks::chooseDevice(ks::allDevices(), "").index};
  controls.open(ks::makeScene({"heat.cl", kHeat}));  // or ks::loadScene("particles"), or a file's path
  controls.set("rate", "0.2");

  ks::Player player;
  player.apply(controls);
  for (int frame = 0; frame < 100; ++frame) player.renderFrame();

  const ks::HostArray heat = player.readBuffer("heat");
  const auto cells = heat.as<float>();
  fmt::print("total heat {:.1f}, at the centre {:.2f}\n", std::reduce(cells.begin(), cells.end(), 0.0),
             cells[32 * 64 + 32]);
  ks::writePng("heat.png", player.readPicture());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", ks::describe(error));
  return 1;
}
