#include "cli/command_line.h"

#ifdef KS_VIEWER
#include "viewer/probe_sharing.h"
#include "viewer/run_viewer.h"
#endif

int main(int argc, char** argv) {
#ifdef KS_VIEWER
  return ks::runCommandLine(argc, argv, {ks::runViewer, ks::whyNotSharing, ks::probeSharing});
#else
  return ks::runCommandLine(argc, argv, {});
#endif
}
