#include "cli/command_line.h"

#ifdef KS_VIEWER
#include "viewer/run_viewer.h"
#endif

int main(int argc, char** argv) {
#ifdef KS_VIEWER
  return ks::runCommandLine(argc, argv, {ks::runViewer, ks::whyNotSharing});
#else
  return ks::runCommandLine(argc, argv, {});
#endif
}
