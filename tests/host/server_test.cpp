// The in-process server, on loopback. The end-to-end tests do far more; these also run under the sanitizers.
#include "host/server.h"

#include <atomic>
#include <filesystem>
#include <future>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <unistd.h>

#include "client-cli/load/load_generator.h"
#include "client-cli/net/rpc_client.h"
#include "client-cli/net/server_connection.h"
#include "match/request.h"
#include "mission/load.h"
#include "recording/file.h"
#include "sim/world/hash.h"

namespace sortie::host {
namespace {

using net::RpcClient;

struct Player {
  Player(const Server& server, const std::string& match, const std::string& password = "")
      : client({.match = match,
                .pilot = [](const sim::World& world, int seat) { return pilot::fly(world, seat); },
                .credentials = {.password = password}},
               {}),
        connection(server.address(), client) {}

  client::Client client;
  net::ServerConnection connection;
};

class Hosting : public testing::Test {
 protected:
  ~Hosting() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] ServerOptions options(int ticks) const {
    const match::Request request{.choices = {.ticks = ticks}, .pacing = wire::Pacing::Lockstep};
    return {.listen = {.port = 0},
            .defaults = match::make_settings(request, mission::load_builtin("dogfight").mission),
            .record_dir = folder};
  }

  const std::filesystem::path folder = testing::TempDir() + "sortie-hosting-" + std::to_string(::getpid());
};

void poll_until(Player& first, Player& second, const std::function<bool(const client::Client&)>& done) {
  while (!done(first.client) || !done(second.client)) {
    first.connection.poll(std::chrono::milliseconds(1));
    second.connection.poll(std::chrono::milliseconds(1));
  }
}

bool has_ended(const client::Client& client) { return client.outcome().has_value(); }

TEST_F(Hosting, PlayersAreToldOfTheEndOnceTheRecordingIsWhole) {
  const Server server(options(30));
  Player first(server, "../m");
  Player second(server, "../m");
  poll_until(first, second, has_ended);

  const client::Outcome& outcome = *first.client.outcome();
  EXPECT_THAT(outcome.recording, testing::StartsWith("___m-"));
  EXPECT_EQ(recording::sha256_of(folder / outcome.recording), outcome.sha256);
  recording::Playback playback = recording::open_playback(folder / outcome.recording);
  playback.seek(30);
  EXPECT_EQ(sim::state_hash(playback.world()), outcome.hash);

  v1::Envelope request;
  request.mutable_list_recordings();
  EXPECT_EQ(RpcClient(server.address(), "m")
                .ask(request, v1::Envelope::kRecordingList)
                .recording_list()
                .recordings_size(),
            1);
}

TEST_F(Hosting, AServerThatIsDestroyedEndsItsMatchesFirst) {
  std::optional<Server> server(std::in_place, options(0));
  Player first(*server, "m");
  Player second(*server, "m");
  poll_until(first, second,
             [](const client::Client& client) { return client.world() && client.world()->tick > 5; });
  server.reset();
  poll_until(first, second, has_ended);
  EXPECT_EQ(first.client.outcome()->reason, "the server is stopping");
  EXPECT_TRUE(recording::is_finished(folder / second.client.outcome()->recording));
}

// It is the sanitizers that would see this go wrong.
TEST_F(Hosting, AServerThatIsDestroyedHangsUpOnItsVisitors) {
  std::optional<Server> server(std::in_place, options(0));
  RpcClient visitor(server->address(), "m");
  server.reset();
  v1::Envelope request;
  request.mutable_ping();
  EXPECT_THAT([&] { visitor.ask(request, v1::Envelope::kPong); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("the connection is lost")));
}

TEST_F(Hosting, AnAdminIsServedWhileAStrangersRequestGoesOn) {
  std::promise<void> begun;
  std::promise<void> released;
  ServerOptions slow = options(0);
  slow.admin_token = "token";
  slow.log = [&](const LogEntry& entry) {
    if (entry.message != "is created") return;
    begun.set_value();
    released.get_future().wait();
  };
  const Server server(std::move(slow));
  const std::jthread stranger([&] {
    v1::Envelope request;
    request.mutable_create_match();
    RpcClient(server.address(), "m").ask(request, v1::Envelope::kMatchCreated);
  });
  begun.get_future().wait();
  v1::Envelope request;
  request.mutable_ping();
  EXPECT_NO_THROW(
      RpcClient(server.address(), "m", {.admin_token = "token"}).ask(request, v1::Envelope::kPong));
  released.set_value();
}

// With one thread and a match that always has a tick due, others play only if it keeps giving way.
TEST_F(Hosting, AMatchThatNeverWaitsSharesItsThread) {
  ServerOptions one_thread = options(30);
  one_thread.threads = 1;
  const Server server(std::move(one_thread));
  v1::Envelope request;
  request.mutable_create_match()->set_seats(8);
  request.mutable_create_match()->set_bots(8);
  request.mutable_create_match()->set_ticks(1'000'000'000);
  RpcClient heavy(server.address(), "heavy");
  heavy.ask(request, v1::Envelope::kMatchCreated);

  Player first(server, "m");
  Player second(server, "m");
  poll_until(first, second, has_ended);
  request.mutable_list_matches();
  const v1::Roster roster = heavy.ask(request, v1::Envelope::kMatchList).match_list().matches(0);
  EXPECT_EQ(roster.phase(), v1::PHASE_RUNNING);
  EXPECT_GT(roster.tick(), 0);
}

// A log that stalls stands in for a tick that takes seconds.
TEST_F(Hosting, UploadedMatchesThatAreStuckHoldUpNoOther) {
  std::counting_semaphore<> stuck(0);
  std::promise<void> released;
  ServerOptions one_thread = options(30);
  one_thread.threads = 1;
  one_thread.log = [&, release = released.get_future().share()](const LogEntry& entry) {
    if (!entry.match.starts_with("stuck") || !entry.message.starts_with("starts")) return;
    stuck.release();
    release.wait();
  };
  const Server server(std::move(one_thread));
  const auto upload = [&](const std::string& name, int bots) {
    v1::Envelope request;
    request.mutable_create_match()->set_seats(2);
    request.mutable_create_match()->set_bots(bots);
    request.mutable_create_match()->add_files()->set_contents(
        R"({"version": 1, "ground": [[0, 50], [999, 50]], "runways": [{"x": 80}], "mirror": true})");
    RpcClient(server.address(), name).ask(request, v1::Envelope::kMatchCreated);
  };
  for (const char* name : {"stuck 1", "stuck 2"}) {
    upload(name, 2);
    stuck.acquire();
  }
  std::future<void> order = std::async(std::launch::async, [&] {
    v1::Envelope request;
    request.mutable_order()->set_kind(v1::Order::LIST);
    RpcClient(server.address(), "stuck 1", {.secret = std::string(20, 's')})
        .ask(request, v1::Envelope::kOrderDone);
  });
  upload("uploaded", 0);
  for (const char* name : {"built-in", "uploaded"}) {
    Player first(server, name);
    Player second(server, name);
    poll_until(first, second, has_ended);
    EXPECT_EQ(first.client.outcome()->reason, "");
  }
  v1::Envelope request;
  request.mutable_list_matches();
  RpcClient(server.address(), "any").ask(request, v1::Envelope::kMatchList);
  released.set_value();
  // Had the list waited behind the order, that would have timed out.
  EXPECT_THAT([&] { order.get(); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("match's host")));
}

TEST_F(Hosting, AnErrorInOneMatchEndsOnlyThatMatch) {
  ServerOptions faulty = options(30);
  faulty.threads = 1;
  faulty.log = [](const LogEntry& entry) {
    if (entry.match == "doomed" && entry.message.starts_with("starts")) throw std::logic_error("a fault");
  };
  const std::shared_ptr<Metrics> metrics = faulty.metrics;
  const Server server(std::move(faulty));
  Player bystander(server, "m");
  while (!bystander.client.joined()) bystander.connection.poll(std::chrono::milliseconds(1));

  Player first(server, "doomed");
  Player second(server, "doomed");
  EXPECT_THAT([&] { poll_until(first, second, has_ended); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("an error in the server")));

  Player latecomer(server, "m");
  poll_until(bystander, latecomer, has_ended);
  EXPECT_EQ(bystander.client.outcome()->reason, "");
  EXPECT_TRUE(recording::is_finished(folder / bystander.client.outcome()->recording));
  EXPECT_EQ(metrics->matches_failed, 1);
}

// The machine's disk, which notes who asks it for a file or a name, and can keep them waiting.
class StallingDisk final : public disk::Disk {
 public:
  using Path = const std::filesystem::path&;

  std::unique_ptr<disk::Descriptor> open(Path path, disk::OpenMode mode) override {
    return enter().open(path, mode);
  }
  std::optional<disk::Status> status(Path path, disk::Links links) override {
    return enter().status(path, links);
  }
  std::vector<std::string> list(Path path) override { return enter().list(path); }
  bool make_folder(Path path, std::filesystem::perms mode) override {
    return enter().make_folder(path, mode);
  }
  void rename(Path from, Path to) override { enter().rename(from, to); }
  void remove(Path path) override { enter().remove(path); }
  void sync_folder(Path path) override { enter().sync_folder(path); }
  void check_writable(Path path) override { enter().check_writable(path); }
  bool is_full(Path path) override { return enter().is_full(path); }

  void stall(bool stalled) {
    stalled_ = stalled;
    stalled_.notify_all();
  }

  bool was_called_by(std::thread::id thread) {
    const std::scoped_lock lock(mutex_);
    return callers_.contains(thread);
  }

 private:
  disk::Disk& enter() {
    stalled_.wait(true);
    const std::scoped_lock lock(mutex_);
    callers_.insert(std::this_thread::get_id());
    return disk::local_disk();
  }

  std::atomic<bool> stalled_ = false;
  std::mutex mutex_;
  std::set<std::thread::id> callers_;
};

TEST_F(Hosting, AMatchIsMadePlayedAndEndedWhileTheDiskHasStalledAndIsRecordedAfterwards) {
  StallingDisk slow;
  std::promise<std::thread::id> ended;
  std::promise<void> recorded;
  ServerOptions one_thread = options(30);
  one_thread.threads = 1;
  one_thread.disk = &slow;
  one_thread.log = [&](const LogEntry& entry) {
    if (entry.message.starts_with("ends after")) ended.set_value(std::this_thread::get_id());
    if (entry.message.starts_with("is recorded in")) recorded.set_value();
  };
  std::optional<Server> server(std::move(one_thread));
  slow.stall(true);
  Player first(*server, "m", "sesame");
  Player second(*server, "m", "sesame");
  poll_until(first, second,
             [](const client::Client& client) { return client.world() && client.world()->over(); });
  const std::thread::id tick_thread = ended.get_future().get();
  EXPECT_FALSE(first.client.outcome() && !first.client.outcome()->recording.empty());

  slow.stall(false);
  recorded.get_future().wait();
  server.reset();
  EXPECT_FALSE(slow.was_called_by(tick_thread));
}

TEST(Metrics, TheHistogramOfLatenessCountsEachTickUnderEveryBoundThatItMeets) {
  Metrics metrics;
  for (const int microseconds : {0, 10'000, 10'001, 2'000'000})
    metrics.note_lateness(std::chrono::microseconds(microseconds));
  for (const char* line : {R"(_bucket{le="0.005"} 1)", R"(_bucket{le="0.01"} 2)", R"(_bucket{le="0.5"} 3)",
                           R"(_bucket{le="+Inf"} 4)", "_sum 2.02", "_count 4"}) {
    EXPECT_THAT(metrics.to_prometheus(),
                testing::HasSubstr(std::string("sortie_tick_lateness_seconds") + line));
  }
}

TEST_F(Hosting, ManyMatchesRunAndAreRecordedOnManyThreads) {
  ServerOptions busy = options(0);
  busy.threads = 4;
  busy.defaults.pacing = wire::Pacing::Realtime;
  busy.defaults.tick_rate = 50;
  std::optional<Server> server(std::move(busy));
  EXPECT_GT(cli::apply_load(
                {.server = server->address(), .matches = 8, .seats = 2, .length = std::chrono::seconds(1)})
                .ticks,
            0);
  server.reset();
  const auto is_whole = [](const auto& file) { return recording::is_finished(file.path()); };
  EXPECT_EQ(std::ranges::count_if(std::filesystem::directory_iterator(folder), is_whole), 8);
}

}  // namespace
}  // namespace sortie::host
