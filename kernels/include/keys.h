// The keyboard, through the built-in `uint4 keys_down`. A letter's key is its capital, such as 'W'; digits and
// ' ' are themselves.
#pragma once

#define KEY_LEFT 1
#define KEY_RIGHT 2
#define KEY_UP 3
#define KEY_DOWN 4
#define KEY_SHIFT 5
#define KEY_ENTER 6

// Whether that key is held.
bool key_down(uint4 keys_down, int key) {
  const uint word = key < 32 ? keys_down.x : key < 64 ? keys_down.y : key < 96 ? keys_down.z : keys_down.w;
  return word >> key % 32 & 1;
}
