// Fixed-width numbers as a recording stores them, whatever the machine's byte order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace sortie::recording {

template <std::unsigned_integral T>
void append_little_endian(std::string& bytes, T value) {
  auto ordered = std::bit_cast<std::array<char, sizeof value>>(value);
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(ordered);
  bytes.append(ordered.data(), ordered.size());
}

template <std::unsigned_integral T>
T little_endian_at(std::string_view bytes, std::size_t offset) {
  T value = 0;
  for (std::size_t byte = 0; byte < sizeof value; ++byte)
    value |= static_cast<T>(T{static_cast<unsigned char>(bytes[offset + byte])} << (8 * byte));
  return value;
}

}  // namespace sortie::recording
