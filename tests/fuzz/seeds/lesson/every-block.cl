
// A title
//
// Prose with `code`,
// on two lines.
//
// - an item
//   that goes on
//
//   code();
//
//   more();
//
// Host code: sharing
//
// Hint: Look.
//
//   here();
// hint: Again.
//
// The end.

//@ run draw
kernel void draw() {}
