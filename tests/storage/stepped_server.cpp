#include "stepped_server.h"

#include <utility>

#include <fmt/format.h>

#include "match/request.h"

namespace sortie::host {
namespace {

// The least that a mission can be, since decoding it is most of what a start costs.
sim::Mission least_mission() {
  sim::Mission mission{.name = "least",
                       .ground = std::vector(320, 50),
                       .runways = {{.x = 40}, {.x = 240, .side = 2}},
                       .sprites = {{"dot", std::vector(4, sim::Frame{{"#"}})}}};
  using enum sim::Category;
  for (const sim::Category category : {Plane, Shot, Bomb, Missile, Flare, Bird}) {
    mission.kinds.push_back({.name = std::string(sim::name_of(category)),
                             .category = category,
                             .sprite = "dot",
                             .wreck_sprite = "dot"});
  }
  return mission;
}

const match::Settings& storm_settings() {
  static const match::Settings kSettings =
      match::make_settings({.choices = {.ticks = kRoundTicks}, .seats = 2}, least_mission());
  return kSettings;
}

template <typename Item>
Item take_first(std::deque<Item>& items) {
  Item first = std::move(items.front());
  items.pop_front();
  return first;
}

}  // namespace

void Player::send(const wire::Frames& frames) {
  wire::Decoder decoder(wire::kMaxDownloadBytes);
  decoder.feed(*frames);
  for (v1::Envelope message; decoder.next(message);) {
    if (message.has_welcome())
      seat = message.welcome().has_seat() ? static_cast<int>(message.welcome().seat()) : sim::kNone;
    if (message.has_finish()) {
      const v1::Finish& result = results.emplace_back(message.finish());
      if (!result.recording().empty()) machine_.announced[result.recording()] = result.sha256();
    }
    if (!message.has_notice()) continue;
    const std::string& text = notices.emplace_back(message.notice().text());
    if (const std::size_t end = text.find(" with SHA-256 "); end != std::string::npos) {
      const std::size_t start = text.rfind(' ', end - 1) + 1;
      machine_.announced[text.substr(start, end - start)] = text.substr(text.rfind(' ') + 1, 64);
    }
  }
}

SteppedServer::SteppedServer(Machine& machine)
    : machine_(machine),
      options_{.defaults = storm_settings(),
               .record_dir = kFolder,
               .disk = &machine.disk,
               .log = [&machine](const LogEntry& entry) { machine.log.push_back(entry); }},
      storage_(options_, {.post = [this](std::function<void()> job) { jobs_.push_back(std::move(job)); },
                          .writer = this,
                          .clock =
                              [&machine] {
                                return std::chrono::system_clock::time_point(machine.now.time_since_epoch());
                              }}),
      library_(kFolder, options_.log,
               {.disk = &machine.disk,
                .watch = machine.disk.watch(kFolder),
                .index = Machine::kIndex,
                .has_reader = false}) {
  try {
    recover_matches(storage_, std::bind_front(&SteppedServer::make_secret, this),
                    [this](RecoveredMatch found) {
                      if (found.round)
                        resumed[found.round->unfinished.id] = found.round->unfinished.world.tick;
                      Hosted& hosted = matches[found.store->name()];
                      hosted.store = found.store;
                      std::move(found).revive(hosted.match, services(hosted), machine_.now);
                    });
  } catch (...) {
    shut_down();
    throw;
  }
  for (auto& [name, hosted] : matches) join(hosted, std::nullopt);
}

SteppedServer::~SteppedServer() { shut_down(); }

// Nothing more reaches the disk, as after a kill.
void SteppedServer::shut_down() {
  machine_.disk.on_tick_thread = false;
  matches.clear();
  jobs_.clear();
}

std::string SteppedServer::make_secret() { return fmt::format("{:08}", ++machine_.secrets); }

match::Services SteppedServer::services(Hosted& hosted) {
  match::Services services{.make_secret = std::bind_front(&SteppedServer::make_secret, this)};
  hosted.store->connect(services, [] {});
  return services;
}

SteppedServer::Hosted& SteppedServer::create(const std::string& name) {
  machine_.disk.on_tick_thread = true;
  Hosted& hosted = matches[name];
  hosted.store = storage_.make_store(
      storage_.new_match(name, name.starts_with("private") ? "salt:digest" : "", make_secret()));
  hosted.match.emplace(name, storm_settings(), services(hosted), match::Match::Origin::Created, machine_.now);
  join(hosted, 1);
  return hosted;
}

void SteppedServer::join(Hosted& hosted, std::optional<int> seat) {
  v1::Hello hello;
  hello.set_match(hosted.store->name());
  hello.set_protocol_version(wire::kProtocolVersion);
  hello.set_role(v1::ROLE_PLAYER);
  hello.set_name("Ann");
  hello.set_secret("the secret of the player Ann");
  if (seat) hello.set_seat(*seat);
  hosted.player = std::make_shared<Player>(machine_);
  act(hosted, [&](match::Match& match) { match.join(hosted.player, hello, machine_.now); });
}

void SteppedServer::order(Hosted& hosted, v1::Order::Kind kind) {
  act(hosted, [&](match::Match& match) {
    match::Order order{.admin = true};
    order.message.set_kind(kind);
    try {
      match.carry_out(order, machine_.now);
    } catch (const wire::ProtocolError&) {  // NOLINT(bugprone-empty-catch): it is not the time for that.
    }
  });
}

void SteppedServer::suspend_all() {
  for (auto& [name, hosted] : matches)
    act(hosted, [&](match::Match& match) { match.suspend("the server is restarting", machine_.now); });
}

// As MatchHost does.
void SteppedServer::act(Hosted& hosted, const std::function<void(match::Match&)>& action) {
  if (!hosted.match) return;
  machine_.disk.on_tick_thread = true;
  action(*hosted.match);
  hosted.store->deliver(*hosted.match, machine_.now);
  hosted.match->advance(machine_.now);
  hosted.store->save();
  if (hosted.match->closed()) {
    std::exchange(hosted.store, nullptr)->close(/*keep=*/hosted.match->suspended());
    hosted.match.reset();
  }
  machine_.disk.on_tick_thread = false;
}

void SteppedServer::play(wire::Duration time) {
  machine_.now += time;
  for (auto& [name, hosted] : matches) act(hosted, [](match::Match&) {});
}

void SteppedServer::check() {
  machine_.disk.on_tick_thread = true;
  storage_.check(machine_.now);
  machine_.disk.on_tick_thread = false;
}

void SteppedServer::run_job() {
  if (!jobs_.empty()) take_first(jobs_)();
}

void SteppedServer::drain_one() {
  ++drains_;
  if (queues_.empty()) return;
  const Queue queue = take_first(queues_);
  if (queue->is_done()) return;
  queues_.push_back(queue);
  queue->end_run();
  if (queue->drain()) commits_.push_back(queue);
}

void SteppedServer::commit_one() {
  if (!commits_.empty()) take_first(commits_)->commit();
}

void SteppedServer::work() {
  while (!jobs_.empty()) run_job();
  for (std::size_t left = queues_.size() + 1; left > 0; --left) drain_one();
  while (!commits_.empty()) commit_one();
  while (!jobs_.empty()) run_job();
}

void SteppedServer::settle() {
  for (int pass = 0; pass < 5; ++pass) {
    check();
    work();
    play({});
  }
}

}  // namespace sortie::host
