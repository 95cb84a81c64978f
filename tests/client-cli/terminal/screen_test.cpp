#include "client-cli/terminal/draw/screen.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client-cli/terminal/draw/canvas.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

TEST(Screen, EscapeCodesInTextAreSpeltOut) {
  Screen screen({20, 1});
  screen.write(0, 0, "a\x1b[2J\u009b\n", {});
  EXPECT_EQ(screen.text_of_row(0), R"(a\x1b[2J\u009b\n    )");
}

RC_GTEST_PROP(Screen, AnyBytesAnywhereLeaveEachRowPrintableAndAsWideAsTheScreen, ()) {
  Screen screen({12, 1});
  for (int writes = 0; writes < 4; ++writes) {
    const auto text = *rc::gen::oneOf(rc::gen::arbitrary<std::string>(),
                                      rc::gen::element<std::string>("界界界", "e\u0301x", "\u0301", "🛩界a"));
    screen.write(*rc::gen::inRange(-3, 14), 0, text, {});
  }
  RC_ASSERT(text::is_printable(screen.text_of_row(0)));
  RC_ASSERT(width_of(screen.text_of_row(0)) == 12);
}

TEST(Screen, TextIsFittedByCellsAndNotByBytes) {
  EXPECT_EQ(fitted("Zoë", 5), "Zoë  ");
  EXPECT_EQ(fitted("飛行機乗り", 6), "飛行… ");
}

TEST(Screen, OnlyWhatChangedIsSent) {
  const Screen before({10, 3});
  Screen after = before;
  EXPECT_EQ(repaint(before, after, true), "");
  after.write(2, 1, "a", {colour::kRed, colour::kSky});
  after.write(6, 1, "b", {colour::kRed, colour::kSky});
  EXPECT_EQ(repaint(before, after, true), "\x1b[2;3H\x1b[22m\x1b[38;5;196m\x1b[48;5;17ma\x1b[3Cb");
  EXPECT_EQ(repaint(before, after, false), "\x1b[2;3H\x1b[22ma\x1b[3Cb");
}

Cell cell_with_left_column_set(CanvasStyle style, Layer layer) {
  Canvas canvas({0, 0, 1, 1}, style);
  for (int y = 0; y < kDotsDown; ++y) {
    canvas.set(Layer::Backdrop, 1, y, colour::kSky);
    canvas.set(layer, 0, y, colour::kRed);
  }
  Screen screen({1, 1});
  canvas.copy_to(screen);
  return screen.at(0, 0);
}

TEST(Canvas, ThingsAreDotsOrBlocksButSpecksAreAlwaysDots) {
  EXPECT_EQ(cell_with_left_column_set({Pixels::Dots}, Layer::Things).glyph, U'⡇');
  EXPECT_EQ(cell_with_left_column_set({Pixels::Blocks}, Layer::Particles).glyph, U'⡇');
  EXPECT_EQ(cell_with_left_column_set({Pixels::Blocks}, Layer::Things),
            (Cell{U'▌', {colour::kRed, colour::kSky}}));
}

TEST(Canvas, WithoutColourTheBackdropIsLeftOut) {
  EXPECT_EQ(cell_with_left_column_set({Pixels::Blocks, false}, Layer::Backdrop).glyph, U' ');
  EXPECT_EQ(cell_with_left_column_set({Pixels::Blocks, false}, Layer::Things).glyph, U'⡇');
}

}  // namespace
}  // namespace sortie::terminal
