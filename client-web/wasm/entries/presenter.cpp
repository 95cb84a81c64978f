#include "entries/presenter.h"

#include <utility>

#include "codec/state.h"
#include "view/film.h"
#include "view/view.h"

namespace sortie::web {

void Presenter::write_keyframe(const sim::World& world, v1::Keyframe& out) {
  out.set_tick(world.tick);
  codec::encode(world.stage->setup, *out.mutable_setup());
  view::write_view(world, *out.mutable_view());
  shown_ = world;
  from_.reset();
}

void Presenter::write_tick(const sim::World& world, const sim::Events& events,
                           std::span<const std::string> names, v1::SealedTick& out) {
  v1::FilmFrame frame;
  view::write_film_frame(shown_, world, events, names, frame);
  out = std::move(*frame.mutable_tick());
  out.set_tick(events.tick());
  *out.mutable_sentences() = std::move(*frame.mutable_sentences());
  shown_ = world;
  from_.reset();
}

void Presenter::add_motion(const client::Interpolation& interpolation, Reply& reply) {
  reply.add("fraction", interpolation.fraction);
  const auto same = [](const sim::State& a, const sim::State& b) {
    return a.tick == b.tick && a.seats == b.seats && a.things == b.things;
  };
  if (from_ && same(*from_, interpolation.from) && same(to_, interpolation.to)) return;
  from_ = interpolation.from.state();
  to_ = interpolation.to.state();
  for (const auto& [name, world] :
       {std::pair("from", &interpolation.from), std::pair("to", &interpolation.to)}) {
    v1::View changes;
    view::write_changes(shown_, *world, changes);
    reply.add(name, changes);
  }
}

}  // namespace sortie::web
