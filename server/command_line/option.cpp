#include "command_line/option.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::command_line {
namespace {

[[noreturn]] void refuse(const Option& option, const std::string& value) {
  const std::string name = option.names.substr(option.names.rfind(',') + 1);
  std::string wanted = option.noun;
  if (!option.limits.empty()) wanted += " from " + option.limits;
  if (!option.words.empty()) wanted = fmt::format("one of {}", fmt::join(option.words, ", "));
  throw std::invalid_argument(fmt::format("{} must be {}, not {}{}", name, wanted, text::quote(value),
                                          text::did_you_mean(value, option.words)));
}

bool is_within(const Option::Range& bounds, const std::string& value) {
  double number = 0;
  return detail::read(value, number) && number >= bounds.min && number <= bounds.max;
}

}  // namespace

Option Option::required() && {
  is_required = true;
  default_text.clear();
  return std::move(*this);
}

Option Option::range(double min, double max) && {
  bounds = {min, max};
  limits = fmt::format("{} to {}", min, max);
  return std::move(*this);
}

Option Option::choices(std::vector<std::string> allowed) && {
  words = std::move(allowed);
  return std::move(*this).value_name("WORD");
}

Option Option::value_name(std::string name) && {
  placeholder = std::move(name);
  return std::move(*this);
}

Option Option::if_bare(std::string value) && {
  bare_value = std::move(value);
  return std::move(*this);
}

Option Option::comma_separated() && {
  splits_at_commas = true;
  return std::move(*this);
}

void Option::accept(const std::string& value) const {
  std::string wanted = text::lower_case(value);
  if (std::ranges::count(words, "on") > 0) {  // As a config file or a variable would put it.
    if (wanted == "true" || wanted == "1") wanted = "on";
    if (wanted == "false" || wanted == "0") wanted = "off";
  }
  const auto word = std::ranges::find(words, wanted, text::lower_case);
  if (!words.empty() && word == words.end()) refuse(*this, value);
  if (bounds && !is_within(*bounds, value)) refuse(*this, value);
  if (!store(words.empty() ? value : *word)) refuse(*this, value);
}

Option flag(std::string names, bool& target, std::string help) {
  Option result = choice<bool>(std::move(names), target, {{"on", true}, {"off", false}}, std::move(help));
  result.arity = Option::Arity::Flag;
  return result;
}

namespace detail {

bool read(const std::string& text, std::string& value) {
  value = text;
  return true;
}

bool read(const std::string& text, std::filesystem::path& value) {
  value = text;
  return !text.empty();
}

Option describe(double initial) {
  return {.placeholder = "X", .noun = "a number", .default_text = fmt::format("{}", initial)};
}

Option describe(const std::string& initial) { return {.placeholder = "TEXT", .default_text = initial}; }

Option describe(const std::filesystem::path& initial) {
  return {.placeholder = "PATH", .noun = "a path", .default_text = initial.string()};
}

}  // namespace detail
}  // namespace sortie::command_line
