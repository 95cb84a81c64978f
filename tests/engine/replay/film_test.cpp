// Recordings as frames for a thin client.
#include "view/film.h"

#include <map>

#include <gmock/gmock.h>

#include "recording/file.h"
#include "support/temporary_folder.h"
#include "support/test_world.h"
#include "text/text.h"
#include "view/view.h"

namespace sortie::replay {
namespace {

// All that a thin client would have of the things, by id.
using ShownThings = std::map<std::uint32_t, std::string>;

ShownThings changed_by(const v1::View& view, ShownThings things = {}) {
  for (const std::uint32_t id : view.gone()) things.erase(id);
  for (const v1::ThingView& thing : view.things()) things[thing.id()] = thing.ShortDebugString();
  return things;
}

class Film : public testing::Test {
 protected:
  // Seat 0 takes off, firing and bombing.
  recording::Playback record(int ticks, recording::Lineup lineup = {}) {
    using namespace sim::input;
    const std::vector<std::vector<sim::Input>> inputs(ticks, {kThrottleUp | kGun | kBomb});
    recording::record(recording::new_file(folder / "m.sortie"), support::TestWorld().world(), inputs, {},
                      std::move(lineup));
    return recording::open_playback(folder / "m.sortie");
  }

  support::TemporaryFolder folder;
};

TEST_F(Film, ItsStartAndItsChangesAddUpToTheWorldAtItsEnd) {
  recording::Playback playback = record(100);
  playback.seek(5);
  v1::Film film;
  view::write_film(playback, 60, film);
  EXPECT_EQ(film.start().tick(), 5);
  ASSERT_EQ(film.frames_size(), 55);
  ShownThings things = changed_by(film.start().view());
  for (const v1::FilmFrame& frame : film.frames()) {
    things = changed_by(frame.tick().changes(), std::move(things));
    EXPECT_EQ(frame.sentences_size(), frame.tick().events_size());
  }
  v1::View end;
  view::write_view(playback.world(), end);
  EXPECT_EQ(things, changed_by(end));
  EXPECT_NE(things, changed_by(film.start().view()));
}

TEST_F(Film, ItComesInPartsAndOnlyTheOneAtTheEndIsEmpty) {
  recording::Playback playback = record(320);
  for (const int frames : {300, 20, 0}) {
    v1::Film film;
    view::write_film(playback, 1000, film);
    EXPECT_EQ(film.frames_size(), frames);
    EXPECT_EQ(film.last_tick(), 320);
  }
}

TEST_F(Film, NamesFromAFileAreMadePrintable) {
  recording::Playback playback = record(1, {.names = {"A\033[2J", "\xff"}});
  v1::Film film;
  view::write_film(playback, 1, film);
  EXPECT_EQ(film.names(0), "A\\x1b[2J");
  EXPECT_TRUE(text::is_printable(film.names(1)));
}

TEST_F(Film, ASightLineGoesToEachThingInReachAndAWallBlocksIt) {
  support::TestWorld scene;
  scene.explosion("blast").blast = {.power = 64};
  scene.mission().walls = {{520, 0, 520, 99}};
  for (const int x : {460, 540, 700}) scene.stand("barrel", x);
  scene.set_off("blast", {500, 40});
  sim::World after = scene.world();
  sim::Scratch scratch;
  sim::Events events;
  sim::step(after, {}, {}, scratch, events);

  v1::FilmFrame frame;
  view::write_film_frame(scene.world(), after, events, {}, frame);
  std::vector<std::pair<bool, bool>> lines;  // Whether it goes to the right, and whether it is clear.
  for (const v1::SightLine& link : frame.sights())
    lines.emplace_back(link.to_x() > link.from_x(), link.clear());
  EXPECT_THAT(lines, testing::UnorderedElementsAre(std::pair(false, true), std::pair(true, false)));
}

TEST_F(Film, ASightLineEndsWhereTheBlastFoundItsVictim) {
  support::TestWorld scene;
  scene.explosion("blast").blast = {.power = 64};
  scene.kind("barrel").health = 1000;
  const sim::ThingId barrel = scene.stand("barrel", 530);
  scene.set_off("blast", {500, 40});
  support::TestWorld after(scene.world());
  sim::Scratch scratch;
  sim::Events events;
  sim::step(after.world(), {}, {}, scratch, events);
  after[barrel].x = sim::Fixed::of(900);  // As if it had been thrown so far.

  v1::FilmFrame frame;
  view::write_film_frame(scene.world(), after.world(), events, {}, frame);
  ASSERT_EQ(frame.sights_size(), 1);
  EXPECT_TRUE(frame.sights(0).clear());
  EXPECT_EQ(frame.sights(0).to_x(), sim::pixel_of(scene.world().centre_of(scene[barrel])).x);
}

}  // namespace
}  // namespace sortie::replay
