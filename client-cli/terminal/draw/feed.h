// The last few things worth reading: kills, arrivals, chat and notices.
#pragma once

#include <deque>

#include "client-cli/terminal/draw/screen.h"
#include "sim/world/event.h"
#include "sim/world/world.h"

namespace sortie::terminal {

// Whether the event is the loss of a plane.
bool is_plane_kill(const sim::Stage& stage, const sim::Event& event);

class Feed {
 public:
  void observe(const sim::World& world, const sim::Events& events, const std::vector<std::string>& names,
               int followed);
  void add_chat(const std::string& name, const std::string& text, Colour colour);
  void add_notice(const std::string& text);
  void clear() { entries_.clear(); }
  // Leaves chat and notices.
  void clear_events() {
    std::erase_if(entries_, [](const Entry& entry) { return !entry.is_message; });
  }

  // Lines fade away with time.
  void advance(double seconds);
  // At the bottom of the area, newest last. If there is no room for all, kills give way to words.
  void draw(Screen& screen, const Area& area) const;

 private:
  struct Entry {
    Span span;
    double seconds_left = 0;
    bool is_message = false;
  };

  void add(Entry entry);

  std::deque<Entry> entries_;
};

}  // namespace sortie::terminal
