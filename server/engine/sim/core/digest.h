// XXH3 over a canonical encoding: every value is little-endian, at a width that does not depend on the
// machine.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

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
  template <typename T>
  void add(const T& value) {
    if constexpr (Record<T>) {
      T::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
        if (info.hashed_in(rules_version_)) add(value.*member);
      });
    } else if constexpr (List<T>) {
      add(static_cast<std::uint32_t>(value.size()));
      for (const auto& element : value) add(element);
    } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
      add(static_cast<std::uint8_t>(value));
    } else {
      add_bytes(static_cast<std::make_unsigned_t<T>>(value));
    }
  }
  void add(Fixed value) { add(value.raw); }
  void add(ThingId value) { add(value.value); }
  void add(SeatSet value) { add(value.bits); }

  [[nodiscard]] std::uint64_t finish() const;

 private:
  // XXH3's short path takes up to 240 bytes. A longer encoding is hashed in pieces, each seeding the next.
  static constexpr std::size_t kPieceBytes = 240;

  template <typename Unsigned>
  void add_bytes(Unsigned value) {
    if (size_ + sizeof value > kPieceBytes) {
      seed_ = finish();
      size_ = 0;
    }
    std::uint8_t* const out = &bytes_[size_];
    size_ += sizeof value;
    for (std::size_t byte = 0; byte < sizeof value; ++byte)
      out[byte] = static_cast<std::uint8_t>(value >> (8 * byte));
  }

  std::uint64_t seed_;
  std::uint32_t rules_version_;
  std::size_t size_ = 0;
  std::array<std::uint8_t, kPieceBytes> bytes_;
};

}  // namespace sortie::sim
