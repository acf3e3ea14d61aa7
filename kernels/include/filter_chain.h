// The engine puts this before a filter chain: a file with no declarations whose kernels each take two images.
#define BEFORE_AFTER_IMAGES
#include "before_after.h"
