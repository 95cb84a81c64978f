// Reading the bytes and bits of a Zstandard frame (RFC 8878), never beyond their end.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace sortie::zstd {

class Corrupt : public std::runtime_error {
 public:
  Corrupt() : std::runtime_error("not valid zstd") {}
};

inline void require(bool condition) {
  if (!condition) throw Corrupt();
}

inline std::string_view take(std::string_view& input, std::uint64_t count) {
  require(count <= input.size());
  const std::string_view taken = input.substr(0, count);
  input.remove_prefix(count);
  return taken;
}

inline std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t at = bytes.size(); at > 0; --at)
    number = number << 8 | static_cast<std::uint8_t>(bytes[at - 1]);
  return number;
}

inline std::uint64_t take_number(std::string_view& input, int bytes) {
  return little_endian(take(input, bytes));
}

inline int highest_bit(std::uint32_t number) { return static_cast<int>(std::bit_width(number)) - 1; }

// At most 32. Those beyond either end are 0.
inline std::uint32_t bits_at(std::string_view bytes, int position, int count) {
  if (count <= 0) return 0;
  if (position < 0) return position + count <= 0 ? 0 : bits_at(bytes, 0, position + count) << -position;
  const std::uint64_t word =
      little_endian(bytes.substr(std::min<std::size_t>(position / 8, bytes.size()), 5));
  return static_cast<std::uint32_t>((word >> (position % 8)) & ((std::uint64_t{1} << count) - 1));
}

// Entropy-coded streams are read from their end, which a 1 bit marks.
class BackwardBits {
 public:
  explicit BackwardBits(std::string_view bytes) : bytes_(bytes) {
    require(!bytes.empty() && bytes.back() != 0);
    left_ = static_cast<int>(bytes.size() - 1) * 8 + highest_bit(static_cast<std::uint8_t>(bytes.back()));
  }

  [[nodiscard]] std::uint32_t peek(int count) const { return bits_at(bytes_, left_ - count, count); }
  std::uint32_t read(int count) { return bits_at(bytes_, left_ -= count, count); }
  // Negative once more has been read than there was.
  [[nodiscard]] int left() const { return left_; }

 private:
  std::string_view bytes_;
  int left_ = 0;
};

}  // namespace sortie::zstd
