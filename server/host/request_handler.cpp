#include "host/request_handler.h"

#include <utility>

#include <boost/asio/post.hpp>

#include "host/admission/secrets.h"
#include "host/storage/downloads.h"
#include "host/storage/recording_metadata.h"
#include "match/identity.h"
#include "match/request.h"
#include "text/text.h"

namespace sortie::host {
namespace {

constexpr wire::Duration kVisitorIdleTime = std::chrono::seconds(60);

// Charges a client for the time that it lives, so that a request which is refused is paid for too.
class RequestTimer {
 public:
  RequestTimer(Admission& admission, const ClientInfo& client) : admission_(admission), client_(client) {}
  RequestTimer(const RequestTimer&) = delete;
  RequestTimer& operator=(const RequestTimer&) = delete;
  ~RequestTimer() { admission_.record_request_time(client_, now() - start_); }

 private:
  Admission& admission_;
  const ClientInfo& client_;
  wire::Time start_ = now();
};

}  // namespace

Viewer RequestHandler::Visitor::viewer() const {
  return {hello.secret().empty() ? "" : match::player_id(hello.secret()), admin};
}

void RequestHandler::receive(PendingClient pending) {
  if (pending.hello.role() != v1::ROLE_VISITOR) return registry_.enter(std::move(pending));
  const asio::any_io_executor& executor = pending.admin ? executors_.admins : executors_.visitors;
  asio::post(executor, [this, &executor, pending = std::move(pending)]() mutable {
    open_visit(std::move(pending), executor);
  });
}

void RequestHandler::open_visit(PendingClient pending, const asio::any_io_executor& executor) {
  const ServerLimits& limits = options_.limits;
  const auto visitor = std::make_shared<Visitor>(Visitor{executor, std::move(pending.hello), pending.client,
                                                         std::move(pending.decoder),
                                                         make_message_limiter(limits), pending.admin});
  visitor->decoder.allow_pieces(limits.upload_bytes);
  const auto on_bytes = [this, visitor](Channel& channel, std::string_view bytes) {
    visitor->decoder.feed(bytes);
    serve(channel, visitor);
  };
  const auto channel = Channel::open(std::move(pending.stream), executor, {on_bytes});
  v1::Envelope message;
  message.mutable_welcome()->set_protocol_version(wire::kProtocolVersion);
  channel->send(wire::frames_of(message));
  serve(*channel, visitor);
}

void RequestHandler::serve(Channel& channel, const std::shared_ptr<Visitor>& visitor) {
  try {
    handle_requests(channel, visitor);
    if (visitor->awaits_order) return;
    channel.set_deadline(kVisitorIdleTime, {v1::Error::TIMED_OUT, "a visitor may be idle for at most 60 s"});
  } catch (const wire::ProtocolError& error) {
    channel.refuse(error);
  } catch (const std::exception& error) {
    options_.log(
        {"a visitor's request has failed: " + text::printable(error.what()), LogEntry::Level::Error});
    channel.refuse({v1::Error::INTERNAL, "the request has met an error in the server"});
  }
}

void RequestHandler::handle_requests(Channel& channel, const std::shared_ptr<Visitor>& visitor) {
  for (v1::Envelope request; !visitor->awaits_order && visitor->decoder.next(request);) {
    count_message(visitor->limiter, options_.limits, now());
    if (channel.backlog() > wire::kMaxBacklogBytes)
      throw wire::ProtocolError(v1::Error::TOO_SLOW, "read the answers so far before asking for more");
    if (!visitor->admin) admission_.check_not_banned(*visitor->client, visitor->hello);
    if (!visitor->admin) admission_.check_request_time(*visitor->client);
    const RequestTimer timer(admission_, *visitor->client);
    if (request.has_order())
      start_order(request.order(), channel, visitor);
    else
      channel.send(wire::frames_of(answer(request, *visitor)));
  }
  // Only an upload needs pieces, so whoever may not create a match may not fill memory with them.
  if (visitor->decoder.has_pieces() && !visitor->admin) admission_.check_may_create(visitor->hello);
}

// The match may be in a long tick, for which only this visitor waits.
void RequestHandler::start_order(const v1::Order& order, Channel& channel,
                                 const std::shared_ptr<Visitor>& visitor) {
  orders_.handle(order, visitor->hello, visitor->admin,
                 [this, link = channel.shared_from_this(), visitor](const v1::Envelope& outcome) {
                   asio::post(visitor->executor, [=, this] { finish_order(*link, visitor, outcome); });
                 });
  visitor->awaits_order = true;
  channel.pause();
  channel.set_deadline(kOrderTime,
                       {v1::Error::TIMED_OUT, "the match is busy, and will get the order when it is not"});
}

void RequestHandler::finish_order(Channel& channel, const std::shared_ptr<Visitor>& visitor,
                                  const v1::Envelope& outcome) {
  visitor->awaits_order = false;
  if (outcome.has_error())
    channel.refuse({outcome.error().code(), outcome.error().message()});
  else
    channel.send(wire::frames_of(outcome));
  if (channel.is_open()) serve(channel, visitor);
  if (!visitor->awaits_order) channel.resume();
}

v1::Envelope RequestHandler::answer(const v1::Envelope& request, Visitor& visitor) {
  v1::Envelope reply;
  if (request.has_list_matches())
    registry_.list(visitor.admin, *reply.mutable_match_list());
  else if (request.has_create_match())
    create(request.create_match(), visitor, *reply.mutable_match_created());
  else if (request.has_list_recordings())
    *reply.mutable_recording_list() = library_.list(visitor.admin);
  else if (request.has_search_recordings())
    *reply.mutable_recording_page() = library_.search(request.search_recordings(), visitor.viewer());
  else if (request.has_get_leaderboard())
    *reply.mutable_leaderboard() = library_.leaderboard();
  else if (request.has_fetch_recording())
    fetch(request.fetch_recording(), visitor, reply);
  else if (request.has_ping())
    reply.mutable_pong()->set_stamp(request.ping().stamp());
  else
    throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "a visitor cannot send " + wire::body_name(request));
  return reply;
}

