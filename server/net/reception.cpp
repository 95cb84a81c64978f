#include "net/reception.h"

#include <algorithm>
#include <utility>

#include <boost/asio/post.hpp>

#include "match/request.h"
#include "net/archive.h"
#include "text/text.h"

namespace sortie::net {
namespace {

constexpr wire::Duration kHelloTime = std::chrono::seconds(10);
constexpr wire::Duration kVisitorIdleTime = std::chrono::seconds(60);

// An HTTP method is in capitals. No frame starts with two of them, since no field of an Envelope has such a
// tag.
constexpr std::size_t kTellingBytes = 2;

bool may_be_http(std::string_view opening) {
  return std::ranges::all_of(opening.substr(0, kTellingBytes), [](char c) { return c >= 'A' && c <= 'Z'; });
}

}  // namespace

void Reception::meet(Socket socket, const asio::any_io_executor& strand) {
  auto on_bytes = [this, decoder = wire::Decoder(), opening = std::string(),
                   told = !options_.make_http_layer](Channel& channel, std::string_view bytes) mutable {
    if (!told) {
      bytes = opening += bytes;
      if (may_be_http(opening) && opening.size() < kTellingBytes) return;
      told = true;
      if (may_be_http(opening)) return channel.add_layer(options_.make_http_layer(), opening);
    }
    v1::Envelope message;
    try {
      decoder.feed(bytes);
      if (!decoder.next(message)) return;
      match::check_hello(message);
    } catch (const wire::ProtocolError& error) {
      return channel.refuse(error);
    }
    Arrival arrival{channel.release(), message.hello(), std::move(decoder)};
    if (arrival.hello.role() != v1::ROLE_VISITOR) return directory_.enter(std::move(arrival));
    asio::post(office_, [this, arrival = std::move(arrival)]() mutable { host_visitor(std::move(arrival)); });
  };
  Channel::open({std::move(socket)}, strand, {std::move(on_bytes)})
      ->expect(kHelloTime, "no hello came in 10 s");
}

void Reception::host_visitor(Arrival arrival) {
  const auto visit = std::make_shared<Visit>(Visit{arrival.hello.match(), std::move(arrival.decoder)});
  visit->decoder.allow_pieces(wire::kMaxUploadBytes);
  const auto on_bytes = [this, visit](Channel& channel, std::string_view bytes) {
    visit->decoder.feed(bytes);
    serve(channel, *visit);
  };
  const auto channel = Channel::open(std::move(arrival.carrier), office_, {on_bytes});
  v1::Envelope message;
  message.mutable_welcome()->set_protocol_version(wire::kProtocolVersion);
  channel->send(match::frames_of(message));
  serve(*channel, *visit);
}

void Reception::serve(Channel& channel, Visit& visit) {
  try {
    for (v1::Envelope request; visit.decoder.next(request);) {
      if (channel.backlog() > match::kMaxBacklogBytes) {
        throw wire::ProtocolError(v1::Error::TOO_SLOW, "read the answers so far before asking for more");
      }
      channel.send(match::frames_of(answer(request, visit)));
    }
    channel.expect(kVisitorIdleTime, "a visitor may be idle for at most 60 s");
  } catch (const wire::ProtocolError& error) {
    channel.refuse(error);
  } catch (const std::exception& error) {
    options_.log("a visitor's request has failed: " + text::printable(error.what()));
    channel.refuse({v1::Error::INTERNAL, "the request has met an error in the server"});
  }
}

v1::Envelope Reception::answer(const v1::Envelope& request, Visit& visit) {
  v1::Envelope reply;
  if (request.has_list_matches()) {
    directory_.list(*reply.mutable_match_list());
  } else if (request.has_create_match()) {
    std::vector<std::string> warnings;
    match::Settings settings = match::read_request(request.create_match(), options_.defaults, warnings);
    v1::MatchCreated& created = *reply.mutable_match_created();
    *created.mutable_match() = directory_.create(visit.match, std::move(settings));
    created.mutable_warnings()->Add(warnings.begin(), warnings.end());
  } else if (request.has_list_recordings()) {
    list_recordings(options_.record_dir, *reply.mutable_recording_list());
  } else if (request.has_fetch_recording()) {
    const v1::FetchRecording& fetch = request.fetch_recording();
    if (visit.fetching.empty() || visit.fetching.filename().string() != fetch.name()) {
      visit.fetching = find_recording(options_.record_dir, fetch.name());
    }
    if (fetch.has_film_from()) {
      read_film(visit.fetching, fetch.film_from(), *reply.mutable_film());
    } else {
      read_part(visit.fetching, fetch.offset(), *reply.mutable_recording_part());
    }
  } else if (request.has_ping()) {
    reply.mutable_pong()->set_stamp(request.ping().stamp());
  } else {
    throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "a visitor cannot send " + wire::body_name(request));
  }
  return reply;
}

}  // namespace sortie::net
