# `cpack` in the build folder makes two Debian packages: tilescope, and tilescope-worker for servers.

install(FILES LICENSE README.md DESTINATION share/doc/tilescope COMPONENT app)
install(DIRECTORY docs DESTINATION share/doc/tilescope COMPONENT app)
install(DIRECTORY resources/examples resources/slurm DESTINATION share/tilescope COMPONENT app)

foreach(package libcli11-dev libexpected-dev libfmt-dev libhwy-dev libtomlplusplus-dev libxxhash-dev
                libutfcpp-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.copyright
    DESTINATION share/doc/tilescope-worker COMPONENT worker OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tilescope project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "cut, tile and time models for Ascend NPUs")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_APP_PACKAGE_NAME tilescope)
set(CPACK_DEBIAN_APP_DESCRIPTION "The window and the command line. Not affiliated with Huawei.")
set(CPACK_DEBIAN_APP_PACKAGE_DEPENDS
  "tilescope-worker (= ${PROJECT_VERSION}), graphviz, qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_APP_PACKAGE_RECOMMENDS "fonts-noto-cjk, qt6-translations-l10n, openssh-client")

set(CPACK_DEBIAN_WORKER_PACKAGE_NAME tilescope-worker)
set(CPACK_DEBIAN_WORKER_DESCRIPTION "Runs Tilescope's kernels on this machine's devices.")
set(CPACK_DEBIAN_WORKER_PACKAGE_RECOMMENDS g++)
include(CPack)
