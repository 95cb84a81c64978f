// What the targets make their first inputs of. All of it is small, since every mutation pays for its size.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/text_format.h>

#include "sim/world/world.h"

namespace sortie::libfuzzer {

using Seeds = std::vector<std::string>;

// The contents of a folder's files in order of name, by its path from the project's root.
std::vector<std::string> project_files(std::string_view folder, std::string_view ending = "");

// Those in a folder of seeds/, where they are in protobuf's text format.
template <typename Message>
std::vector<Message> seed_messages(const std::string& folder) {
  std::vector<Message> messages;
  for (const std::string& text : project_files("tests/libfuzzer/seeds/" + folder))
    if (!google::protobuf::TextFormat::ParseFromString(text, &messages.emplace_back()))
      throw std::logic_error("this seed is no " + Message::descriptor()->full_name() + ": " + text);
  return messages;
}

template <typename Message>
Seeds serialized(const std::vector<Message>& messages) {
  Seeds seeds;
  for (const Message& message : messages) seeds.push_back(message.SerializeAsString());
  return seeds;
}

// Level ground with two runways a side.
sim::Mission airfield();

// Without the kinds, explosions, sprites and frames that it can do without.
sim::Mission stripped(sim::Mission mission);

// Of stripped missions under both rulesets, at the start and with things in the air.
std::vector<sim::World> seed_worlds();

// With guns firing and bombs falling.
void play_ticks(sim::World& world, int ticks);

}  // namespace sortie::libfuzzer
