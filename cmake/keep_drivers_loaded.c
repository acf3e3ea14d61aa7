// LeakSanitizer cannot tell whose a leak is once its library is unloaded, and the drivers unload parts of
// themselves. In a sanitized program nothing is.
int dlclose(void* library) {
  (void)library;
  return 0;
}
