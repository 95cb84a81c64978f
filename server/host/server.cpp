#include "host/server.h"

#include <algorithm>
#include <array>
#include <thread>
#include <utility>
#include <vector>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <fmt/format.h>

#include "host/admission/handshake.h"
#include "host/request_handler.h"
#include "host/storage/recording_folder.h"
#include "host/storage/retention.h"
#include "text/text.h"

namespace sortie::net {
namespace {

using asio::ip::tcp;

constexpr wire::Duration kAcceptRetryTime = std::chrono::milliseconds(100);
// For clients to read that the server is stopping.
constexpr wire::Duration kFarewellTime = std::chrono::seconds(1);

// Of a name with both kinds of address, every client can reach the IPv4 one.
tcp::endpoint listening_endpoint(asio::io_context& context, const Address& address) {
  const auto found = tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                                    tcp::resolver::passive | tcp::resolver::numeric_service);
  const auto ipv4 = std::find_if(found.begin(), found.end(),
                                 [](const auto& each) { return each.endpoint().address().is_v4(); });
  return (ipv4 == found.end() ? found.begin() : ipv4)->endpoint();
}

}  // namespace

class Server::Host {
 public:
  explicit Host(ServerOptions options);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  [[nodiscard]] const Address& address() const { return options_.listen; }
  Directory& directory() { return directory_; }

 private:
  // A visitor's connection has its socket in one context and its timer in another, so all must drop their
  // handlers before any is destroyed.
  struct Context : asio::io_context {
    using asio::io_context::shutdown;
  };

  // It waits for work even while it has none.
  struct Office : Context {
    asio::executor_work_guard<executor_type> work{get_executor()};
  };

  void listen();
  void accept();
  void sweep();
  void run(asio::io_context& context) const;

  ServerOptions options_;
  Guard guard_{options_};
  Context context_;
  Office front_office_;
  Office back_office_;
  recording::WriterThread writer_thread_;
  Directory directory_{context_, options_, guard_, writer_thread_};
  Reception reception_{
      directory_, options_, guard_, {front_office_.get_executor(), back_office_.get_executor()}};
  Gate gate_{options_, guard_, std::bind_front(&Reception::receive, &reception_)};
  asio::steady_timer sweep_timer_{back_office_};
  tcp::acceptor acceptor_{asio::make_strand(context_)};
  asio::steady_timer retry_{acceptor_.get_executor()};
  std::vector<std::jthread> threads_;
};

Server::Host::Host(ServerOptions options) : options_(std::move(options)) {
  match::check(options_.defaults);
  listen();
  if (!options_.record_dir.empty()) {
    prepare_folder(options_.record_dir);
    if (options_.resume) directory_.resume_all();
    sweep();
  }
  accept();
  const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  for (int left = options_.threads > 0 ? options_.threads : cores; left > 0; --left)
    threads_.emplace_back([this] { run(context_); });
  threads_.emplace_back([this] { run(front_office_); });
  threads_.emplace_back([this] { run(back_office_); });
}

Server::Host::~Host() {
  directory_.close_all(Room::Parting::Stop);
  asio::post(acceptor_.get_executor(), [this] { acceptor_.close(); });
  context_.run_for(kFarewellTime);
  const std::array<Context*, 3> contexts{&context_, &front_office_, &back_office_};
  for (Context* const context : contexts) context->stop();
  threads_.clear();
  for (Context* const context : contexts) context->shutdown();
}

void Server::Host::listen() {
  try {
    const tcp::endpoint endpoint = listening_endpoint(context_, options_.listen);
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    acceptor_.bind(endpoint);
    acceptor_.listen();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}", to_string(options_.listen), error.code().message()));
  }
  options_.listen.port = acceptor_.local_endpoint().port();
}

void Server::Host::accept() {
  acceptor_.async_accept(asio::any_io_executor(context_.get_executor()),
                         [this](ErrorCode error, Socket socket) {
                           if (!acceptor_.is_open()) return;
                           if (error) {  // Out of descriptors, most likely, until some client goes.
                             ++options_.metrics->accept_failures;
                             retry_.expires_after(kAcceptRetryTime);
                             return retry_.async_wait([this](ErrorCode /*error*/) { accept(); });
                           }
                           accept();
                           const asio::any_io_executor strand = asio::make_strand(context_);
                           asio::post(strand, [this, strand, socket = std::move(socket)]() mutable {
                             gate_.meet(std::move(socket), strand);
                           });
                         });
}

void Server::Host::sweep() {
  wire::Duration pause = std::chrono::seconds(1);
  try {
    pause = sweep_recordings(options_);
  } catch (const std::filesystem::filesystem_error& error) {
    options_.log({"cannot look through the recordings: " + error.code().message(), LogEntry::Level::Error});
  }
  sweep_timer_.expires_after(pause);
  sweep_timer_.async_wait([this](ErrorCode /*error*/) { sweep(); });
}

// An error outside any match costs only the connection that met it.
void Server::Host::run(asio::io_context& context) const {
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::exception& error) {
      options_.log({"a connection has failed: " + text::printable(error.what()), LogEntry::Level::Error});
    }
  }
}

Server::Server(ServerOptions options) : host_(std::make_unique<Host>(std::move(options))) {}

Server::~Server() = default;

void Server::drain() { host_->directory().drain(); }

void Server::suspend() { host_->directory().close_all(Room::Parting::Suspend); }

const Address& Server::address() const { return host_->address(); }

}  // namespace sortie::net
