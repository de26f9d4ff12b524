# Only `npm run bench:detector` installs OpenCV and says where it is.
if(NOT MIDFEA_OPENCV)
  return()
endif()
find_package(OpenCV 4 REQUIRED core imgcodecs imgproc objdetect PATHS ${MIDFEA_OPENCV} NO_DEFAULT_PATH)
add_executable(compare_detectors EXCLUDE_FROM_ALL compare.cpp contenders.cpp test_set.cpp)
compile_by_folder(compare_detectors)
target_link_libraries(compare_detectors PRIVATE midfea_core ${OpenCV_LIBS})
