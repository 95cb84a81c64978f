// The hash's quick ways of encoding, against the plain one.
#include "sim/world/hash.h"

#include <cstring>

#include "fixtures.h"
#include "sim/core/digest.h"

namespace sortie::sim {
namespace {

constexpr std::uint64_t kSeedOfThings = 1;

// No two of its numbers are alike.
template <typename T>
T with_distinct_fields() {
  T record;
  std::uint64_t next = 0x0807'0605'0403'0201;
  T::fields([&](std::string_view /*name*/, auto member, FieldInfo /*info*/) {
    auto& field = record.*member;
    using Type = std::remove_reference_t<decltype(field)>;
    if constexpr (std::is_same_v<Type, bool> || std::is_enum_v<Type>)
      field = static_cast<Type>(1);
    else
      std::memcpy(static_cast<void*>(&field), &next, sizeof field);
    next += 0x0808'0808'0808'0808;
  });
  return record;
}

template <typename T>
void add_field_by_field(Digest& digest, const T& record, std::uint32_t version) {
  T::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
    if (info.hashed_in(version)) digest.add(record.*member);
  });
}

TEST(Hash, ARowIsHashedAsItsFieldsAre) {
  const auto thing = with_distinct_fields<Thing>();
  for (std::uint32_t version = kFirstRulesVersion; version <= kRulesVersion; ++version) {
    Digest digest(kSeedOfThings, version);
    add_field_by_field(digest, thing, version);
    EXPECT_EQ(hash_of_thing(thing, version), digest.finish());
  }
  Digest free_row(kSeedOfThings);
  free_row.add(thing.id);
  EXPECT_EQ(hash_of_thing({.id = thing.id}), free_row.finish());
}

TEST(Hash, ARecordIsHashedAsItsFieldsAreWhereverAPieceEnds) {
  const auto seat = with_distinct_fields<Seat>();
  for (int before = 0; before < 300; ++before) {
    Digest whole(0);
    for (int byte = 0; byte < before; ++byte) whole.add(true);
    Digest by_field = whole;
    whole.add(seat);
    add_field_by_field(by_field, seat, kRulesVersion);
    EXPECT_EQ(whole.finish(), by_field.finish()) << before;
  }
}

}  // namespace
}  // namespace sortie::sim
