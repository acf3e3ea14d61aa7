#include <kernelscope/matrix.h>

#include <iostream>

int main() {
  try {
    const ks::Matrix<float> a{{1, 2, 3}, {4, 5, 6}};
    for (const float number : (a * a.transpose() + 1).read()) std::cout << number << ' ';
    a.times(a).max();  // nobody waits for this, and the program must still end cleanly
    a.product(a);
  } catch (const ks::MatrixError& error) {
    std::cout << error.what() << '\n';
  }
}
