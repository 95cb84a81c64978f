// Compares lines of text with those that a file has pinned.
#pragma once

#include <filesystem>
#include <string>

namespace sortie::recording {

// Fails with the first line that differs. A file whose name ends in .zst is compressed. One that is missing
// is written, which is a failure too.
void expect_as_pinned(const std::filesystem::path& pin, const std::string& lines);

}  // namespace sortie::recording
