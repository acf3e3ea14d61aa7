// Holds the tree's forces against Newton's law, summed over all pairs. It finds the share of the bodies whose force is
// off by more than 0.2%, and the share that are off by more than 2%.

//@ param int count = 1
//@ param float softening = 0.02
//@ buffer float scales[3]
//@ buffer float4 midway[count]
//@ buffer float4 field[count]
//@ buffer float errors[count]
//@ buffer float rough_share[1]
//@ buffer float wrong_share[1]
//@ run compare
//@ run tally

kernel void compare(global float* errors, global const float4* midway, global const float4* field, int count,
                    float softening, global const float* scales) {
  const int i = get_global_id(0);
  const float scaled = softening / scales[0];
  float3 exact = 0;
  for (int j = 0; j < count; ++j) {
    const float3 towards = midway[j].xyz - midway[i].xyz;
    const float r = sqrt(dot(towards, towards) + scaled * scaled);
    if (j != i) exact += midway[j].w / (r * r) * towards / r;
  }
  const float off = distance(field[i].xyz, exact);
  errors[i] = off == 0 ? 0 : off / length(exact);
}

kernel void tally(global float* rough_share, global float* wrong_share, global const float* errors, int count) {
  int rough = 0, wrong = 0;
  for (int i = 0; i < count; ++i) rough += !(errors[i] < 0.002f), wrong += !(errors[i] < 0.02f);
  *rough_share = (float)rough / count;
  *wrong_share = (float)wrong / count;
}
