# MinGW-w64 on Linux, with the thread model that has std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(KS_HOST x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${KS_HOST}-gcc-posix)
set(CMAKE_CXX_COMPILER ${KS_HOST}-g++-posix)
set(CMAKE_RC_COMPILER ${KS_HOST}-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
