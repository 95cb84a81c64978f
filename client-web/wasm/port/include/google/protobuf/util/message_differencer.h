// Finds the first field in which two messages differ. One that is not set equals its default.
#pragma once

#include <cstdint>
#include <string>

#include "google/protobuf/message.h"

// NOLINTBEGIN(readability-identifier-naming): libprotobuf's names.
namespace google::protobuf::util {

class MessageDifferencer {
 public:
  enum MessageFieldComparison : std::uint8_t { EQUIVALENT };

  void set_message_field_comparison(MessageFieldComparison /*comparison*/) {}
  void ReportDifferencesToString(std::string* report) { report_ = report; }
  bool Compare(const Message& first, const Message& second);

 private:
  std::string* report_ = nullptr;
};

}  // namespace google::protobuf::util
// NOLINTEND(readability-identifier-naming)
