#include "host/request_handler.h"

#include <utility>

#include <boost/asio/post.hpp>

#include "host/admission/secrets.h"
#include "host/storage/downloads.h"
#include "host/storage/recording_metadata.h"
#include "match/request.h"
#include "text/text.h"

namespace sortie::net {
namespace {

constexpr wire::Duration kVisitorIdleTime = std::chrono::seconds(60);
constexpr wire::Duration kOrderTime = std::chrono::seconds(10);

// Charges a caller for the time that it lives, so that a request which is refused is paid for too.
class Meter {
 public:
  Meter(Guard& guard, const Caller& caller) : guard_(guard), caller_(caller) {}
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { guard_.note_request_time(caller_, now() - start_); }

 private:
  Guard& guard_;
  const Caller& caller_;
  wire::Time start_ = now();
};

}  // namespace

void Reception::receive(Arrival arrival) {
  if (arrival.hello.role() != v1::ROLE_VISITOR) return directory_.enter(std::move(arrival));
  const asio::any_io_executor& office = arrival.admin ? offices_.back : offices_.front;
  asio::post(office, [this, &office, arrival = std::move(arrival)]() mutable {
    host_visitor(std::move(arrival), office);
  });
}

void Reception::host_visitor(Arrival arrival, const asio::any_io_executor& office) {
  const Limits& limits = options_.limits;
  const auto visit = std::make_shared<Visit>(Visit{std::move(arrival.hello), arrival.carrier.caller,
                                                   std::move(arrival.decoder),
                                                   Throttle(limits.message_rate, now()), arrival.admin});
  visit->decoder.allow_pieces(limits.upload_bytes);
  const auto on_bytes = [this, visit](Channel& channel, std::string_view bytes) {
    visit->decoder.feed(bytes);
    serve(channel, *visit);
  };
  const auto channel = Channel::open(std::move(arrival.carrier), office, {on_bytes});
  v1::Envelope message;
  message.mutable_welcome()->set_protocol_version(wire::kProtocolVersion);
  channel->send(match::frames_of(message));
  serve(*channel, *visit);
}

void Reception::serve(Channel& channel, Visit& visit) {
  try {
    take_requests(channel, visit);
    channel.expect(kVisitorIdleTime, {v1::Error::TIMED_OUT, "a visitor may be idle for at most 60 s"});
  } catch (const wire::ProtocolError& error) {
    channel.refuse(error);
  } catch (const std::exception& error) {
    options_.log(
        {"a visitor's request has failed: " + text::printable(error.what()), LogEntry::Level::Error});
    channel.refuse({v1::Error::INTERNAL, "the request has met an error in the server"});
  }
}

void Reception::take_requests(Channel& channel, Visit& visit) {
  for (v1::Envelope request; visit.decoder.next(request);) {
    visit.throttle.count(now());
    if (channel.backlog() > match::kMaxBacklogBytes)
      throw wire::ProtocolError(v1::Error::TOO_SLOW, "read the answers so far before asking for more");
    if (!visit.admin) guard_.check_request_time(*visit.caller);
    const Meter meter(guard_, *visit.caller);
    channel.send(match::frames_of(answer(request, visit)));
  }
  // Only an upload needs pieces, so whoever may not create a match may not fill memory with them.
  if (visit.decoder.has_pieces() && !visit.admin) guard_.check_may_create(visit.hello);
}

v1::Envelope Reception::answer(const v1::Envelope& request, Visit& visit) {
  v1::Envelope reply;
  if (request.has_list_matches())
    directory_.list(visit.admin, *reply.mutable_match_list());
  else if (request.has_create_match())
    create(request.create_match(), visit, *reply.mutable_match_created());
  else if (request.has_list_recordings())
    list_recordings(options_.record_dir, visit.admin, *reply.mutable_recording_list());
  else if (request.has_fetch_recording())
    fetch(request.fetch_recording(), visit, reply);
  else if (request.has_order())
    reply.mutable_order_done()->set_text(obey(request.order(), visit));
  else if (request.has_ping())
    reply.mutable_pong()->set_stamp(request.ping().stamp());
  else
    throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "a visitor cannot send " + wire::body_name(request));
  return reply;
}

void Reception::create(const v1::CreateMatch& request, const Visit& visit, v1::MatchCreated& out) {
  if (!visit.admin) guard_.check_may_create(visit.hello);
  guard_.check_upload_size(request.ByteSizeLong());
  std::vector<std::string> warnings;
  match::Settings settings = match::read_request(request, options_.defaults, warnings);
  if (!request.files().empty()) guard_.check_upload(settings.stage->mission().limits);
  const std::string& password = request.password().empty() ? visit.hello.password() : request.password();
  *out.mutable_match() = directory_.create(*visit.caller, visit.hello.match(), password, std::move(settings));
  out.mutable_warnings()->Add(warnings.begin(), warnings.end());
}

void Reception::fetch(const v1::FetchRecording& request, Visit& visit, v1::Envelope& out) const {
  if (visit.fetching.empty() || visit.fetching.filename().string() != request.name()) {
    std::filesystem::path path = find_recording(options_.record_dir, request.name());
    const std::string lock = visit.admin ? "" : load_lock(path);
    if (!lock.empty() && !opens(visit.hello.password(), lock))
      throw wrong_password("the recording", visit.hello.password(), lock);
    visit.fetching = std::move(path);
  }
  if (request.has_film_from()) return read_film(visit.fetching, request.film_from(), *out.mutable_film());
  read_part(visit.fetching, request.offset(), *out.mutable_recording_part());
}

std::string Reception::obey(const v1::Order& order, const Visit& visit) {
  if (!visit.admin) throw wire::ProtocolError(v1::Error::FORBIDDEN, "an order needs the admin token");
  if (order.kind() == v1::Order::DRAIN) {
    directory_.drain();
    return "draining";
  }
  std::future<std::string> done = directory_.find(visit.hello.match())->obey(order);
  if (done.wait_for(kOrderTime) != std::future_status::ready) {
    throw wire::ProtocolError(v1::Error::TIMED_OUT,
                              "the match is busy, and will get the order when it is not");
  }
  try {
    return done.get();
  } catch (const std::future_error&) {
    throw wire::ProtocolError(v1::Error::NOT_FOUND, "the match has just closed");
  }
}

}  // namespace sortie::net
