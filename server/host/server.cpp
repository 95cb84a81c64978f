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
#include "host/storage/disk_thread.h"
#include "host/storage/retention.h"
#include "recording/writer_thread.h"
#include "text/text.h"

namespace sortie::host {
namespace {

using asio::ip::tcp;
using net::ErrorCode;

constexpr wire::Duration kAcceptRetryTime = std::chrono::milliseconds(100);
// For clients to read that the server is stopping.
constexpr wire::Duration kShutdownGrace = std::chrono::seconds(1);

// Of a name with both kinds of address, every client can reach the IPv4 one.
tcp::endpoint listening_endpoint(asio::io_context& context, const net::Address& address) {
  const auto found = tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                                    tcp::resolver::passive | tcp::resolver::numeric_service);
  const auto ipv4 = std::find_if(found.begin(), found.end(),
                                 [](const auto& each) { return each.endpoint().address().is_v4(); });
  return (ipv4 == found.end() ? found.begin() : ipv4)->endpoint();
}

}  // namespace

class Server::Impl {
 public:
  explicit Impl(ServerOptions options);
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl();

  [[nodiscard]] const net::Address& address() const { return options_.listen; }
  MatchRegistry& registry() { return registry_; }
  void reload();

 private:
  // A visitor's connection has its socket in one context and its timer in another, so all must drop their
  // handlers before any is destroyed.
  struct Context : asio::io_context {
    using asio::io_context::shutdown;
  };

  // It waits for work even while it has none.
  struct IdleContext : Context {
    asio::executor_work_guard<executor_type> work{get_executor()};
  };

  void listen();
  void accept();
  void sweep();
  void check_storage();
  void save_bans_again();
  void run(asio::io_context& context) const;

  ServerOptions options_;
  Admission admission_{options_};
  StorageFault bans_fault_{options_};
  Context context_;
  IdleContext visitors_;
  IdleContext admins_;
  IdleContext passwords_;
  IdleContext sweeps_;
  BackgroundPool background_{options_.log};
  Storage storage_{
      options_, {[this](std::function<void()> job) { disk_thread_.post(std::move(job)); }, &writer_thread_}};
  Library library_{options_.record_dir, options_.log, {.disk = options_.disk}};
  Sweeper sweeper_{options_, library_};
  DiskThread disk_thread_{options_.log};
  recording::WriterThread writer_thread_;
  MatchRegistry registry_{
      {context_, background_, options_, storage_, admission_.bans()}, admission_, passwords_.get_executor()};
  RequestHandler request_handler_{
      registry_, options_, admission_, library_, {visitors_.get_executor(), admins_.get_executor()}};
  Handshake handshake_{options_, admission_, std::bind_front(&RequestHandler::receive, &request_handler_)};
  asio::steady_timer sweep_timer_{sweeps_};
  asio::steady_timer check_timer_{passwords_};  // A thread that never waits for the disk.
  tcp::acceptor acceptor_{asio::make_strand(context_)};
  asio::steady_timer retry_{acceptor_.get_executor()};
  std::vector<std::jthread> threads_;
};

Server::Impl::Impl(ServerOptions options) : options_(std::move(options)) {
  match::check(options_.defaults);
  listen();
  storage_.on_remade = [this] { asio::post(admins_, [this] { save_bans_again(); }); };
  if (!options_.record_dir.empty()) {
    if (options_.resume) registry_.resume_all();
    sweep();
  }
  check_storage();
  accept();
  const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  for (int left = options_.threads > 0 ? options_.threads : cores; left > 0; --left)
    threads_.emplace_back([this] { run(context_); });
  for (Context* const context : {&visitors_, &admins_, &passwords_, &sweeps_})
    threads_.emplace_back([this, context] { run(*context); });
}

Server::Impl::~Impl() {
  registry_.close_all(MatchHost::CloseMode::Stop);
  asio::post(acceptor_.get_executor(), [this] { acceptor_.close(); });
  context_.run_for(kShutdownGrace);
  const std::array<Context*, 5> contexts{&context_, &visitors_, &admins_, &passwords_, &sweeps_};
  for (Context* const context : contexts) context->stop();
  threads_.clear();
  background_.shutdown();
  disk_thread_.drain();  // Its jobs use the writer thread, whose last jobs use it in turn.
  for (Context* const context : contexts) context->shutdown();
}

void Server::Impl::listen() {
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

void Server::Impl::accept() {
  acceptor_.async_accept(asio::any_io_executor(context_.get_executor()),
                         [this](ErrorCode error, net::Socket socket) {
                           if (!acceptor_.is_open()) return;
                           if (error) {  // Out of descriptors, most likely, until some client goes.
                             ++options_.metrics->accept_failures;
                             retry_.expires_after(kAcceptRetryTime);
                             return retry_.async_wait([this](ErrorCode /*error*/) { accept(); });
                           }
                           accept();
                           const asio::any_io_executor strand = asio::make_strand(context_);
                           asio::post(strand, [this, strand, socket = std::move(socket)]() mutable {
                             handshake_.start(std::move(socket), strand);
                           });
                         });
}

void Server::Impl::sweep() {
  sweep_timer_.expires_after(sweeper_.sweep());
  sweep_timer_.async_wait([this](ErrorCode /*error*/) { sweep(); });
}

// On the admins' thread, which alone changes the bans.
void Server::Impl::reload() {
  const auto attempt = [this](std::string_view what, const auto& read) {
    try {
      read();
      options_.log({fmt::format("reloaded the {}", what)});
    } catch (const std::exception& error) {
      ++options_.metrics->reloads_failed;
      options_.log(
          {fmt::format("kept the old {}: {}", what, text::printable(error.what())), LogEntry::Level::Error});
    }
  };
  asio::post(admins_, [this, attempt] {
    if (!options_.tls_certificate.empty()) attempt("certificate", [this] { handshake_.load_certificate(); });
    if (options_.ban_file.empty()) return;
    attempt("bans", [this] {
      admission_.bans().load();
      registry_.enforce_bans();
    });
  });
}

void Server::Impl::check_storage() {
  storage_.check(now());
  if (bans_fault_.raised()) asio::post(admins_, [this] { save_bans_again(); });
  check_timer_.expires_after(Storage::kCheckPeriod);
  check_timer_.async_wait([this](ErrorCode /*error*/) { check_storage(); });
}

void Server::Impl::save_bans_again() try {
  if (!options_.disk->exists(options_.ban_file)) admission_.bans().save();
  bans_fault_.clear("the bans are saved again");
} catch (const std::runtime_error& error) {
  bans_fault_.raise(std::string("cannot save the bans again: ") + error.what());
}

// An error outside any match costs only the connection that met it.
void Server::Impl::run(asio::io_context& context) const {
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::exception& error) {
      options_.log({"a connection has failed: " + text::printable(error.what()), LogEntry::Level::Error});
    }
  }
}

Server::Server(ServerOptions options) : impl_(std::make_unique<Impl>(std::move(options))) {}

Server::~Server() = default;

void Server::reload() { impl_->reload(); }

void Server::drain() { impl_->registry().drain(MatchHost::CloseMode::SuspendWhenIdle); }

void Server::suspend() { impl_->registry().close_all(MatchHost::CloseMode::Suspend); }

const net::Address& Server::address() const { return impl_->address(); }

}  // namespace sortie::host
