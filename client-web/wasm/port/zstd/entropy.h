// Zstandard's two entropy codes: finite state entropy and Huffman (RFC 8878, section 4).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "port/zstd/bits.h"

namespace sortie::zstd {

// What a state stands for, and how to get the next.
struct Code {
  std::uint8_t symbol = 0;
  std::uint8_t bits = 0;
  std::uint16_t base = 0;
};

// It has a power of two of states.
using CodeTable = std::vector<Code>;

// A count of -1 stands for "less than one".
CodeTable make_fse_table(std::span<const std::int16_t> counts, int accuracy);
CodeTable take_fse_table(std::string_view& input, int max_accuracy, int max_symbol);

class FseDecoder {
 public:
  FseDecoder(const CodeTable& table, BackwardBits& bits)
      : table_(table), bits_(bits), state_(bits.read(highest_bit(table.size()))) {}

  [[nodiscard]] std::uint8_t symbol() const { return table_[state_].symbol; }
  void advance() { state_ = table_[state_].base + bits_.read(table_[state_].bits); }

 private:
  const CodeTable& table_;
  BackwardBits& bits_;
  std::uint32_t state_;
};

CodeTable take_huffman_table(std::string_view& input);
void decode_huffman(const CodeTable& table, std::string_view stream, std::size_t count, std::string& out);

}  // namespace sortie::zstd
