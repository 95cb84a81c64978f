#include <string>

#include "codec/scoreboard.h"
#include "recording/result.h"

std::string last_hash(const std::string& bytes) {
  using namespace sortie;
  recording::Playback playback(recording::from_bytes(bytes));
  return codec::hash_text(recording::read_result(playback).hash());
}
