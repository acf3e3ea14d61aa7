// Silk: a loop of points drifts on a breeze, and each frame is drawn over those before.
// Include host_program.h and host_gl.h first.
#pragma once

#include <math.h>

// A point is x, y, its place along the loop from 0 to 1, and its age in frames.
static const char* silk_source =
    "kernel void drift(global float4* points, float time) {\n"
    "  const int i = get_global_id(0);\n"
    "  const float x = points[i].x, y = points[i].y;\n"
    "  const float dx = 0.012f * x + 0.006f * sin(3 * y + 2 * time) + 0.003f * sin(7 * y + 2 * x - 3 * time);\n"
    "  const float dy = 0.004f * y + 0.006f * sin(2.5f * x - 3 * time) + 0.003f * cos(6 * x - 2 * y + time);\n"
    "  points[i] += (float4)(dx, dy, 0, 1);\n"
    "}\n";

static inline void attach_shader(GLuint program, GLenum kind, const char* source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

// Gives OpenGL a black picture to draw on, where light adds up.
static inline void make_canvas(int width, int height) {
  GLuint storage, framebuffer;
  glGenRenderbuffers(1, &storage);
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA16F, width, height);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glPointSize(2);

  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER,
                "#version 330\n"
                "layout(location = 0) in vec4 point;\n"
                "out vec3 light;\n"
                "void main() {\n"
                "  gl_Position = vec4(point.x / 1.78, point.y, 0, 1);\n"
                "  vec3 hue = 0.5 + 0.5 * cos(6.2832 * point.z + 0.025 * point.w + vec3(0, 1.1, 2.4));\n"
                "  light = (0.04 + hue * hue) * (0.003 + 0.0005 * point.w);\n"
                "}\n");
  attach_shader(program, GL_FRAGMENT_SHADER,
                "#version 330\n"
                "in vec3 light;\n"
                "out vec4 color;\n"
                "void main() { color = vec4(light * max(1 - 2 * length(gl_PointCoord - 0.5), 0) * 4, 0); }\n");
  glLinkProgram(program);
  glUseProgram(program);
}

// Makes and fills the buffer that glDrawArrays will draw, and returns OpenGL's name for it.
static inline GLuint make_points(int count) {
  cl_float4* points = allocate(count, sizeof *points);
  for (int i = 0; i < count; ++i) {
    const float along = (float)i / count, angle = 6.2832f * along;
    points[i] = (cl_float4){{0.42f * cosf(angle), 0.36f * sinf(2 * angle), along, 0}};
  }
  GLuint layout, buffer;
  glGenVertexArrays(1, &layout);
  glBindVertexArray(layout);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, count * sizeof *points, points, GL_DYNAMIC_DRAW);
  glVertexAttribPointer(0, 4, GL_FLOAT, 0, 0, NULL);
  glEnableVertexAttribArray(0);
  free(points);
  return buffer;
}

static inline void save_canvas(int width, int height) {
  cl_float4* light = allocate(width * height, sizeof *light);
  cl_uchar4* pixels = allocate(width * height, sizeof *pixels);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, light);
  for (int i = 0; i < width * height; ++i) {
    const cl_float4 sum = light[(height - 1 - i / width) * width + i % width];  // OpenGL's rows go upwards
    for (int c = 0; c < 3; ++c) pixels[i].s[c] = 255 * powf(1 - expf(-sum.s[c] - 0.001f * (1 + c * c)), 0.6f);
  }
  save_picture(pixels, width, height);
  free(pixels);
  free(light);
}
