add_library(ks_parsers STATIC parsers.cpp)
target_include_directories(ks_parsers PUBLIC ..)
target_link_libraries(ks_parsers PUBLIC ks_course)
ks_configure_target(ks_parsers)

# Every build compiles the driver, so that it cannot rot. Only clang can link it.
add_library(ks_fuzz_driver OBJECT driver/fuzzer.cpp)
target_link_libraries(ks_fuzz_driver PUBLIC ks_parsers)
ks_configure_target(ks_fuzz_driver)

if(KS_FUZZ)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE ks_fuzz_driver)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(ks_parsers PRIVATE -O0)
endif()
