// Plays a whole recording once, a tick at a time, which verifies it, and keeps its events to search. Those
// that are only for show, and the comings and goings of shots and debris, are left out.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "recording/playback.h"

namespace sortie::replay {

// Past this only lost planes are kept, and past half as much again nothing is.
inline constexpr std::size_t kMaxIndexBytes = std::size_t{64} << 20;

struct IndexedEvent {
  sim::EventId id;
  std::uint32_t lineup = 0;  // In EventIndex::lineups.
  sim::Event event;
};

class EventIndex {
 public:
  // Throws recording::BadRecording.
  explicit EventIndex(recording::Source source, std::size_t max_bytes = kMaxIndexBytes);

  // Plays a tick, and returns false once there is none.
  bool work();
  [[nodiscard]] bool done() const { return done_; }
  // How far it has come, and what it has found wrong.
  [[nodiscard]] recording::Playback& playback() { return playback_; }

  // In the order that they happened.
  [[nodiscard]] const std::deque<IndexedEvent>& events() const { return events_; }
  // Who had the seats, as sentences call them, each time that this changed.
  [[nodiscard]] const std::vector<std::vector<std::string>>& lineups() const { return lineups_; }
  // All who have had a seat, up to recording::kMaxPlayers.
  [[nodiscard]] const std::set<std::string>& pilots() const { return pilots_; }
  // The names of the types that it has events of.
  [[nodiscard]] std::vector<std::string> types() const;
  // The tick from which events were left out for want of room.
  [[nodiscard]] std::optional<sim::Tick> full_from() const { return full_from_; }

  [[nodiscard]] bool is_plane_loss(const sim::Event& event) const;
  [[nodiscard]] std::string sentence(const IndexedEvent& row) const;

 private:
  void note_lineup();
  void add(int index);

  recording::Playback playback_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  bool done_ = false;
  std::deque<IndexedEvent> events_;
  std::map<sim::EventId, std::string> losses_;  // Only these sentences need the rest of their tick.
  std::vector<std::string> names_;              // The latest lineup, as the playback has it.
  std::vector<std::vector<std::string>> lineups_;
  std::set<std::string> pilots_;
  std::bitset<sim::kCountOf<sim::EventType>> types_;
  std::optional<sim::Tick> full_from_;
};

}  // namespace sortie::replay
