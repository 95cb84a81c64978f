# Tests that cmake/check_folders.cmake takes includes that point down the list of folders, and refuses the rest.
set(library "${CMAKE_CURRENT_BINARY_DIR}/folder_order/lib")

# `complaint` is a pattern for the refusal, or empty if the include is allowed.
function(expect file header complaint)
  file(REMOVE_RECURSE "${library}")
  file(WRITE "${library}/${file}" "#include \"lib/${header}\"\n")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=${library}" "-DFOLDERS=low;high" -P "${SOURCE_DIR}/cmake/check_folders.cmake"
    RESULT_VARIABLE failed ERROR_VARIABLE said)
  if((failed AND NOT complaint) OR (complaint AND NOT (failed AND said MATCHES "${complaint}")))
    message(SEND_ERROR "${file} including ${header} gave status ${failed}: ${said}")
  endif()
endfunction()

expect(high/a.cpp low/b.h "")
expect(high/a.cpp high/b.h "")
expect(a.cpp high/b.h "")
expect(low/a.cpp high/b.h "lib/low/a.cpp may not include lib/high/b.h")
expect(low/inner/a.h high/b.h "may not include")
expect(high/a.h b.h "may not include")
expect(unlisted/a.h low/b.h "lib/unlisted is not among")
