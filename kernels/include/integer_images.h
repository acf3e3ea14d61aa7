// The engine puts this before filter_chain_bytes.h in a scene that has images of integers as well as of floats.
#pragma once
#define KS_HOLDS_INTEGERS(image) \
  (get_image_channel_data_type(image) != CLK_FLOAT && get_image_channel_data_type(image) != CLK_HALF_FLOAT)
