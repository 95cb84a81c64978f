// A disk in memory that fails, writes short, fills up, runs out of descriptors and loses power, all drawn
// from one seed. As on a journalling file system, changes to names reach the disk in order, and all of them
// by the time that a folder is synced. A file's bytes are safe only once it is synced.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "disk/disk.h"
#include "host/storage/folder_watch.h"

namespace sortie::host {

// The process dies. It is no std::exception, so that nothing in the server catches it.
struct Crash {};

class FakeDisk final : public disk::Disk {
 public:
  struct Node {
    std::uint64_t id = 0;
    bool is_folder = false;
    std::string bytes;
    std::string stored;  // As of the last sync.
    std::size_t dirty_from = std::string::npos;
    std::size_t dirty_to = 0;
    std::int64_t modified = 0;
    bool locked = false;
    std::size_t intact = std::string::npos;  // Only so many bytes are as they were written, if it is damaged.
    bool garbled = false;                    // The others are not all zeros.

    [[nodiscard]] bool damaged() const { return intact != std::string::npos; }
  };
  using Names = std::map<std::string, std::shared_ptr<Node>>;

  struct Faults {
    int errors_per_mille = 0;  // Of all calls.
    int failed_syncs_per_mille = 0;
    bool short_transfers = false;
    bool full = false;
    bool read_only = false;
    int descriptors = 1000;
  };

  explicit FakeDisk(std::uint32_t seed) : random_(seed) {}

  std::unique_ptr<disk::Descriptor> open(const std::filesystem::path& path, disk::OpenMode mode) override;
  std::optional<disk::Status> status(const std::filesystem::path& path, disk::Links links) override;
  std::vector<std::string> list(const std::filesystem::path& folder) override;
  bool make_folder(const std::filesystem::path& path, std::filesystem::perms permissions) override;
  void rename(const std::filesystem::path& from, const std::filesystem::path& to) override;
  void remove(const std::filesystem::path& path) override;
  void sync_folder(const std::filesystem::path& folder) override;
  void check_writable(const std::filesystem::path& folder) override;
  bool is_full(const std::filesystem::path& folder) override;

  std::unique_ptr<FolderWatch> watch(const std::string& folder);

  // What a test does behind the server's back.
  void lose_power();
  void move_away(const std::string& path);
  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] Node* find(const std::string& path) const;

  // From 0 up to but not including `bound`.
  int draw(std::size_t bound) { return static_cast<int>(random_() % bound); }

  Faults faults;
  int calls_until_crash = -1;   // Never, if negative.
  bool on_tick_thread = false;  // Any call then fails the test.
  int errors = 0;               // So far.
  std::function<void(const std::string& from, const std::string& to)> before_rename;

 private:
  class Handle;
  class Watch;

  // With no node it moves `from`, and all that is in it, to `to`, or nowhere.
  struct NameChange {
    std::string from;
    std::string to;
    std::shared_ptr<Node> node;

    void apply(Names& names) const;
  };

  // Every call starts here.
  void enter(const std::string& path, bool changes);
  [[noreturn]] void fail(const std::string& path, std::errc code);
  std::shared_ptr<Node> create(const std::string& path, bool is_folder);
  void change(NameChange name_change);
  void store_names(std::size_t count);
  void tear(Node& node);
  void notify(const std::string& path);

  std::mt19937 random_;
  Names names_;
  Names stored_names_;
  std::vector<NameChange> journal_;
  std::int64_t serial_ = 0;
  int open_descriptors_ = 0;
  std::string watched_;
  FolderWatch::Changes changes_;
};

}  // namespace sortie::host
