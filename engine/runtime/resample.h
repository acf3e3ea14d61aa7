// Stretches a field of numbers over a grid of another size.
#pragma once

#include <kernelscope/host_array.h>

namespace ks {

// Only floats in two dimensions: integers may be indices or bits, and no mean of those makes sense.
bool canResample(const ElementType& type, const Shape& shape);

// Bilinear, between the centres of the elements.
HostArray resampleField(const HostArray& field, const Shape& shape);

}  // namespace ks
