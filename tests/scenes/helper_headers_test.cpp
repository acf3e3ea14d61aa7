// The headers for writing scenes, against laws and against GLM.
#include <glm/ext/matrix_transform.hpp>
#include <glm/glm.hpp>

#include "support/support.h"

namespace ks::test {
namespace helper_headers {

// Each row of `out` has the results at one random point.
constexpr const char* kScene = R"(//@ buffer float4 out[12, 2000]
//@ run measure over=2000
#include "color.h"
#include "noise.h"
#include "random.h"
#include "rotation.h"
#include "sdf.h"
#define SLOPE(f) ((float3)(f(p + h.xyy) - f(p - h.xyy), f(p + h.yxy) - f(p - h.yxy), f(p + h.yyx) - f(p - h.yyx)) / (2 * h.x))
float3 box_and_ring(float3 p) { return (float3)(sdf_box(p, (float3)(1, 2, 0.5f)), sdf_torus(p, 2, 0.5f), sdf_cylinder(p, 1, 2)); }
float flow_x(float3 p) { return curl_noise(p).x; }
float flow_y(float3 p) { return curl_noise(p).y; }
float flow_z(float3 p) { return curl_noise(p).z; }
kernel void measure(global float4* out) {
  const float4 u = random_uniform(1, get_global_id(0), 0);
  const float3 p = 8 * u.xyz - 4, axis = (float3)(0.6f, 0, 0.8f);
  const float2 h = (float2)(0.002f, 0);
  out += 12 * get_global_id(0);
  out[0] = (float4)(p, u.w);
  out[1] = noise_and_slope(p);
  out[2] = (float4)(SLOPE(gradient_noise), SLOPE(flow_x).x + SLOPE(flow_y).y + SLOPE(flow_z).z);
  out[3] = (float4)(fractal_noise(p, 4), cell_noise(p), length(curl_noise(p)), 0);
  out[4] = (float4)(box_and_ring(p), sdf_capsule(p, (float3)(0, -1, 0), (float3)(0, 1, 0), 1));
  out[5] = (float4)(rotate_about(p, axis, 6 * u.w), smooth_union(p.x, p.y, 1));
  const float4 both = quaternion_product(quaternion((float3)(0, 0, 1), 1), quaternion(axis, 6 * u.w));
  out[6].xyz = rotate_by(rotate_by(p, both), quaternion_inverse(quaternion((float3)(0, 0, 1), 1)));
  out[7] = (float4)(rotate_2d(p.xy, 1), rotate_about(p, (float3)(0, 0, 1), 1).xy);
  out[8].xyz = linear_to_srgb(oklab_to_linear(linear_to_oklab(srgb_to_linear(u.xyz))));
  out[9] = (float4)(linear_to_oklab((float3)(1, 0, 0)), srgb_to_linear((float3)0.5f).x);
  out[10].xyz = hsv_to_rgb(-1 / 12.0f, 0.5f, 0.8f);
})";

TEST(HelperHeaders, HoldToTheirDefinitions) {
  Player player;
  play(player, controlsFor(sceneFrom(kScene)));
  double mean = 0;
  double power = 0;
  double flow = 0;
  double divergence = 0;
  const auto rows = read<std::array<glm::vec4, 12>>(player, "out");
  const auto expectNear = [](glm::vec3 a, glm::vec3 b, float most) { EXPECT_LT(glm::distance(a, b), most); };
  for (const auto& row : rows) {
    const glm::vec3 p(row[0]);
    mean += row[1].w / 2000;
    power += row[1].w * row[1].w / 2000;
    expectNear(row[1], row[2], 0.005F);
    divergence += std::abs(row[2].w);
    flow += row[3].z;
    EXPECT_TRUE(std::abs(row[3].x) <= 1 && row[3].y >= 0 && row[3].y < 1.8F);

    const glm::vec3 extent(1, 2, 0.5);
    EXPECT_NEAR(std::max(row[4].x, 0.0F), glm::distance(p, glm::clamp(p, -extent, extent)), 1e-5);
    const glm::vec3 outward = glm::normalize(glm::vec3(p.x, 0, p.z));
    EXPECT_NEAR(row[4].y, glm::distance(p, 2.0F * outward) - 0.5, 1e-5);
    const glm::vec3 inCylinder =
        outward * std::min(std::hypot(p.x, p.z), 1.0F) + glm::vec3(0, std::clamp(p.y, -2.0F, 2.0F), 0);
    EXPECT_NEAR(std::max(row[4].z, 0.0F), glm::distance(p, inCylinder), 1e-5);
    EXPECT_NEAR(row[4].w, glm::distance(p, {0, std::clamp(p.y, -1.0F, 1.0F), 0}) - 1, 1e-5);
    EXPECT_NEAR(row[5].w, std::min(p.x, p.y), std::abs(p.x - p.y) > 1 ? 0 : 0.25);

    const glm::vec3 turned = glm::rotate(glm::mat4(1), 6 * row[0].w, {0.6, 0, 0.8}) * glm::vec4(p, 1);
    expectNear(row[5], turned, 1e-4F);
    expectNear(row[6], turned, 1e-4F);
    expectNear({row[7].x, row[7].y, 0}, {row[7].z, row[7].w, 0}, 1e-4F);
    expectNear(row[8], (p + 4.0F) / 8.0F, 1e-3F);
  }
  EXPECT_NEAR(mean, 0, 0.03);
  EXPECT_GT(power, 0.01);
  EXPECT_LT(divergence, 0.01 * flow);
  expectNear(rows[0][9], {0.628, 0.225, 0.126}, 1e-3F);  // red, as Oklab's author gives it
  EXPECT_NEAR(rows[0][9].w, 0.214, 1e-3);
  expectNear(rows[0][10], {0.8, 0.4, 0.6}, 1e-5F);
}

}  // namespace helper_headers
}  // namespace ks::test
