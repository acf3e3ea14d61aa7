# In CMAKE_CXX_FLAGS, so that the projects which the tests build against the installed package get them too.
if(KS_SANITIZE OR KS_FUZZ)
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
endif()
if(KS_SANITIZE)
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fsanitize-address-outline-instrumentation>)  # builds sooner
  add_library(ks_keep_drivers_loaded OBJECT ${CMAKE_CURRENT_LIST_DIR}/keep_drivers_loaded.c)
endif()
if(KS_FUZZ)
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=fuzzer-no-link")
endif()
