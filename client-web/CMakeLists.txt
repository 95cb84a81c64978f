if(SORTIE_WEB)
  find_program(SORTIE_WASM_LINKER wasm-ld-19)
  if(NOT SORTIE_WASM_LINKER)
    message(FATAL_ERROR "The page needs the \"wasm\" packages of scripts/packages.sh. -DSORTIE_WEB=OFF leaves it out.")
  endif()

  include(ExternalProject)
  set(SORTIE_WASM_DIR "${CMAKE_CURRENT_BINARY_DIR}/wasm" CACHE PATH "Where the module is built; builds may share it")
  set(SORTIE_WASM_MODULE "${SORTIE_WASM_DIR}/engine.wasm.gz")
  set(SORTIE_WASM_SOLO_MODULE "${SORTIE_WASM_DIR}/solo.wasm.gz")
  ExternalProject_Add(sortie_wasm
    SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/wasm"
    BINARY_DIR "${SORTIE_WASM_DIR}"
    CMAKE_ARGS --toolchain "${CMAKE_CURRENT_SOURCE_DIR}/wasm/toolchain.cmake" --log-level=WARNING
               -DSORTIE_VERSION=${PROJECT_VERSION} -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=
    BUILD_COMMAND "${CMAKE_COMMAND}" --build . --parallel 2
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS "${SORTIE_WASM_MODULE}" "${SORTIE_WASM_SOLO_MODULE}"
    INSTALL_COMMAND "")
endif()

add_subdirectory(page)
