// Zstandard frames that state their size and need no dictionary, as a recording's do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace sortie::zstd {

// These two throw Corrupt. The second never makes more than the stated size.
std::uint64_t content_size(std::string_view frame);
std::string decompress(std::string_view frame);

// A frame of raw blocks, which any decoder reads. It compresses nothing.
std::string store(std::string_view content);

}  // namespace sortie::zstd
