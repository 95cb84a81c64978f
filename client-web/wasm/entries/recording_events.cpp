// Searching the open recording's events, and tracing their causes.
#include <algorithm>
#include <optional>

#include "codec/event.h"
#include "entries/recording.h"

namespace sortie::web {
namespace {

codec::Json id_json(sim::EventId id) { return {{"tick", id.tick}, {"index", id.index}}; }

sim::EventId id_in(const Call& call) { return {call.args.at("tick"), call.args.at("index")}; }

codec::Json row_json(const replay::IndexedEvent& row) {
  const replay::EventIndex& index = open_recording().index;
  codec::Json json = id_json(row.id);
  json["sentence"] = index.sentence(row);
  json["loss"] = index.is_plane_loss(row.event);
  return json;
}

// Its `type` names a topic, or a type of event.
replay::EventFilter filter_in(const Call& call) {
  const std::string type = call.args.at("type");
  return {.topic = enumerator_named<replay::Topic>(type).value_or(replay::Topic::All),
          .type = enumerator_named<sim::EventType>(type),
          .pilot = call.args.at("pilot"),
          .words = call.args.value("words", "")};
}

}  // namespace

SORTIE_ENTRY(start_search) {
  open_recording().search = replay::EventSearch(open_recording().index, filter_in(call));
}

SORTIE_ENTRY(continue_search) {
  replay::EventSearch& search = open_recording().search;
  const replay::EventIndex& index = open_recording().index;
  work_until(call, [&] { return search.work(); });
  reply.add("done", search.done());
  reply.add("found", search.size());
  reply.add("pilots", index.pilots());
  reply.add("types", index.types());
  reply.add("fullFrom", index.full_from() ? codec::Json(*index.full_from()) : codec::Json());
}

SORTIE_ENTRY(count_found_before) {
  reply.add("count", open_recording().search.count_before({call.args.at("tick")}));
}

SORTIE_ENTRY(list_found) {
  const replay::EventSearch& search = open_recording().search;
  codec::Json rows = codec::Json::array();
  const std::size_t to = call.args.at("to");
  for (std::size_t place = call.args.at("from"); place < std::min(to, search.size()); ++place)
    rows.push_back(row_json(search[place]));
  reply.add("rows", rows);
}

// A byte for each.
SORTIE_ENTRY(mark_found) {
  const codec::Json& args = call.args;
  for (const replay::Weight mark :
       open_recording().search.marks(args.at("from"), args.at("to"), args.at("count"))) {
    reply.bytes += static_cast<char>(mark);
  }
}

SORTIE_ENTRY(found_near) {
  if (const auto* row = open_recording().search.near(call.args.at("tick"), call.args.at("reach")))
    reply.add("row", row_json(*row));
}

// The first after an event, or with `backwards` the last before it, whatever the search is for.
SORTIE_ENTRY(find_next) {
  replay::EventSearch search(open_recording().index, filter_in(call));
  while (search.work()) {
  }
  const sim::EventId id = id_in(call);
  const std::size_t place =
      call.args.at("backwards") ? search.count_before(id) - 1 : search.count_before({id.tick, id.index + 1});
  if (place < search.size()) reply.add("row", row_json(search[place]));
}

SORTIE_ENTRY(start_trace) {
  OpenRecording& open = open_recording();
  if (!open.tracing) open.tracing.emplace(open.source);
  open.tracer.emplace(*open.tracing, id_in(call));
}

// Once it is done, it gives the chain.
SORTIE_ENTRY(continue_trace) {
  recording::CauseTracer& tracer = open_recording().tracer.value();
  if (!work_until(call, [&] { return tracer.work(); })) return;
  const recording::CausalChain& trace = tracer.result();
  const auto sentences_of = [&](const std::vector<v1::Event>& events) {
    codec::Json sentences = codec::Json::array();
    for (const v1::Event& event : events)
      sentences.push_back(trace.sentences.at({event.tick(), static_cast<int>(event.index())}));
    return sentences;
  };
  codec::Json late = codec::Json::array();
  for (const auto& [seat, participant] : trace.participants)
    if (participant.late_ticks > 0)
      late.push_back({{"name", codec::seat_name(seat, trace.names)}, {"ticks", participant.late_ticks}});
  reply.add("events", trace.chain);
  reply.add("sentences", sentences_of(trace.chain));
  reply.add("credits", sentences_of(trace.credits));
  reply.add("late", late);
  reply.add("lagTicks", trace.chain.back().tick() + 1 - trace.lag_from);
  reply.add("cut", !trace.before_start.empty());
}

}  // namespace sortie::web
