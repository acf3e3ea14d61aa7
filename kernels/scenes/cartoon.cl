// Turns a photograph into a cartoon, as a filter chain.
// The file declares no passes. Each kernel takes an image to read and an image to write, so they run in order,
// each on the last one's output. Add a kernel of your own at the end.

//@ check with resolution=131x67
//@ check with resolution=37x11 sanitize
//@ check result against="checks/cartoon.cl"

const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float brightness(float4 color) {
  return dot(color.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
}

// Each neighbour counts by its alpha, since a clear pixel may hide any colour.
kernel void soften(read_only image2d_t from, write_only image2d_t to) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const float4 color = read_imagef(from, nearest, pixel + (int2)(dx, dy));
      sum += color.w * (float4)(color.xyz, 1);
    }
  }
  write_imagef(to, pixel, (float4)(sum.xyz / fmax(sum.w, 1e-9f), sum.w / 9));
}

// Darkens each pixel that differs much from its neighbours.
kernel void outline(read_only image2d_t from, write_only image2d_t to) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float4 across =
      read_imagef(from, nearest, pixel + (int2)(1, 0)) - read_imagef(from, nearest, pixel - (int2)(1, 0));
  const float4 down =
      read_imagef(from, nearest, pixel + (int2)(0, 1)) - read_imagef(from, nearest, pixel - (int2)(0, 1));
  const float ink = smoothstep(0.1f, 0.22f, length(across.xyz) + length(down.xyz));
  const float4 color = read_imagef(from, nearest, pixel);
  write_imagef(to, pixel, (float4)(color.xyz * (1 - 0.9f * ink), color.w));
}

// Keeps the hue, and leaves a few levels of brightness.
kernel void posterize(read_only image2d_t from, write_only image2d_t to) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float4 color = read_imagef(from, nearest, pixel);
  const float grey = brightness(color);
  const float level = (floor(6 * grey) + smoothstep(0.2f, 0.4f, 6 * grey - floor(6 * grey))) / 6;
  write_imagef(to, pixel, (float4)(level + 1.4f * (color.xyz - grey), color.w));
}
