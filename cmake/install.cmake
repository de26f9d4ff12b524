include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The command goes on using libvips and the rest from the toolchain that built it.
set_target_properties(midfea PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS midfea)

set_target_properties(midfea_core PROPERTIES EXPORT_NAME core)
set_target_properties(midfea_train PROPERTIES EXPORT_NAME train)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/midfea)
install(TARGETS midfea_core midfea_train EXPORT midfea INCLUDES DESTINATION ${headers})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core ${PROJECT_BINARY_DIR}/generated/core DESTINATION ${headers}
        FILES_MATCHING PATTERN "*.hpp" PATTERN "*.h")

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/midfea)
install(EXPORT midfea NAMESPACE midfea:: FILE midfea-targets.cmake DESTINATION ${package})
configure_file(${CMAKE_CURRENT_LIST_DIR}/midfea-config.cmake.in midfea-config.cmake @ONLY)
write_basic_package_version_file(midfea-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/midfea-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/midfea-config-version.cmake
        DESTINATION ${package})
