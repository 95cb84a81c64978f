// Reads JSON values into the fields of sim's records, failing with the line for one of the wrong type or out
// of range. What an object leaves out keeps the value that it had.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mission/draft.h"
#include "mission/json/format.h"
#include "mission/limits.h"
#include "mission/syntax/json.h"

namespace sortie::mission {

// A value with what is needed to complain about it.
struct Field {
  Draft& draft;
  const Json& json;
  std::string_view key;  // Of the value, or of the list that it is in.
  sim::FieldInfo range = sim::kAnyValue;

  [[nodiscard]] Field with(const Json& item) const { return {draft, item, key, range}; }
  [[nodiscard]] std::optional<Field> member(std::string_view name,
                                            sim::FieldInfo info = sim::kAnyValue) const;

  // `"speed" must be a number, not "fast"`.
  [[noreturn]] void must_be(std::string_view wanted) const;

  // Each of these fails unless the value has that form.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] int integer() const;
  [[nodiscard]] const std::string& string(std::size_t max_bytes = kMaxStringBytes) const;
  [[nodiscard]] std::size_t word(std::span<const std::string_view> words) const;
  [[nodiscard]] const std::vector<Json>& elements() const;
  [[nodiscard]] const std::vector<Json>& members() const;
  void expect_keys(std::span<const std::string_view> known, std::span<const std::string_view> required) const;

  // Notes the line of the value at `path`, and of each value inside it.
  void note_lines(const std::string& path) const;
};

void read_value(const Field& field, bool& value);
void read_value(const Field& field, int& value);
void read_value(const Field& field, sim::Fixed& value);
void read_value(const Field& field, std::string& value);
void read_value(const Field& field, std::vector<std::string>& value);
void read_value(const Field& field, std::vector<sim::Action>& value);
void read_value(const Field& field, std::vector<sim::Rewrite>& value);
void read_value(const Field& field, std::vector<sim::SwitchSetting>& value);

template <sim::Enumeration T>
void read_value(const Field& field, T& value) {
  value = static_cast<T>(field.word(names(T{})));
}

template <sim::Record T>
void expect_keys_of(const Field& object) {
  std::vector<std::string_view> known = extra_keys<T>();
  for_each_key<T>(
      [&](std::string_view key, auto /*member*/, sim::FieldInfo /*info*/) { known.push_back(key); });
  object.expect_keys(known, required_keys<T>());
}

// The record's extra keys are left to the caller.
template <sim::Record T>
void read_value(const Field& object, T& record) {
  expect_keys_of<T>(object);
  for_each_key<T>([&](std::string_view key, auto member, sim::FieldInfo info) {
    if (const auto field = object.member(key, info)) read_value(*field, record.*member);
  });
}

}  // namespace sortie::mission
