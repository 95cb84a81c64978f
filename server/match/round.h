// One round of a match, from its first world to its result: when each tick is sealed, and its recording.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "match/connections.h"
#include "match/seating.h"
#include "match/services.h"
#include "match/settings.h"
#include "match/timeline.h"

namespace sortie::match {

class Round {
 public:
  enum class State : std::uint8_t {
    Waiting,   // In the lobby.
    Resuming,  // After a restart, until its players are back.
    Running,
    Saving,  // Over, but for closing the recording.
    Ended,
  };

  // The parts of the match that outlast a round.
  struct Context {
    const Settings& settings;
    const Services& services;
    Seating& seating;
    Connections& connections;
  };

  Round(Context context, std::string id);
  Round(Context context, std::string id, sim::World resumed, std::unique_ptr<recording::Writer> writer);

  void start(const std::string& match_name, wire::Time now);
  // Seals one tick at most, so that a match which is behind, or waits for nobody, shares its thread. Says
  // when the next is due.
  wire::Time run(wire::Time now);
  // Returns whether that changed anything.
  bool pause(bool paused, wire::Time now);
  // A newcomer to a lockstep round has the whole timeout for its first input.
  void note_newcomer(wire::Time now);
  // Has the recording closed. Call `finish` once it is, or at `save_deadline`.
  void end(const std::string& reason, wire::Time now);
  void finish(const std::string& recording, const std::string& sha256);
  // Leaves the recording unfinished.
  void abandon() { writer_.reset(); }

  void record_seats();
  void record_chat(int seat, const std::string& name, const std::string& text);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool in_play() const { return state_ == State::Resuming || state_ == State::Running; }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] bool recorded() const { return writer_ != nullptr; }
  [[nodiscard]] wire::Time save_deadline() const { return save_deadline_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const sim::World& world() const { return timeline_.world(); }
  [[nodiscard]] const v1::Envelope& result() const { return result_; }

 private:
  void open_recording(const std::string& match_name, wire::Time now);
  wire::Time next_seal(wire::Time now);
  void seal(wire::Time now);

  Context match_;
  std::string id_;
  State state_ = State::Waiting;
  Timeline timeline_;
  std::unique_ptr<recording::Writer> writer_;
  v1::Envelope result_;
  wire::Time last_seal_;  // In realtime, when it was due.
  wire::Time save_deadline_ = wire::kNever;
  bool paused_ = false;
};

}  // namespace sortie::match
