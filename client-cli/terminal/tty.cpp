#include "client-cli/terminal/tty.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace sortie::terminal {
namespace {

// The alternate screen, no cursor, no wrapping, and reports of focus. Then the kitty keyboard protocol, with
// releases (1 + 2 + 8), base-layout keys (4) and the text that keys type (16), and the question whether the
// terminal has it.
constexpr std::string_view kTakeOver = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[>31u\x1b[?u\x1b[0m";
// It starts by cancelling any sequence that was cut off.
constexpr std::string_view kRestore = "\x18\x1b[?2026l\x1b[<u\x1b[?1004l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr std::string_view kBeginFrame = "\x1b[?2026h";
constexpr std::string_view kEndFrame = "\x1b[?2026l";

constexpr auto kEscapeWait = std::chrono::milliseconds(80);
constexpr Size kLargestScreen{1000, 300};

// Signal handlers can reach nothing but globals.
termios original_modes;
std::atomic<bool> taken_over = false;
std::atomic<int> end_signal = 0;
std::atomic<bool> asked_to_suspend = false;
std::atomic<bool> continued = false;  // And the terminal is not ours again yet.
std::atomic<bool> needs_repaint = false;

void write_whole(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

// A program in the background that reads the terminal or sets its modes is stopped, again at every try, and
// so could never end.
bool in_foreground() {
  const pid_t owner = tcgetpgrp(STDIN_FILENO);
  return owner <= 0 || owner == getpgrp();
}

void take_over() {
  if (!taken_over) tcgetattr(STDIN_FILENO, &original_modes);
  termios raw = original_modes;
  cfmakeraw(&raw);
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  if (!taken_over.exchange(true)) write_whole(kTakeOver);
  needs_repaint = true;
}

// Safe in a signal handler.
void restore_terminal() {
  if (taken_over.exchange(false)) {
    write_whole(kRestore);
    if (in_foreground()) tcsetattr(STDIN_FILENO, TCSAFLUSH, &original_modes);
  }
}

void on_fatal_signal(int number) {
  restore_terminal();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

struct SignalHandler {
  int number;
  void (*handle)(int);
  struct sigaction earlier{};
};

void on_end_signal(int number) { end_signal = number; }

auto signal_handlers = std::to_array<SignalHandler>({
    {SIGINT, on_end_signal},
    {SIGTERM, on_end_signal},
    {SIGHUP, on_end_signal},
    {SIGTSTP, [](int) { asked_to_suspend = true; }},
    {SIGCONT, [](int) { continued = true; }},
    {SIGWINCH, [](int) { needs_repaint = true; }},
    {SIGQUIT, on_fatal_signal},
    {SIGABRT, on_fatal_signal},
    {SIGSEGV, on_fatal_signal},
    {SIGBUS, on_fatal_signal},
    {SIGFPE, on_fatal_signal},
    {SIGILL, on_fatal_signal},
    {SIGALRM, on_fatal_signal},
    {SIGUSR1, on_fatal_signal},
    {SIGUSR2, on_fatal_signal},
    {SIGXCPU, on_fatal_signal},
});

// The terminal is opened again, because making standard output non-blocking would do the same to the shell's.
int open_output() {
  const char* name = ttyname(STDOUT_FILENO);
  const int output = name != nullptr ? open(name, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
  return output >= 0 ? output : dup(STDOUT_FILENO);
}

}  // namespace

bool has_terminal() {
  const char* type = std::getenv("TERM");
  return isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1 &&
         (type == nullptr || std::string_view(type) != "dumb");
}

void require_terminal() {
  if (!has_terminal()) {
    throw std::runtime_error(
        "this needs a terminal for its input and output, and not one with TERM=dumb (over ssh, use ssh -t)");
  }
}

Tty::Tty(bool in_colour) : in_colour_(in_colour) {
  require_terminal();
  output_ = open_output();
  for (SignalHandler& handler : signal_handlers) {
    struct sigaction action{};
    action.sa_handler = handler.handle;
    action.sa_flags = SA_RESTART;
    sigaction(handler.number, &action, &handler.earlier);
  }
  continued = !in_foreground();
  if (!continued) take_over();
}

Tty::~Tty() {
  restore_terminal();
  for (const SignalHandler& handler : signal_handlers) sigaction(handler.number, &handler.earlier, nullptr);
  close(output_);
}

Size Tty::size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
    return {80, 24};  // A serial line has no size.
  return {std::min<int>(window.ws_col, kLargestScreen.columns),
          std::min<int>(window.ws_row, kLargestScreen.rows)};
}

bool Tty::closed() const { return interrupted_ || lost_ || end_signal != 0; }

bool Tty::hung_up() const { return lost_ || end_signal == SIGHUP; }

void Tty::resume() {
  unsent_.clear();
  take_over();
}

std::vector<KeyEvent> Tty::read_keys(wire::Duration longest) {
  std::vector<KeyEvent> events;
  pollfd input{.fd = in_foreground() ? STDIN_FILENO : -1, .events = POLLIN};
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::max(longest, wire::Duration::zero()));
  if (poll(&input, 1, static_cast<int>(wait.count())) > 0) {
    std::array<char, 4096> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    lost_ |= count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    events = decoder_.decode({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
    last_input_ = wire::Time::clock::now();
  } else if (wire::Time::clock::now() - last_input_ > kEscapeWait) {
    events = decoder_.flush();
  }

  const auto pressed = [&](char32_t key) {
    return std::ranges::any_of(
        events, [&](const KeyEvent& event) { return event.key == key && event.state != KeyState::Release; });
  };
  interrupted_ |= pressed(key::kInterrupt);
  needs_repaint = needs_repaint || pressed(key::kRedraw);
  if (asked_to_suspend.exchange(false) || pressed(key::kSuspend)) {
    restore_terminal();
    // Unlike SIGSTOP, this is ignored where there is no shell to continue the program.
    const auto handler = std::signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    std::signal(SIGTSTP, handler);
    continued = true;
  }
  if (continued && in_foreground()) {
    continued = false;
    resume();
    events.push_back({key::kFocusLost});
  }
  return events;
}

bool Tty::ready() {
  if (continued) return false;
  while (!unsent_.empty()) {
    const ssize_t written = write(output_, unsent_.data(), unsent_.size());
    if (written <= 0) {
      lost_ |= written < 0 && errno != EAGAIN && errno != EINTR;
      return false;
    }
    unsent_.erase(0, written);
  }
  return true;
}

void Tty::show(Screen screen) {
  if (needs_repaint.exchange(false)) shown_ = {};
  if (const std::string changes = repaint(shown_, screen, in_colour_); !changes.empty())
    unsent_.append(kBeginFrame).append(changes).append(kEndFrame);
  shown_ = std::move(screen);
  ready();
}

}  // namespace sortie::terminal
