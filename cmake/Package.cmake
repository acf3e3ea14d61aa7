# `cpack` makes one .deb of all that `cmake --install` gives.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kernelscope)
set(CPACK_PACKAGE_CONTACT "The Kernelscope contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "OpenCL kernels, live on screen")
set(CPACK_PACKAGE_DESCRIPTION
"Kernelscope runs particle, fractal and image simulations written in OpenCL C,
in a window with an editor and a profiler, or with no display. It also checks
kernels and drivers. The engine comes as a static library, too.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)

# dpkg-shlibdeps finds the libraries that are linked. Drivers and OpenGL are loaded at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, oclgrind, gcc | c-compiler, ocl-icd-opencl-dev")
if(KS_VIEWER)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgl1, libegl1")
endif()
# For building against the engine.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS opencl-clhpp-headers libfmt-dev libglm-dev
       libmpfr-dev libxxhash-dev libpng-dev libjpeg-dev libexif-dev liblcms2-dev
       libtomlplusplus-dev libpugixml-dev libuv1-dev libminizip-dev libisal-dev)
include(CPack)
