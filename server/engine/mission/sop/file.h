// A .sop file being read: its properties by name in any letter case, and their values checked.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "mission/draft.h"
#include "mission/syntax/yocton.h"

namespace sortie::mission {

class SopFile {
 public:
  SopFile(Draft& draft, std::string_view text) : draft_(draft), reader_(draft.file(), text) {}

  [[nodiscard]] Draft& draft() { return draft_; }

  // The next property of the present block, with its name in lower case.
  std::optional<YoctonProperty> next();
  // Likewise, but it skips those whose name is not among the `known`.
  std::optional<YoctonProperty> next_of(std::span<const std::string_view> known);
  void skip(const YoctonProperty& property) { reader_.skip(property); }
  // With a warning.
  void skip_unknown(const YoctonProperty& property, std::span<const std::string_view> known);

  // Each of these fails unless the property has that form.
  void expect_block(const YoctonProperty& property) const;
  [[nodiscard]] const std::string& value(const YoctonProperty& property) const;
  [[nodiscard]] int integer(const YoctonProperty& property) const;
  // An index into `words`.
  [[nodiscard]] std::size_t word(const YoctonProperty& property,
                                 std::span<const std::string_view> words) const;

 private:
  Draft& draft_;
  YoctonReader reader_;
};

// Decimal digits with an optional sign, within 32 bits.
std::optional<int> parse_sop_integer(std::string_view text);

}  // namespace sortie::mission
