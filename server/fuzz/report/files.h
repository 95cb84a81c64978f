// Reads and writes the fuzzer's files. A file is replaced whole or not at all. Failures throw
// std::runtime_error, with the file's name and the cause.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace sortie::fuzz {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

std::string read_file(const std::filesystem::path& path);

// `write` makes a new file at the path that it is given.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path&)>& write);

void write_file(const std::filesystem::path& path, const std::string& contents);

// Makes the file's folder and tries it, so that a long campaign does not end with nowhere to put its results.
void prepare_to_write(const std::filesystem::path& path);

}  // namespace sortie::fuzz
