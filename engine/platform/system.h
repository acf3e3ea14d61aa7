// This process and the machine that it runs on. All text is UTF-8.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "platform/file.h"

namespace ks {

// Empty if it is not set.
std::string environmentVariable(const char* name);
void setEnvironmentVariable(const std::string& name, const std::string& value);
std::map<std::string, std::string> wholeEnvironment();

int thisProcess();
bool isAlive(int process);
bool isMainThread();
// A path that starts this very program, even after a rebuild or an upgrade while we run.
fs::path thisExecutable();

// Whether there may be a desktop to open a window on.
bool hasDesktop();
// "Linux 6.1.0 x86_64"
std::string describeSystem();
// In bytes, or 0 if it is not known.
std::uint64_t totalMemory();

fs::path homeFolder();
// Our folders, under the XDG base directories or in AppData. They may not exist yet.
enum class UserFolder { Cache, Config, Data, State };
fs::path userFolder(UserFolder folder);
// One among the temporary files that nobody else can write to, the same each time if it can be. Empty if
// there is none to be had.
fs::path privateTemporaryFolder(const std::string& name);

// Call it before any function of OpenCL. False if the system has no such library.
bool loadOpenCl();
// Loads a library so that drivers find its symbols, and never unloads it. One that is absent is passed over.
void loadLibraryGlobally(const char* file);
// Null unless the library is loaded already. With no `file`, it looks among the global symbols.
void* findLoadedSymbol(const char* file, const char* name);

}  // namespace ks
