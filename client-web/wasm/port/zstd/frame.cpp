#include "port/zstd/frame.h"

#include <array>
#include <span>

#include <xxhash.h>

#include "port/zstd/entropy.h"

namespace sortie::zstd {
namespace {

constexpr std::uint32_t kMagic = 0xfd2fb528;
constexpr std::size_t kMaxBlockBytes = 128 << 10;

enum Encoding : std::uint8_t { Raw, Repeated, Compressed, AsBefore };

// The tables of section 3.1.1.3.2. A length's code stands for a baseline and so many further bits; each
// baseline starts where the one before ends.
constexpr std::array<std::uint8_t, 36> kLiteralLengthBits{0, 0, 0, 0, 0, 0,  0,  0,  0,  0,  0,  0,
                                                          0, 0, 0, 0, 1, 1,  1,  1,  2,  2,  3,  3,
                                                          4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
constexpr std::array<std::uint8_t, 53> kMatchLengthBits{
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,  0,  0,  0,  0,  0,  0, 0,
    0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
constexpr std::array<std::int16_t, 36> kLiteralLengthCounts{4, 3, 2, 2, 2, 2, 2, 2, 2,  2,  2,  2,
                                                            2, 1, 1, 1, 2, 2, 2, 2, 2,  2,  2,  2,
                                                            2, 3, 2, 1, 1, 1, 1, 1, -1, -1, -1, -1};
constexpr std::array<std::int16_t, 53> kMatchLengthCounts{
    1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,  1,  1,  1,  1,  1,  1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1};
constexpr std::array<std::int16_t, 29> kOffsetCounts{1, 1, 1, 1, 1, 1, 2, 2, 2, 1,  1,  1,  1,  1, 1,
                                                     1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1};

std::uint32_t read_length(std::span<const std::uint8_t> widths, int code, BackwardBits& bits) {
  std::uint32_t baseline = 0;
  for (const int width : widths.first(code)) baseline += 1U << width;
  return baseline + bits.read(widths[code]);
}

struct FrameHeader {
  std::uint64_t content_size = 0;
  bool has_checksum = false;
};

FrameHeader take_header(std::string_view& input) {
  require(take_number(input, 4) == kMagic);
  const std::uint64_t flags = take_number(input, 1);
  const bool single_segment = (flags & 0x20) != 0;
  const int size_bytes = 1 << (flags >> 6);
  require((flags & 0x08) == 0 && (single_segment || size_bytes > 1));
  if (!single_segment) take(input, 1);
  require(take_number(input, (1 << (flags & 3)) / 2) == 0);
  return {take_number(input, size_bytes) + (size_bytes == 2 ? 256 : 0), (flags & 0x04) != 0};
}

// What one block leaves to the next.
class BlockDecoder {
 public:
  explicit BlockDecoder(std::uint64_t limit) : limit_(limit) {}

  void decode(Encoding encoding, std::size_t size, std::string_view& input) {
    require(encoding != AsBefore && size <= kMaxBlockBytes);
    if (encoding == Raw) return append(take(input, size));
    if (encoding == Repeated) return append(std::string(size, take(input, 1).front()));
    std::string_view block = take(input, size);
    const std::string literals = take_literals(block);
    play_sequences(block, literals);
  }

  std::string content;

 private:
  void append(std::string_view bytes) {
    require(bytes.size() <= limit_ - content.size());
    content += bytes;
  }

  std::string take_literals(std::string_view& block) {
    const auto encoding = static_cast<Encoding>(bits_at(block, 0, 2));
    const auto format = static_cast<int>(bits_at(block, 2, 2));
    if (encoding == Raw || encoding == Repeated) {
      const std::size_t size =
          format % 2 == 0 ? take_number(block, 1) >> 3 : take_number(block, 2 + format / 2) >> 4;
      require(size <= kMaxBlockBytes);
      return encoding == Raw ? std::string(take(block, size)) : std::string(size, take(block, 1).front());
    }
    const int width = 6 + 4 * std::max(format, 1);
    const std::string_view head = take(block, (4 + 2 * width) / 8);
    const std::size_t size = bits_at(head, 4, width);
    std::string_view streams = take(block, bits_at(head, 4 + width, width));
    if (encoding == Compressed) huffman_ = take_huffman_table(streams);
    require(!huffman_.empty() && size <= kMaxBlockBytes);

    std::string literals;
    for (std::string_view sizes = take(streams, format == 0 ? 0 : 6); !sizes.empty();)
      decode_huffman(huffman_, take(streams, take_number(sizes, 2)), (size + 3) / 4, literals);
    require(literals.size() <= size);
    decode_huffman(huffman_, streams, size - literals.size(), literals);
    return literals;
  }

  struct Alphabet {
    std::span<const std::int16_t> default_counts;
    int default_accuracy;
    int max_accuracy;
    int max_symbol;
  };

  static void take_table(std::string_view& block, std::uint64_t mode, const Alphabet& alphabet,
                         CodeTable& table) {
    if (mode == Raw) table = make_fse_table(alphabet.default_counts, alphabet.default_accuracy);
    if (mode == Repeated) table = {{static_cast<std::uint8_t>(take_number(block, 1))}};
    if (mode == Compressed) table = take_fse_table(block, alphabet.max_accuracy, alphabet.max_symbol);
    require(!table.empty() && table.front().symbol <= alphabet.max_symbol);
  }

  void play_sequences(std::string_view block, std::string_view literals) {
    std::uint64_t count = take_number(block, 1);
    if (count == 255)
      count = take_number(block, 2) + 0x7f00;
    else if (count >= 128)
      count = (count - 128) * 256 + take_number(block, 1);
    if (count == 0) return append(literals);

    const std::uint64_t modes = take_number(block, 1);
    take_table(block, modes >> 6, {kLiteralLengthCounts, 6, 9, 35}, literal_lengths_);
    take_table(block, modes >> 4 & 3, {kOffsetCounts, 5, 8, 31}, offsets_);
    take_table(block, modes >> 2 & 3, {kMatchLengthCounts, 6, 9, 52}, match_lengths_);
    BackwardBits bits(block);
    FseDecoder literal_length(literal_lengths_, bits);
    FseDecoder offset(offsets_, bits);
    FseDecoder match_length(match_lengths_, bits);
    while (true) {
      const std::uint32_t offset_value = (1U << offset.symbol()) + bits.read(offset.symbol());
      const std::uint32_t matched = 3 + read_length(kMatchLengthBits, match_length.symbol(), bits);
      const std::uint32_t copied = read_length(kLiteralLengthBits, literal_length.symbol(), bits);
      append(take(literals, copied));
      repeat(distance_of(offset_value, copied), matched);
      if (--count == 0) break;
      literal_length.advance();
      match_length.advance();
      offset.advance();
    }
    require(bits.left() == 0);
    append(literals);
  }

  // The values 1 to 3 name recent distances.
  std::uint32_t distance_of(std::uint32_t value, std::uint32_t copied) {
    const std::uint32_t index = value > 3 ? 3 : value - (copied == 0 ? 0 : 1);
    const std::uint32_t fresh = value > 3 ? value - 3 : recent_[0] - 1;
    const std::uint32_t distance = index < 3 ? recent_[index] : fresh;
    for (std::uint32_t at = std::min(index, 2U); at > 0; --at) recent_[at] = recent_[at - 1];
    return recent_[0] = distance;
  }

  void repeat(std::uint32_t distance, std::uint32_t length) {
    require(distance > 0 && distance <= content.size() && length <= limit_ - content.size());
    for (; length > 0; --length) content.push_back(content[content.size() - distance]);
  }

  std::uint64_t limit_;
  CodeTable huffman_;
  CodeTable literal_lengths_;
  CodeTable offsets_;
  CodeTable match_lengths_;
  std::array<std::uint32_t, 3> recent_{1, 4, 8};
};

void append_number(std::string& out, std::uint64_t number, int bytes) {
  for (; bytes > 0; --bytes, number >>= 8) out.push_back(static_cast<char>(number));
}

}  // namespace

std::uint64_t content_size(std::string_view frame) { return take_header(frame).content_size; }

std::string decompress(std::string_view frame) {
  const FrameHeader header = take_header(frame);
  BlockDecoder blocks(header.content_size);
  for (bool last = false; !last;) {
    const std::uint64_t head = take_number(frame, 3);
    last = (head & 1) != 0;
    blocks.decode(static_cast<Encoding>(head >> 1 & 3), head >> 3, frame);
  }
  if (header.has_checksum)
    require(take_number(frame, 4) == (XXH64(blocks.content.data(), blocks.content.size(), 0) & 0xffffffff));
  require(frame.empty() && blocks.content.size() == header.content_size);
  return std::move(blocks.content);
}

std::string store(std::string_view content) {
  constexpr int kSingleSegmentOfFourByteSize = 0xa0;
  std::string frame;
  append_number(frame, kMagic, 4);
  append_number(frame, kSingleSegmentOfFourByteSize, 1);
  append_number(frame, content.size(), 4);
  do {
    const std::string_view block = take(content, std::min(content.size(), kMaxBlockBytes));
    append_number(frame, block.size() << 3 | (content.empty() ? 1 : 0), 3);
    frame += block;
  } while (!content.empty());
  return frame;
}

}  // namespace sortie::zstd
