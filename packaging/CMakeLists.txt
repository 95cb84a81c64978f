# What `cmake --install` installs, and the Debian package of its programs. The libraries install themselves:
# see sortie_publish.
include(CMakePackageConfigHelpers)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Sortie")
write_basic_package_version_file(SortieConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT Sortie FILE SortieTargets.cmake DESTINATION "${package}" COMPONENT development)
install(FILES SortieConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/SortieConfigVersion.cmake"
        DESTINATION "${package}" COMPONENT development)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS sortied sortie)
# So that a build of just the programs can be installed, libraries that they do not link included.
list(TRANSFORM SORTIE_PUBLIC_LIBRARIES PREPEND sortie_ OUTPUT_VARIABLE libraries)
add_dependencies(sortie ${libraries})
install(DIRECTORY "${PROJECT_SOURCE_DIR}/proto/sortie" DESTINATION ${CMAKE_INSTALL_DATADIR}/sortie/proto)
install(FILES haproxy.cfg sortied.json DESTINATION ${CMAKE_INSTALL_DATADIR}/sortie)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sortie)
install(FILES sortied.service DESTINATION lib/systemd/system)
# It lies outside any prefix and would overwrite a host's own, so only the package has it.
install(FILES sortied.json DESTINATION /etc/sortie COMPONENT settings EXCLUDE_FROM_ALL)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Sortie;programs;/;${PROJECT_BINARY_DIR};Sortie;settings;/")
set(CPACK_PACKAGE_NAME sortie)
set(CPACK_PACKAGE_CONTACT "The Sortie project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Deterministic server for Sopwith-style air combat")
set(CPACK_PACKAGE_DESCRIPTION "Runs multiplayer matches, replays recorded ones, and fuzzes collision order.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/conffiles")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
