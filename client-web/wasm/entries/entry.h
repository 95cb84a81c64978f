// How the page calls the engine: JSON and bytes go in, and JSON and bytes come out. src/core/engine.js is the
// other side. The page starts an instance for each recording, match or game, so an entry keeps its one in a
// variable.
#pragma once

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>

#include <google/protobuf/message.h>

#include "codec/json.h"

// The page's performance.now().
extern "C" [[clang::import_module("page"), clang::import_name("now")]] double page_milliseconds();

namespace sortie::web {

struct Call {
  codec::Json args;
  std::string bytes;
};

// An object, member by member.
class Reply {
 public:
  void add(std::string_view name, const codec::Json& value);
  void add(std::string_view name, const google::protobuf::Message& message);

  template <std::ranges::range Messages>
    requires std::derived_from<std::ranges::range_value_t<Messages>, google::protobuf::Message>
  void add(std::string_view name, const Messages& messages) {
    begin_member(name) += '[';
    for (const google::protobuf::Message& message : messages) add_element(message);
    json_ += ']';
  }

  [[nodiscard]] std::string json() const { return '{' + json_ + '}'; }

  std::string bytes;

 private:
  std::string& begin_member(std::string_view name);
  void add_element(const google::protobuf::Message& message);

  std::string json_;
};

// What it throws reaches the page as an Error.
void run_entry(void (*entry)(Call&, Reply&));

}  // namespace sortie::web

// Defines what `engine.call("name", ...)` runs, as a function of `call` and `reply`.
#define SORTIE_ENTRY(name)                                                                   \
  void name##_entry(Call& call, Reply& reply);                                               \
  extern "C" [[clang::export_name(#name)]] void name##_export() { run_entry(name##_entry); } \
  void name##_entry([[maybe_unused]] Call& call, [[maybe_unused]] Reply& reply)
