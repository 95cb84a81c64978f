// Sends each client that has said hello on to its match, or serves it as a visitor.
#pragma once

#include "net/directory.h"

namespace sortie::net {

class Reception {
 public:
  // Visitors are served on `office`, a thread of their own, so that no tick waits for an upload or a listing.
  Reception(Directory& directory, const ServerOptions& options, Guard& guard, asio::any_io_executor office)
      : directory_(directory), options_(options), guard_(guard), office_(std::move(office)) {}

  // From any thread.
  void receive(Arrival arrival);

 private:
  struct Visit {
    v1::Hello hello;
    std::shared_ptr<Caller> caller;
    wire::Decoder decoder;
    Throttle throttle;
    bool admin = false;
    std::filesystem::path fetching;
  };

  void host_visitor(Arrival arrival);
  void serve(Channel& channel, Visit& visit);
  // These throw wire::ProtocolError.
  v1::Envelope answer(const v1::Envelope& request, Visit& visit);
  void create(const v1::CreateMatch& request, const Visit& visit, v1::MatchCreated& out);
  void fetch(const v1::FetchRecording& request, Visit& visit, v1::Envelope& out) const;
  std::string obey(const v1::Order& order, const Visit& visit);

  Directory& directory_;
  const ServerOptions& options_;
  Guard& guard_;
  asio::any_io_executor office_;
};

}  // namespace sortie::net
