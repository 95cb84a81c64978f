// The least that an Asio server can do for `sortie load`: one thread, one timer for each four connections, a
// message like a real tick's written to each, and whatever comes back read and thrown away.
#include <array>
#include <iostream>
#include <list>
#include <string>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "sim/world/input.h"
#include "wire/framing.h"

namespace sortie {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t kSeats = 4;

struct Player {
  tcp::socket socket;
  std::array<char, 256> incoming{};

  void discard() {
    socket.async_read_some(asio::buffer(incoming), [this](error_code error, std::size_t /*size*/) {
      if (!error) discard();
    });
  }
};

class Table {
 public:
  explicit Table(asio::io_context& context) : timer_(context) {}

  [[nodiscard]] bool full() const { return players_.size() == kSeats; }

  void seat(tcp::socket socket) {
    socket.set_option(tcp::no_delay(true));
    socket.non_blocking(true);
    players_.emplace_back(Player{std::move(socket)}).discard();
    if (!full()) return;
    message_.mutable_roster()->set_pacing(v1::PACING_REALTIME);
    message_.mutable_roster()->set_tick_rate(wire::kDefaultTickRate);
    broadcast();
    message_.mutable_tick()->set_hash(1);
    message_.mutable_tick()->mutable_inputs()->Resize(kSeats, sim::input::kThrottleUp);
    timer_.expires_after({});
    tick();
  }

 private:
  void tick() {
    timer_.expires_at(timer_.expiry() + wire::tick_period(wire::kDefaultTickRate));
    timer_.async_wait([this](error_code /*error*/) {
      broadcast();
      message_.mutable_tick()->set_tick(message_.tick().tick() + 1);
      tick();
    });
  }

  void broadcast() {
    const std::string frame = wire::encode(message_);
    error_code ignored;
    for (Player& player : players_) player.socket.write_some(asio::buffer(frame), ignored);
  }

  asio::steady_timer timer_;
  std::list<Player> players_;
  v1::Envelope message_;
};

void accept(asio::io_context& context, tcp::acceptor& acceptor, std::list<Table>& tables) {
  acceptor.async_accept([&](error_code error, tcp::socket socket) {
    if (error) throw boost::system::system_error(error);
    if (tables.empty() || tables.back().full()) tables.emplace_back(context);
    tables.back().seat(std::move(socket));
    accept(context, acceptor, tables);
  });
}

}  // namespace
}  // namespace sortie

int main() {
  using namespace sortie;
  asio::io_context context(1);
  tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), 0});
  std::list<Table> tables;
  accept(context, acceptor, tables);
  std::cout << "listening on " << acceptor.local_endpoint() << '\n' << std::flush;
  context.run();
}
