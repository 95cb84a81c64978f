// Varints and nested limits, for the engine's framing and its count of a message's parts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <protozero/varint.hpp>

// NOLINTBEGIN(readability-identifier-naming): libprotobuf's names.
namespace google::protobuf::io {

struct CodedOutputStream {
  static int VarintSize32(std::uint32_t value) { return protozero::length_of_varint(value); }
  static std::uint8_t* WriteVarint32ToArray(std::uint32_t value, std::uint8_t* out) {
    return out + protozero::add_varint_to_buffer(reinterpret_cast<char*>(out), value);
  }
};

// What is malformed reads as the end, and is left for the parser to refuse.
class CodedInputStream {
 public:
  CodedInputStream(const std::uint8_t* bytes, int size)
      : at_(reinterpret_cast<const char*>(bytes)), limit_(at_ + size) {}

  std::uint32_t ReadTag() { return static_cast<std::uint32_t>(read_varint()); }
  const char* ReadLengthAndPushLimit() {
    const std::uint64_t length = read_varint();
    return std::exchange(limit_, after(length));
  }
  void PopLimit(const char* outer) { limit_ = outer; }

  void skip(std::uint64_t count) { at_ = after(count); }
  std::uint64_t read_varint() try {
    return at_ == limit_ ? 0 : protozero::decode_varint(&at_, limit_);
  } catch (const protozero::exception&) {
    at_ = limit_;
    return 0;
  }

 private:
  [[nodiscard]] const char* after(std::uint64_t count) const {
    return at_ + std::min<std::uint64_t>(count, limit_ - at_);
  }

  const char* at_;
  const char* limit_;
};

}  // namespace google::protobuf::io
// NOLINTEND(readability-identifier-naming)
