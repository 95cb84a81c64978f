// The small types that name ticks, things, events and seats.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>

#include "sim/core/fields.h"

namespace sortie::sim {

// Ticks count from 0. The rules take one as a tenth of a second, however fast it is played.
using Tick = std::uint32_t;
inline constexpr int kTickMilliseconds = 100;

// Stands for "no seat", "no kind" and so on wherever an index is expected.
inline constexpr int kNone = -1;

inline constexpr int kMaxSeats = 64;

// Buildings, balloons and planes belong to a side, 1 to kMaxSides, or to nobody.
inline constexpr int kNeutral = 0;
inline constexpr int kMaxSides = 64;

// A slot in the table of things, and how often that slot had been used before. 0 is no thing.
struct ThingId {
  static constexpr int kSlotBits = 18;
  static constexpr std::uint32_t kSlots = 1U << kSlotBits;

  std::uint32_t value = 0;

  [[nodiscard]] constexpr std::uint32_t slot() const { return value % kSlots; }
  [[nodiscard]] constexpr std::uint32_t generation() const { return value / kSlots; }
  [[nodiscard]] constexpr ThingId next_generation() const { return {value + kSlots}; }
  constexpr explicit operator bool() const { return value != 0; }
  friend constexpr auto operator<=>(ThingId, ThingId) = default;
};

// An event's tick and its place in that tick's list. The default is no event.
struct EventId {
  Tick tick = 0;
  int index = kNone;

  constexpr explicit operator bool() const { return index != kNone; }
  friend constexpr auto operator<=>(EventId, EventId) = default;

  static constexpr void fields(auto&& field) {
    field("tick", &EventId::tick, kAnyValue);
    field("index", &EventId::index, between(kNone, 1 << 30));
  }
};

// Iterating gives the seats in rising order.
struct SeatSet {
  std::uint64_t bits = 0;

  static constexpr SeatSet of(int seat) { return {seat == kNone ? 0 : std::uint64_t{1} << seat}; }
  static constexpr SeatSet first(int count) {
    return {count >= kMaxSeats ? ~std::uint64_t{0} : of(count).bits - 1};
  }

  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits); }
  [[nodiscard]] constexpr bool contains(int seat) const { return (bits & of(seat).bits) != 0; }

  friend constexpr SeatSet operator|(SeatSet a, SeatSet b) { return {a.bits | b.bits}; }
  friend constexpr SeatSet operator&(SeatSet a, SeatSet b) { return {a.bits & b.bits}; }
  friend constexpr SeatSet operator-(SeatSet a, SeatSet b) { return {a.bits & ~b.bits}; }
  constexpr SeatSet& operator|=(SeatSet other) { return *this = *this | other; }
  friend constexpr auto operator<=>(SeatSet, SeatSet) = default;

  struct Iterator {
    std::uint64_t rest;
    constexpr int operator*() const { return std::countr_zero(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    friend constexpr bool operator==(Iterator, Iterator) = default;
  };
  [[nodiscard]] constexpr Iterator begin() const { return {bits}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }
};

}  // namespace sortie::sim
