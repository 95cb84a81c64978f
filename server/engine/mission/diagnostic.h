// What a mission reader has to say about a file: a warning, or the error that ends the reading.
#pragma once

#include <stdexcept>
#include <string>

namespace sortie::mission {

struct Diagnostic {
  std::string file;
  int line = 0;  // From 1; 0 when the cause is the file as a whole.
  std::string cause;

  bool operator==(const Diagnostic&) const = default;
};

// "depot.json:14: unknown kind ...": valid UTF-8, and safe to print on a terminal.
std::string to_string(const Diagnostic& diagnostic);

// A mission that cannot be used. what() is to_string(diagnostic()).
class LoadError : public std::runtime_error {
 public:
  explicit LoadError(Diagnostic diagnostic);

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

}  // namespace sortie::mission
