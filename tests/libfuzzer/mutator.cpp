#include "mutator.h"

#include <algorithm>
#include <array>

namespace sortie::libfuzzer {

std::int64_t Mutator::number(std::int64_t old) {
  const auto bits = static_cast<std::uint64_t>(old);
  const std::uint64_t power = std::uint64_t{1} << below(one_in(4) ? 64 : 18);
  const std::array<std::uint64_t, 8> choices{bits + below(7) - 3,
                                             bits ^ power,
                                             0 - bits,
                                             bits / 2,
                                             static_cast<std::uint64_t>(below(9)),
                                             power + below(3) - 1,
                                             0 - power - below(2),
                                             0x7fff'ffffULL + below(2)};
  return static_cast<std::int64_t>(pick(choices));
}

const std::string& Mutator::word(std::string_view old) {
  constexpr std::ptrdiff_t kReach = 12;
  const auto known = std::ranges::find(dictionary_, old);
  if (known == dictionary_.end() || one_in(4)) return pick(dictionary_);
  const std::ptrdiff_t place = known - dictionary_.begin() + below(2 * kReach + 1) - kReach;
  return dictionary_[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(dictionary_) - 1)];
}

std::string Mutator::bytes(std::string old) {
  constexpr std::size_t kRoomToGrow = 64;
  const std::size_t size = old.size();
  old.resize(size + kRoomToGrow);
  old.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(old.data()), size, old.size()));
  return old;
}

}  // namespace sortie::libfuzzer
