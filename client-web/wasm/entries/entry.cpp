#include "entries/entry.h"

#include <array>
#include <exception>
#include <utility>

#include "entries/message_json.h"

namespace sortie::web {
namespace {

// The next call's arguments, and its bytes.
std::array<std::string, 2> inputs;

}  // namespace

extern "C" {

[[clang::export_name("reserve_input")]] char* reserve_input(int which, std::size_t size) {
  inputs.at(which).resize(size);
  return inputs.at(which).data();
}

[[clang::import_module("page"), clang::import_name("reply")]] void send_reply(const char* json,
                                                                              std::size_t json_size,
                                                                              const char* bytes,
                                                                              std::size_t bytes_size);
}

std::string& Reply::begin_member(std::string_view name) {
  if (!json_.empty()) json_ += ',';
  append_json(name, json_);
  return json_ += ':';
}

void Reply::add(std::string_view name, const codec::Json& value) {
  begin_member(name) += codec::to_line(value);
}

void Reply::add(std::string_view name, const google::protobuf::Message& message) {
  append_json(message, begin_member(name));
}

void Reply::add_element(const google::protobuf::Message& message) {
  if (json_.back() != '[') json_ += ',';
  append_json(message, json_);
}

void run_entry(void (*entry)(Call&, Reply&)) {
  Reply reply;
  try {
    Call call{inputs[0].empty() ? codec::Json::object() : codec::Json::parse(inputs[0]),
              std::exchange(inputs[1], {})};
    entry(call, reply);
  } catch (const std::exception& error) {
    reply = {};
    reply.add("thrown", error.what());
  }
  const std::string json = reply.json();
  send_reply(json.data(), json.size(), reply.bytes.data(), reply.bytes.size());
}

}  // namespace sortie::web
