// `cartoon` in one kernel and with no images, so that it also tests a driver's samplers.

//@ param file picture
//@ buffer float4 before[] from=photo(picture)
//@ buffer float4 result[before.width, before.height]
//@ run cartoon(w=before.width, h=before.height)

float4 softened(global const float4* photo, int x, int y, int w, int h) {
  x = clamp(x, 0, w - 1), y = clamp(y, 0, h - 1);
  float4 sum = 0;
  for (int i = 0; i < 9; ++i) {
    const float4 color = photo[clamp(y + i / 3 - 1, 0, h - 1) * w + clamp(x + i % 3 - 1, 0, w - 1)];
    sum += (float4)(color.xyz * color.w, color.w);
  }
  return sum.w > 0 ? (float4)(sum.xyz / sum.w, sum.w / 9) : 0;
}

kernel void cartoon(global float4* result, global const float4* before, int w, int h) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float edge = distance(softened(before, x - 1, y, w, h).xyz, softened(before, x + 1, y, w, h).xyz) +
                     distance(softened(before, x, y - 1, w, h).xyz, softened(before, x, y + 1, w, h).xyz);
  const float4 soft = softened(before, x, y, w, h);
  const float3 inked = soft.xyz * mix(1, 0.1f, smoothstep(0.1f, 0.22f, edge));
  const float grey = 0.2126f * inked.x + 0.7152f * inked.y + 0.0722f * inked.z;
  float level = 0;
  for (int stair = 0; stair < 6; ++stair) level += smoothstep(stair + 0.2f, stair + 0.4f, 6 * grey) / 6;
  result[y * w + x] = (float4)(level + 1.4f * (inked - grey), soft.w);
}
