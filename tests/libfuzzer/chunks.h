// A recording as a list of chunks, and each chunk as its message.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "recording/format/chunk.h"

namespace sortie::libfuzzer {

// Throws recording::BadRecording or recording::BadChunk.
std::vector<recording::Chunk> chunks_of(std::string_view file);

// An empty message of the type that such a chunk holds. Any other kind gets an Envelope, which only clients
// read.
std::unique_ptr<google::protobuf::Message> message_for(recording::ChunkKind kind);

// Of the seed worlds: a few ticks each, with every kind of chunk and of note.
std::vector<std::string> seed_recordings();

}  // namespace sortie::libfuzzer
