// The terminal itself: takes it over, reads keys, shows screens, and hands it back however the program ends.
// It is the only part of the terminal client that does any input or output.
#pragma once

#include <string>
#include <vector>

#include "client-cli/terminal/draw/screen.h"
#include "client-cli/terminal/keys/key_decoder.h"
#include "wire/protocol.h"

namespace sortie::terminal {

// Whether standard input and output are a terminal that can move its cursor.
bool has_terminal();
// Throws std::runtime_error unless they are.
void require_terminal();

// There can be only one at a time.
class Tty {
 public:
  explicit Tty(bool in_colour);
  Tty(const Tty&) = delete;
  Tty& operator=(const Tty&) = delete;
  ~Tty();

  [[nodiscard]] static Size size();
  // After Ctrl-C, a signal to end, or a hang-up.
  [[nodiscard]] bool closed() const;
  // Whether it was a hang-up, which the user may not have meant.
  [[nodiscard]] bool hung_up() const;

  // Waits at most `longest` for keys. Ctrl-C, Ctrl-Z and Ctrl-L are dealt with here.
  std::vector<KeyEvent> read_keys(wire::Duration longest);

  // False while the terminal has yet to take the last screen, or the program is in the background. Frames
  // are skipped then, so that a slow line never holds up the game.
  bool ready();
  void show(Screen screen);

 private:
  void resume();

  bool in_colour_;
  bool interrupted_ = false;
  bool lost_ = false;
  int output_;
  KeyDecoder decoder_;
  wire::Time last_input_;
  Screen shown_;
  std::string unsent_;
};

}  // namespace sortie::terminal
