// An option, flag or positional argument, bound to the variable that it sets. The variable's type says what
// is accepted, and the value that it starts with is the default that --help shows.
#pragma once

#include <charconv>
#include <concepts>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sortie::command_line {

struct Option {
  enum class Arity { Flag, One, Many };
  struct Range {
    double min = 0;
    double max = 0;
  };

  std::string names;  // "--ticks" or "-o,--out"; without dashes ("FILE"), a positional argument.
  std::string help;
  Arity arity = Arity::One;
  std::function<bool(const std::string&)> store;  // False if the text is no value of the variable's type.
  std::string placeholder;                        // Stands for the value in --help.
  std::string noun;                               // For errors: "a whole number",
  std::string limits;                             // "0 to 255".
  std::string default_text;
  std::optional<Range> bounds;
  std::vector<std::string> words;
  std::optional<std::string> bare_value;
  bool is_required = false;
  bool splits_at_commas = false;

  Option required() &&;
  // For numbers; both ends are allowed.
  Option range(double min, double max) &&;
  // For strings. Any letter case is accepted, and the spelling given here is stored.
  Option choices(std::vector<std::string> allowed) &&;
  Option value_name(std::string name) &&;
  // Lets the value be left out, and stands in for it then.
  Option if_bare(std::string value) &&;
  // For vectors: `--type a,b` means `--type a --type b`.
  Option comma_separated() &&;

  // Sets the variable, or throws std::invalid_argument saying what the option accepts.
  void accept(const std::string& value) const;
};

namespace detail {

template <typename T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

// Decimal and nothing else: no sign on an unsigned number, no overflow, no trailing text.
template <Number T>
bool read(const std::string& text, T& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool finite = value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
  return error == std::errc{} && end == text.data() + text.size() && finite;
}
bool read(const std::string& text, std::string& value);
bool read(const std::string& text, std::filesystem::path& value);

template <std::integral T>
Option describe(T initial) {
  return {.placeholder = "N",
          .noun = "a whole number",
          .limits = std::to_string(std::numeric_limits<T>::min()) + " to " +
                    std::to_string(std::numeric_limits<T>::max()),
          .default_text = std::to_string(initial)};
}
Option describe(double initial);
Option describe(const std::string& initial);
Option describe(const std::filesystem::path& initial);

template <typename T, typename Keep>
Option bind(std::string names, std::string help, const T& initial, Keep keep) {
  Option result = describe(initial);
  result.names = std::move(names);
  result.help = std::move(help);
  result.store = [keep = std::move(keep)](const std::string& text) {
    T value{};
    if (!read(text, value)) return false;
    keep(std::move(value));
    return true;
  };
  return result;
}

}  // namespace detail

// Takes no value, and sets `target` when given.
Option flag(std::string names, bool& target, std::string help);

// T is an integer, double, std::string or std::filesystem::path. If given twice, the last one counts.
template <typename T>
Option option(std::string names, T& target, std::string help) {
  return detail::bind(std::move(names), std::move(help), target,
                      [&target](T value) { target = std::move(value); });
}

// Stays empty unless given.
template <typename T>
Option option(std::string names, std::optional<T>& target, std::string help) {
  Option result =
      detail::bind(std::move(names), std::move(help), T{}, [&target](T value) { target = std::move(value); });
  result.default_text.clear();
  return result;
}

// May be given many times; a positional one takes all the arguments that are left.
template <typename T>
Option option(std::string names, std::vector<T>& target, std::string help) {
  Option result = detail::bind(std::move(names), std::move(help), T{},
                               [&target](T value) { target.push_back(std::move(value)); });
  result.default_text.clear();
  result.arity = Option::Arity::Many;
  return result;
}

// One of a few words, each standing for a value: choice<Pacing>("--pacing", pacing, {{"realtime", ...}},
// ...). `target` is a T or a std::optional<T>.
template <typename T, typename Target>
Option choice(std::string names, Target& target, const std::vector<std::pair<std::string, T>>& meanings,
              std::string help) {
  Option result{.names = std::move(names), .help = std::move(help), .placeholder = "WORD"};
  for (const auto& [word, meaning] : meanings) {
    result.words.push_back(word);
    if (target == meaning) result.default_text = word;
  }
  result.store = [&target, meanings](const std::string& chosen) {
    for (const auto& [word, meaning] : meanings)
      if (word == chosen) target = meaning;
    return true;
  };
  return result;
}

}  // namespace sortie::command_line
