#include "client-cli/online/match_request.h"

#include <algorithm>
#include <iostream>

#include "command_line/setup_flags.h"
#include "mission/load.h"
#include "mission/write.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

bool names_files(const mission::SetupOptions& choices) {
  if (choices.missions.size() != 1) return !choices.missions.empty();
  return std::ranges::count(mission::builtin_names(), text::lower_case(choices.missions.front())) == 0;
}

// Layers are sent as one file.
void attach_mission(const mission::SetupOptions& choices, v1::CreateMatch& out) {
  if (names_files(choices)) {
    v1::MissionFile& file = *out.add_files();
    file.set_name("upload.json");
    file.set_contents(mission::to_json(command_line::load_mission(choices, std::cerr)));
  } else if (!choices.missions.empty()) {
    out.set_mission(text::lower_case(choices.missions.front()));
  }
}

}  // namespace

bool needs_upload(const match::Request& request) {
  return names_files(request.choices) || std::ranges::any_of(request.playlist, needs_upload);
}

v1::CreateMatch encode_request(const match::Request& request) {
  v1::CreateMatch message;
  match::encode(request, message);
  attach_mission(request.choices, message);
  for (int round = 0; round < message.playlist_size(); ++round)
    attach_mission(request.playlist[round].choices, *message.mutable_playlist(round));
  return message;
}

}  // namespace sortie::cli
