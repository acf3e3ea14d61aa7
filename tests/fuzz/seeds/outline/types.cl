typedef float real, pair[2];
struct node {
  int key;
  struct {
    real x, y;
  };
  union {
    int i;
    float f;
  } either;
  pair ends[3];
};
typedef struct node Node;
kernel void visit(global Node* nodes, local unsigned int part[], Node first, int2 size, sampler_t how) {
  nodes[get_global_id(1)] = first;
}
