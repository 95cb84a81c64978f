// An order as the swaps that lead to it from the natural one, and the string that stands for them.
#pragma once

#include <cctype>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orderfuzz {

// Two items of a list change places. Swaps of one list are made in turn.
struct Swap {
  std::string place;
  int occurrence = 0;  // counts the calls of `permute` with that name in one run, from 0
  int first = 0;
  int second = 0;
};

using Swaps = std::vector<Swap>;

// As in "contacts:0-2,1-3/bodies@4:0-1", where @ gives an occurrence other than the first. A shell needs no
// quotes round it.
inline std::string to_string(const Swaps& swaps) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string text;
  const Swap* last = nullptr;
  for (const Swap& swap : swaps) {
    if (last != nullptr && last->place == swap.place && last->occurrence == swap.occurrence) {
      text += ',';
    } else {
      text += last == nullptr ? "" : "/";
      for (const char letter : swap.place) {
        const auto code = static_cast<unsigned char>(letter);
        const bool plain =
            (code < 0x80 && std::isalnum(code) != 0) || letter == '_' || letter == '-' || letter == '.';
        text += plain ? std::string{letter} : std::string{'%', kHex[code / 16], kHex[code % 16]};
      }
      text += (swap.occurrence == 0 ? "" : '@' + std::to_string(swap.occurrence)) + ':';
    }
    text += std::to_string(swap.first) + '-' + std::to_string(swap.second);
    last = &swap;
  }
  return text;
}

// Empty if the text is not of that form.
inline std::optional<Swaps> parse_swaps(std::string_view text) {
  const auto take = [&](char letter) {
    const bool found = !text.empty() && text.front() == letter;
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto take_number = [&](int& number, std::size_t digits = std::string_view::npos, int base = 10) {
    const std::string_view field = text.substr(0, digits);
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number, base);
    text.remove_prefix(static_cast<std::size_t>(end - field.data()));
    return error == std::errc() && number >= 0;
  };
  Swaps swaps;
  do {
    Swap swap;
    while (!text.empty() && text.front() != '@' && text.front() != ':') {
      int code = static_cast<unsigned char>(text.front());
      text.remove_prefix(1);
      if (code == '%' && !take_number(code, 2, 16)) return std::nullopt;
      swap.place += static_cast<char>(code);
    }
    if ((take('@') && !take_number(swap.occurrence)) || !take(':')) return std::nullopt;
    do {
      if (!take_number(swap.first) || !take('-') || !take_number(swap.second) || swap.first == swap.second)
        return std::nullopt;
      swaps.push_back(swap);
    } while (take(','));
  } while (take('/'));
  return text.empty() ? std::optional(swaps) : std::nullopt;
}

}  // namespace orderfuzz
