// A mission while its files are being read. It remembers which line gave each part, so that a fault which
// shows only in the whole can still be pinned to its line.
#pragma once

#include <cstddef>
#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mission/limits.h"
#include "mission/parse.h"
#include "sim/mission/validate.h"

namespace sortie::mission {

class Draft {
 public:
  explicit Draft(sim::Mission start) : mission(std::move(start)) {}

  sim::Mission mission;

  // Lines given to the functions below are lines of this file, until the next one begins.
  void begin_file(std::string name);
  // The present file is not its author's, who is not to be warned of what it leaves unused.
  void mark_file_as_ours() { our_files_.insert(files_.size() - 1); }
  // It lasts as long as the draft, so a reader may hold it while other files are laid in.
  [[nodiscard]] const std::string& file() const { return files_.back(); }

  [[noreturn]] void fail(int line, std::string cause) const;
  void warn(int line, std::string cause);
  // False once the file has had its fill of them, so that no time goes into wording more.
  [[nodiscard]] bool takes_warnings() const { return file_warnings_ <= kMaxWarnings; }

  // Says that `line` gave the part of the mission at `path`, a JSON Pointer as in sim::Fault.
  void note(std::string path, int line);

  // Clears the ground, all that stands on it and its objectives, and names the mission after the present
  // file.
  void begin_map(int line);

  // Pads rows of sim's pixel characters to one length.
  sim::Frame make_frame(std::vector<std::string> rows, int line);

  // Throws LoadError if the mission cannot be played.
  Loaded finish() &&;

 private:
  struct Origin {
    std::string path;
    std::size_t file = 0;
    int line = 0;
  };

  void warn_of_ignored_keys();
  [[nodiscard]] const Origin* origin_of(std::string_view path) const;
  [[nodiscard]] Diagnostic explain(const sim::Fault& fault) const;

  std::deque<std::string> files_;
  std::set<std::size_t> our_files_;
  // In the order noted. There may be a million, and only a fault makes anyone search them for a path.
  std::deque<Origin> origins_;
  std::vector<Diagnostic> warnings_;
  std::size_t file_warnings_ = 0;
  std::size_t file_frames_ = 0;
  std::size_t file_pixels_ = 0;
};

}  // namespace sortie::mission
