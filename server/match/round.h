// One round of a match, from its first world to its result: when each tick is sealed, and its recording.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "match/connections.h"
#include "match/seat_inputs.h"
#include "match/seating.h"
#include "match/services.h"
#include "match/settings.h"
#include "match/timeline.h"
#include "recording/ledger.h"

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
    TickBudget& budget;
  };

  Round(Context context, std::string id);
  Round(Context context, std::string id, sim::World resumed, recording::Lineup lineup,
        std::unique_ptr<recording::Writer> writer);

  void start(const std::string& match_name, wire::Time now);
  // From the present tick, in place of any that it has.
  void open_recording(const std::string& match_name);
  // Seals one tick at most, so that a match which is behind, or waits for nobody, shares its thread. Says
  // when the next is due.
  wire::Time run(wire::Time now);
  // After a pause, and as one begins: the next tick is a whole period away, and no key is down.
  void restart_clock(wire::Time now);
  // The result, with the standings that it leads to. Then call `close_recording`.
  v1::Finish end(const std::string& reason, const v1::League& standings_before);
  // Call `finish` once it is closed, or at `save_deadline`.
  void close_recording(const std::string& reason, wire::Time now);
  void finish();
  // Leaves the recording unfinished.
  void abandon() { writer_.reset(); }

  // Call it after any change to the seating, or to a player's name.
  void note_seating(wire::Time now);
  void forget_inputs(int seat) { inputs_.reset(seat, world().tick); }
  // Returns a preview, if one was asked for and is to be had. Throws wire::ProtocolError.
  wire::Frames add_input(int seat, const v1::Control& control, bool paused);
  void record_chat(int seat, const std::string& name, const std::string& text);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool in_play() const { return state_ == State::Resuming || state_ == State::Running; }
  // Where lives are limited, whoever took a seat in mid-round would bring new ones.
  [[nodiscard]] bool takes_newcomers() const {
    return state_ == State::Waiting || (in_play() && world().stage->lives == 0);
  }
  [[nodiscard]] bool recorded() const { return writer_ != nullptr; }
  [[nodiscard]] wire::Time save_deadline() const { return save_deadline_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const sim::World& world() const { return timeline_.world(); }
  [[nodiscard]] const recording::Lineup& lineup() const { return lineup_; }
  // The message with the players' and the teams' scores.
  [[nodiscard]] wire::Frames scores() const;

 private:
  using SeatTotals = std::tuple<int, int, int, bool>;  // A seat's score, kills, deaths and presence.

  Round(Context context, std::string id, sim::World start, recording::Lineup lineup,
        std::unique_ptr<recording::Writer> writer, State state);
  [[nodiscard]] Claims list_occupants() const;
  void update_lineup();
  void record_seats();
  [[nodiscard]] sim::SeatSet forfeited_seats() const;

  wire::Time next_seal(wire::Time now);
  void seal(wire::Time now);
  void publish_scores(wire::Time now);

  Context match_;
  std::string id_;
  State state_ = State::Waiting;
  Timeline timeline_;
  SeatInputs inputs_;
  recording::Lineup lineup_;
  recording::Ledger ledger_;
  Claims occupants_;  // As claims, but with every bot.
  Claims saved_claims_;
  sim::SeatSet forfeited_;
  std::vector<SeatTotals> published_totals_;
  std::unique_ptr<recording::Writer> writer_;
  wire::Duration cost_since_snapshot_{};
  wire::Time last_seal_;  // In realtime, when it was due.
  wire::Time save_deadline_ = wire::kNever;
};

}  // namespace sortie::match
