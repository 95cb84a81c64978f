# Each example shows a rule that depends on order and its fix, and exits with 0 if the checks tell them apart.
cmake_minimum_required(VERSION 3.18)
project(orderfuzz_examples LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
if(NOT TARGET orderfuzz::orderfuzz)
  find_package(orderfuzz 0.1 REQUIRED)
endif()
find_package(box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

enable_testing()
function(orderfuzz_example name)
  add_executable(orderfuzz_${name} ${name}.cpp)
  target_link_libraries(orderfuzz_${name} PRIVATE orderfuzz::orderfuzz ${ARGN})
  add_test(NAME orderfuzz_${name} COMMAND orderfuzz_${name})
endfunction()

orderfuzz_example(last_hit)
orderfuzz_example(box2d_sensor box2d::box2d)
orderfuzz_example(chipmunk_bullets ${CHIPMUNK_LIBRARY})
