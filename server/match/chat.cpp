#include "match/chat.h"

namespace sortie::match {

void Chat::relay(Connection& speaker, const v1::Say& say, Connections& connections, Round& round,
                 wire::Time now) {
  const Member& member = speaker.member();
  const std::string text = sanitize(say.text(), wire::kMaxChatBytes);
  if (text.empty()) return;
  if (member.muted) return speaker.notify("That line was not sent: you are muted.", now);
  if (say.spectators_only() && member.seated())
    return speaker.notify("That line was not sent: only spectators can talk among themselves.", now);
  if (!limits_.take(member.seat, now))
    return speaker.notify("That line was not sent: chat is limited to two lines a second.", now);

  v1::Envelope message;
  v1::Said& said = *message.mutable_said();
  if (member.seated()) said.set_seat(member.seat);
  said.set_name(member.name);
  said.set_text(text);
  said.set_spectators_only(say.spectators_only());
  const wire::Frames frames = wire::frames_of(message);
  for (Connection& listener : connections)
    if (!say.spectators_only() || !listener.member().seated()) listener.send(frames, now);
  if (say.spectators_only()) return;

  round.record_chat(member.seat, member.name, text);
  if (latest_.size() == kRememberedLines) latest_.pop_front();
  latest_.push_back(frames);
  ++count_;
}

void Chat::replay(Connection& listener, std::uint64_t first, wire::Time now) const {
  std::uint64_t number = count_ - latest_.size();
  for (const wire::Frames& line : latest_)
    if (number++ >= first) listener.send(line, now);
}

}  // namespace sortie::match
