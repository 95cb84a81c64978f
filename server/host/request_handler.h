// Sends each client that has said hello on to its match, or serves it as a visitor.
#pragma once

#include "host/match_registry.h"

namespace sortie::net {

class Reception {
 public:
  // Each is a thread of its own, so that no tick waits for an upload or a listing, and no admin for a
  // stranger.
  struct Offices {
    asio::any_io_executor front;
    asio::any_io_executor back;  // For admins.
  };

  Reception(Directory& directory, const ServerOptions& options, Guard& guard, Offices offices)
      : directory_(directory), options_(options), guard_(guard), offices_(std::move(offices)) {}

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

  void host_visitor(Arrival arrival, const asio::any_io_executor& office);
  void serve(Channel& channel, Visit& visit);
  // These throw wire::ProtocolError.
  void take_requests(Channel& channel, Visit& visit);
  v1::Envelope answer(const v1::Envelope& request, Visit& visit);
  void create(const v1::CreateMatch& request, const Visit& visit, v1::MatchCreated& out);
  void fetch(const v1::FetchRecording& request, Visit& visit, v1::Envelope& out) const;
  std::string obey(const v1::Order& order, const Visit& visit);

  Directory& directory_;
  const ServerOptions& options_;
  Guard& guard_;
  Offices offices_;
};

}  // namespace sortie::net