void RequestHandler::create(const v1::CreateMatch& request, const Visitor& visitor, v1::MatchCreated& out) {
  if (!visitor.admin) admission_.check_may_create(visitor.hello);
  admission_.check_upload_size(request.ByteSizeLong());
  std::vector<std::string> warnings;
  match::Request asked = match::decode_request(request, warnings);
  if (has_upload(request)) admission_.check_missions(asked);
  match::Settings settings = match::apply_request(std::move(asked), options_.defaults);
  const std::string& password = request.password().empty() ? visitor.hello.password() : request.password();
  *out.mutable_match() = registry_.create(*visitor.client, visitor.hello, password, std::move(settings));
  out.mutable_warnings()->Add(warnings.begin(), warnings.end());
}

void RequestHandler::fetch(const v1::FetchRecording& request, Visitor& visitor, v1::Envelope& out) const {
  if (visitor.fetching.empty() || visitor.fetching.filename().string() != request.name()) {
    std::filesystem::path path = library_.find(request.name());
    const std::string password_digest = visitor.admin ? "" : load_password_digest(*options_.disk, path);
    if (!password_digest.empty() && !library_.played_in(visitor.viewer(), request.name()) &&
        !password_matches(visitor.hello.password(), password_digest)) {
      throw wrong_password("the recording", visitor.hello.password(), password_digest);
    }
    visitor.fetching = std::move(path);
  }
  if (request.has_film_from())
    return read_film(*options_.disk, visitor.fetching, request.film_from(), *out.mutable_film());
  read_part(*options_.disk, visitor.fetching, request.offset(), *out.mutable_recording_part());
}

}  // namespace sortie::host
