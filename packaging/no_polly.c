// Debian's Oclgrind asks LLVM for its Polly plug-in, which it never uses and conda-forge's LLVM lacks.
struct PassPluginLibraryInfo {
  unsigned apiVersion;
  const char* name;
  const char* version;
  void (*registerPasses)(void* passBuilder);
};

static void registerNothing(void* passBuilder) {
  (void)passBuilder;
}

struct PassPluginLibraryInfo getPollyPluginInfo(void) __asm__("_Z18getPollyPluginInfov");
struct PassPluginLibraryInfo getPollyPluginInfo(void) {
  return (struct PassPluginLibraryInfo){1, "Polly", "none", registerNothing};
}
