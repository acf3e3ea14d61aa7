// Plain versions of `blur` and `deconvolve`, with the whole square of the bell summed at each pixel.
// The picture is blurred and then restored by so many turns. `blur` has no `iterations`, so it gets none.

//@ param file picture
//@ param float sigma = 0
//@ param int iterations = 0
//@ buffer float4 photo[] from=premultiplied(picture)
//@ buffer float4 observed[photo.width, photo.height]
//@ buffer float4 ratio[photo.width, photo.height]
//@ buffer float4 result[photo.width, photo.height]

//@ run blur(w=photo.width, h=photo.height)
// `deconvolve` takes a user's picture as it is.
//@ run blur(w=photo.width, h=photo.height, sigma=0) if=picture,iterations
//@ repeat iterations
//@   run compare(w=photo.width, h=photo.height)
//@   run correct(w=photo.width, h=photo.height)
//@ end
//@ run keep_alpha(w=photo.width) if=iterations

#define HERE (get_global_id(1) * w + get_global_id(0))

float4 convolved(global const float4* picture, float sigma, int w, int h) {
  const int x = get_global_id(0), y = get_global_id(1), radius = round(4 * sigma);
  float4 sum = 0;
  float total = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const float weight = radius == 0 ? 1 : exp(-(dx * dx + dy * dy) / (2 * sigma * sigma));
      sum += weight * picture[clamp(y + dy, 0, h - 1) * w + clamp(x + dx, 0, w - 1)];
      total += weight;
    }
  }
  return sum / total;
}

kernel void blur(global float4* observed, global float4* result, global const float4* photo, float sigma, int w,
                 int h) {
  observed[HERE] = result[HERE] = convolved(photo, sigma, w, h);
}

kernel void compare(global float4* ratio, global const float4* observed, global const float4* result, float sigma,
                    int w, int h) {
  ratio[HERE] = observed[HERE] / fmax(convolved(result, sigma, w, h), 1e-12f);
}

kernel void correct(global float4* result, global const float4* ratio, float sigma, int w, int h) {
  result[HERE] *= convolved(ratio, sigma, w, h);
}

kernel void keep_alpha(global float4* result, global const float4* observed, int w) {
  result[HERE] = result[HERE].w > 0 ? result[HERE] / result[HERE].w * observed[HERE].w : 0;
}
