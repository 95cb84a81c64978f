#include "port/zstd/entropy.h"

#include <array>
#include <cstdlib>

namespace sortie::zstd {
namespace {

constexpr int kMaxHuffmanBits = 11;
constexpr std::size_t kMaxWeights = 255;

std::vector<std::uint8_t> take_weights(std::string_view& input) {
  const auto head = static_cast<int>(take_number(input, 1));
  std::vector<std::uint8_t> weights;
  if (head >= 128) {
    const std::string_view nibbles = take(input, (head - 126) / 2);
    for (int index = 0; index < head - 127; ++index) weights.push_back(bits_at(nibbles, (index ^ 1) * 4, 4));
    return weights;
  }
  std::string_view stream = take(input, head);
  const CodeTable table = take_fse_table(stream, 6, kMaxHuffmanBits);
  BackwardBits bits(stream);
  std::array decoders{FseDecoder(table, bits), FseDecoder(table, bits)};
  for (; bits.left() >= 0; decoders[(weights.size() - 1) % 2].advance()) {
    require(weights.size() + 1 < kMaxWeights);
    weights.push_back(decoders[weights.size() % 2].symbol());
  }
  weights.push_back(decoders[weights.size() % 2].symbol());
  return weights;
}

}  // namespace

CodeTable make_fse_table(std::span<const std::int16_t> counts, int accuracy) {
  const int size = 1 << accuracy;
  CodeTable table(size);
  int rare = size;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol)
    if (counts[symbol] == -1) table[--rare].symbol = symbol;
  int position = 0;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    for (int each = 0; each < counts[symbol]; ++each) {
      table[position].symbol = symbol;
      do {
        position = (position + size / 2 + size / 8 + 3) % size;
      } while (position >= rare);
    }
  }
  std::vector<int> seen(counts.size());
  for (Code& code : table) {
    const int next = std::abs(counts[code.symbol]) + seen[code.symbol]++;
    code.bits = accuracy - highest_bit(next);
    code.base = (next << code.bits) - size;
  }
  return table;
}

CodeTable take_fse_table(std::string_view& input, int max_accuracy, int max_symbol) {
  int position = 0;
  const auto read = [&](int count) {
    return static_cast<int>(bits_at(input, (position += count) - count, count));
  };
  const int accuracy = read(4) + 5;
  require(accuracy <= max_accuracy);
  std::vector<std::int16_t> counts;
  for (int left = 1 << accuracy; left > 0;) {
    // Small values take a bit less.
    const int width = highest_bit(left + 1);
    const int small = (2 << width) - 2 - left;
    int value = read(width);
    if (value >= small && read(1) == 1) value += (1 << width) - small;
    counts.push_back(static_cast<std::int16_t>(value - 1));
    left -= std::abs(value - 1);
    for (int zeros = value == 1 ? 3 : 0; zeros == 3 && std::ssize(counts) <= max_symbol;)
      counts.resize(counts.size() + (zeros = read(2)));
    require(std::ssize(counts) <= max_symbol + 1);
  }
  take(input, (position + 7) / 8);
  return make_fse_table(counts, accuracy);
}

CodeTable take_huffman_table(std::string_view& input) {
  std::vector<std::uint8_t> weights = take_weights(input);
  std::uint32_t total = 0;
  for (const int weight : weights) total += (1U << weight) / 2;
  const int width = highest_bit(total) + 1;
  const std::uint32_t rest = (1U << width) - total;
  require(total > 0 && width <= kMaxHuffmanBits && std::has_single_bit(rest));
  weights.push_back(highest_bit(rest) + 1);

  CodeTable table;
  for (int weight = 1; weight <= width; ++weight) {
    for (std::size_t symbol = 0; symbol < weights.size(); ++symbol) {
      const Code code{static_cast<std::uint8_t>(symbol), static_cast<std::uint8_t>(width + 1 - weight)};
      if (weights[symbol] == weight) table.insert(table.end(), (1U << weight) / 2, code);
    }
  }
  return table;
}

void decode_huffman(const CodeTable& table, std::string_view stream, std::size_t count, std::string& out) {
  BackwardBits bits(stream);
  for (const int width = highest_bit(table.size()); count > 0; --count) {
    const Code& code = table[bits.peek(width)];
    out.push_back(static_cast<char>(code.symbol));
    bits.read(code.bits);
  }
  require(bits.left() == 0);
}

}  // namespace sortie::zstd
