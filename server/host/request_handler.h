// Sends each client that has sent a hello on to its match, or serves it as a visitor.
#pragma once

#include "host/order_handler.h"
#include "host/storage/library.h"

namespace sortie::host {

class RequestHandler {
 public:
  // Each is a thread of its own, so that no tick waits for an upload or a listing, and no admin for a
  // stranger.
  struct Executors {
    asio::any_io_executor visitors;
    asio::any_io_executor admins;
  };

  RequestHandler(MatchRegistry& registry, const ServerOptions& options, Admission& admission,
                 Library& library, Executors executors)
      : registry_(registry),
        options_(options),
        admission_(admission),
        library_(library),
        executors_(std::move(executors)) {}

  // From any thread.
  void receive(PendingClient pending);

 private:
  struct Visitor {
    asio::any_io_executor executor;
    v1::Hello hello;
    std::shared_ptr<ClientInfo> client;
    wire::Decoder decoder;
    wire::RateLimiter limiter;
    bool admin = false;
    std::filesystem::path fetching;
    bool awaits_order = false;  // Its later requests wait too, so that the answers keep their order.

    [[nodiscard]] Viewer viewer() const;
  };

  void open_visit(PendingClient pending, const asio::any_io_executor& executor);
  void serve(Channel& channel, const std::shared_ptr<Visitor>& visitor);
  void finish_order(Channel& channel, const std::shared_ptr<Visitor>& visitor, const v1::Envelope& outcome);
  // These throw wire::ProtocolError.
  void handle_requests(Channel& channel, const std::shared_ptr<Visitor>& visitor);
  void start_order(const v1::Order& order, Channel& channel, const std::shared_ptr<Visitor>& visitor);
  v1::Envelope answer(const v1::Envelope& request, Visitor& visitor);
  void create(const v1::CreateMatch& request, const Visitor& visitor, v1::MatchCreated& out);
  void fetch(const v1::FetchRecording& request, Visitor& visitor, v1::Envelope& out) const;

  MatchRegistry& registry_;
  const ServerOptions& options_;
  Admission& admission_;
  Library& library_;
  Executors executors_;
  OrderHandler orders_{registry_, options_, admission_};
};

}  // namespace sortie::host
