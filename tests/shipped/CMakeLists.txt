# `kernelscope check` over all the shipped scenes, on each driver that needs no GPU. It uses every core itself.
# None may be skipped.
function(ks_check_shipped_scenes name)
  add_test(NAME ShippedScenes.${name} COMMAND kernelscope check ${ARGN})
  set_tests_properties(ShippedScenes.${name} PROPERTIES LABELS numerics/shipped RUN_SERIAL ON TIMEOUT 1200
                       FAIL_REGULAR_EXPRESSION "[1-9][0-9]* skipped"
                       ENVIRONMENT "XDG_CACHE_HOME=${KS_TEST_CACHE}")
endfunction()

ks_check_shipped_scenes(PassTheirChecks)
# As users run them. The other tests have PoCL compile a kernel once for all work-group sizes.
set_property(TEST ShippedScenes.PassTheirChecks APPEND PROPERTY ENVIRONMENT POCL_WORK_GROUP_SPECIALIZATION=1)
ks_check_shipped_scenes(PassTheirChecksOnRusticl --device rusticl)
set_property(TEST ShippedScenes.PassTheirChecksOnRusticl APPEND PROPERTY ENVIRONMENT RUSTICL_ENABLE=llvmpipe)
if(TARGET ks_plugin)
  # Those with inlined functions, standard passes and clocks. scripts/bench explains them all.
  foreach(scene cloth matmul ocean)
    add_test(NAME ShippedScenes.AreExplained/${scene} COMMAND kernelscope explain ${scene})
    set_tests_properties(ShippedScenes.AreExplained/${scene} PROPERTIES LABELS numerics/shipped
                         FAIL_REGULAR_EXPRESSION "it is long" ENVIRONMENT "XDG_CACHE_HOME=${KS_TEST_CACHE}")
  endforeach()
endif()
ks_check_shipped_scenes(AreCleanUnderOclgrind --sanitize)
set_tests_properties(ShippedScenes.AreCleanUnderOclgrind PROPERTIES SKIP_REGULAR_EXPRESSION "--sanitize needs Oclgrind")
