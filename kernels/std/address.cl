// Tells where a buffer lies, so that an address in Oclgrind's report can be given the buffer's name.

kernel void address_of(global const uchar* buffer, global ulong* address) {
  *address = (ulong)buffer;
}
