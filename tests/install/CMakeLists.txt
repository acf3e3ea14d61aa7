# Each test runs one function of installed.sh.
function(ks_add_install_test name function)
  add_test(NAME Install.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${function} ${PROJECT_BINARY_DIR})
  set_tests_properties(Install.${name} PROPERTIES LABELS numerics/install SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT
                       "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS};XDG_CACHE_HOME=${KS_TEST_CACHE}")
endfunction()

ks_add_install_test(AnotherProjectLinksTheMatrixLibrary links_matrix)
ks_add_install_test(TheExampleEmbedsTheEngine embeds_engine)
ks_add_install_test(TheDebIsWholeAndRunsAwayFromTheCheckout runs_deb)
if(NOT KS_VIEWER)
  ks_add_install_test(WithoutTheViewerNothingNeedsOpenGl needs_no_gl)
  set_tests_properties(Install.WithoutTheViewerNothingNeedsOpenGl PROPERTIES LABELS headless)
endif()
