// XXH3 over a canonical encoding: every value is little-endian, at a width that does not depend on the
// machine.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "sim/core/fields.h"
#include "sim/core/fixed.h"
#include "sim/core/ids.h"
#include "sim/core/rules_version.h"

namespace sortie::sim {

class Digest {
 public:
  explicit Digest(std::uint64_t seed, std::uint32_t rules_version = kRulesVersion)
      : seed_(seed), rules_version_(rules_version) {}

  // Takes any field but a string. A record's fields that the rules version does not hash are left out.
  void add(const auto& value) { size_ = put(value, size_); }

  [[nodiscard]] std::uint64_t finish() const { return hash_of_piece(size_); }

 private:
  // XXH3's short path takes up to 240 bytes. A longer encoding is hashed in pieces, each seeding the next.
  static constexpr std::size_t kPieceBytes = 240;

  template <typename T>
  static auto bits_of(T value) {
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>)
      return static_cast<std::uint8_t>(value);
    else
      return static_cast<std::make_unsigned_t<T>>(value);
  }
  static std::uint32_t bits_of(Fixed value) { return static_cast<std::uint32_t>(value.raw); }
  static std::uint32_t bits_of(ThingId value) { return value.value; }
  static std::uint64_t bits_of(SeatSet value) { return value.bits; }

  template <Record T>
  static void for_each_hashed(const T& record, std::uint32_t version, auto&& visit) {
    T::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
      if (info.hashed_in(version)) visit(record.*member);
    });
  }

  // Returns how many bytes it wrote, which is no more than the value's size.
  template <typename T>
  static std::size_t encode(const T& value, std::uint32_t version, std::uint8_t* out) {
    if constexpr (Record<T>) {
      std::size_t size = 0;
      for_each_hashed(value, version, [&](const auto& field) { size += encode(field, version, out + size); });
      return size;
    } else {
      const auto bits = bits_of(value);
      std::memcpy(out, &bits, sizeof bits);
      if constexpr (std::endian::native == std::endian::big) std::reverse(out, out + sizeof bits);
      return sizeof bits;
    }
  }

  // Takes and returns the size of the piece so far, which in a member would be stored for every field.
  template <typename T>
  std::size_t put(const T& value, std::size_t size) {
    if constexpr (List<T>) {
      size = put(static_cast<std::uint32_t>(value.size()), size);
      for (const auto& element : value) size = put(element, size);
      return size;
    } else if constexpr (Record<T>) {
      if constexpr (std::is_trivially_copyable_v<T> && sizeof(T) <= kPieceBytes) {
        if (size <= kPieceBytes - sizeof value) return size + encode(value, rules_version_, &bytes_[size]);
      }
      for_each_hashed(value, rules_version_, [&](const auto& field) { size = put(field, size); });
      return size;
    } else {
      if (size > kPieceBytes - sizeof bits_of(value)) [[unlikely]]
        seed_ = hash_of_piece(std::exchange(size, 0));
      return size + encode(value, rules_version_, &bytes_[size]);
    }
  }

  [[nodiscard]] std::uint64_t hash_of_piece(std::size_t size) const;

  std::uint64_t seed_;
  std::uint32_t rules_version_;
  std::size_t size_ = 0;
  std::array<std::uint8_t, kPieceBytes> bytes_;
};

}  // namespace sortie::sim
