// Reads Yocton, the syntax of .sop files, one property at a time, so that memory does not grow
// with the file.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sortie::mission {

// `name: value`, or the opening of `name { ... }`. Both strings are bytes, in any encoding.
struct YoctonProperty {
  std::string name;
  std::optional<std::string> value;  // None for a block.
  int line = 0;
};

// Throws LoadError at the first mistake.
class YoctonReader {
 public:
  YoctonReader(std::string_view file, std::string_view text) : file_(file), text_(text) {}

  // The next property of the present block, or none at its end. Returning a block enters it: the
  // calls that follow give its properties, up to the none that leaves it again.
  std::optional<YoctonProperty> next();

  // Passes over the contents of the property just returned, checking only their syntax.
  void skip(const YoctonProperty& property);

 private:
  [[nodiscard]] bool at_end() const { return position_ == text_.size(); }
  [[nodiscard]] std::string what_is_next() const;
  [[noreturn]] void fail(int line, std::string cause) const;
  bool take(std::string_view token);
  void skip_blanks();
  void leave_block(bool closed);
  std::optional<std::string> read_string();
  void read_quoted(std::string& out);
  char read_escape();

  std::string_view file_;
  std::string_view text_;
  std::size_t position_ = 0;
  int line_ = 1;
  int depth_ = 0;
  int outermost_block_line_ = 0;
};

}  // namespace sortie::mission
