#include "fake_disk.h"

#include <algorithm>
#include <utility>

#include <gtest/gtest.h>

namespace sortie::host {
namespace {

namespace fs = std::filesystem;
using Node = FakeDisk::Node;

std::string parent_of(const std::string& path) { return path.substr(0, path.rfind('/')); }

// Like a file's pages: what is clean is taken to be on the disk, whether it got there or not.
void write_back(Node& node, std::size_t up_to) {
  node.stored.resize(node.bytes.size());
  if (const std::size_t from = node.dirty_from; from < up_to)
    node.stored.replace(from, up_to - from, node.bytes, from, up_to - from);
  node.dirty_from = std::string::npos;
  node.dirty_to = 0;
}

void forget_cache(Node& node) {
  if (node.bytes == node.stored) return;
  const std::size_t same = std::ranges::mismatch(node.bytes, node.stored).in1 - node.bytes.begin();
  node.intact = std::min(node.intact, same);
  node.bytes = node.stored;
  node.garbled = node.bytes.find_first_not_of('\0', node.intact) != std::string::npos;
}

disk::Status status_of(const Node& node) {
  return {.type = node.is_folder ? fs::file_type::directory : fs::file_type::regular,
          .size = node.bytes.size(),
          .modified = node.modified,
          .identity = {0, node.id}};
}

}  // namespace

class FakeDisk::Handle final : public disk::Descriptor {
 public:
  Handle(FakeDisk& disk, std::string path, std::shared_ptr<Node> node)
      : disk_(disk), path_(std::move(path)), node_(std::move(node)), modified_(node_->modified) {
    ++disk_.open_descriptors_;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  ~Handle() override {
    EXPECT_FALSE(disk_.on_tick_thread) << "a thread that plays ticks closes " << path_;
    --disk_.open_descriptors_;
    if (has_lock_) node_->locked = false;
    if (node_->modified != modified_) disk_.notify(path_);
  }

  std::size_t read(std::span<char> into) override {
    disk_.enter(path_, /*changes=*/false);
    if (offset_ >= node_->bytes.size()) return 0;
    const std::size_t count = node_->bytes.copy(into.data(), portion(into.size()), offset_);
    offset_ += count;
    return count;
  }

  std::size_t write(std::string_view bytes) override {
    disk_.enter(path_, /*changes=*/true);
    constexpr std::size_t kBlock = 256;
    if (disk_.faults.full) {
      const std::size_t allotted = (node_->bytes.size() + kBlock - 1) / kBlock * kBlock;
      if (offset_ >= allotted) disk_.fail(path_, std::errc::no_space_on_device);
      bytes = bytes.substr(0, allotted - offset_);
    }
    const std::size_t count = portion(bytes.size());
    node_->bytes.replace(offset_, count, bytes.substr(0, count));
    node_->dirty_from = std::min(node_->dirty_from, offset_);
    offset_ += count;
    node_->dirty_to = std::max(node_->dirty_to, offset_);
    node_->modified = ++disk_.serial_;
    return count;
  }

  void seek(std::uint64_t offset) override { offset_ = offset; }

  void truncate(std::uint64_t size) override {
    disk_.enter(path_, /*changes=*/true);
    node_->bytes.resize(size);
    node_->stored.resize(std::min<std::size_t>(size, node_->stored.size()));
    node_->dirty_to = std::min<std::size_t>(size, node_->dirty_to);
    if (size > node_->intact) return;
    node_->intact = std::string::npos;
    node_->garbled = false;
  }

  bool try_lock() override { return has_lock_ = has_lock_ || !std::exchange(node_->locked, true); }

  void sync() override {
    disk_.enter(path_, /*changes=*/false);
    const bool fails = disk_.draw(1000) < disk_.faults.failed_syncs_per_mille;
    write_back(*node_, fails ? 0 : node_->dirty_to);
    if (!fails) return;
    if (disk_.draw(4) == 0) forget_cache(*node_);
    disk_.fail(path_, std::errc::io_error);
  }

  disk::Status status() override {
    disk_.enter(path_, /*changes=*/false);
    return status_of(*node_);
  }

 private:
  std::size_t portion(std::size_t count) {
    return disk_.faults.short_transfers && disk_.draw(2) == 0 ? 1 + disk_.draw(count) : count;
  }

  FakeDisk& disk_;
  std::string path_;
  std::shared_ptr<Node> node_;
  std::int64_t modified_;
  std::size_t offset_ = 0;
  bool has_lock_ = false;
};

class FakeDisk::Watch final : public FolderWatch {
 public:
  explicit Watch(FakeDisk& disk) : disk_(disk) {}
  Changes take_changes() override { return std::exchange(disk_.changes_, {}); }

 private:
  FakeDisk& disk_;
};

void FakeDisk::NameChange::apply(Names& names) const {
  if (node) {
    names[to] = node;
    return;
  }
  Names moved;
  moved.insert(names.extract(from));
  for (auto each = names.lower_bound(from + '/'); each != names.end() && each->first.starts_with(from + '/');)
    moved.insert(names.extract(each++));
  if (to.empty()) return;
  for (const auto& [path, each] : moved) names[to + path.substr(from.size())] = each;
}

Node* FakeDisk::find(const std::string& path) const {
  const auto found = names_.find(path);
  return found == names_.end() ? nullptr : found->second.get();
}

void FakeDisk::enter(const std::string& path, bool changes) {
  if (on_tick_thread) ADD_FAILURE() << "a thread that plays ticks waits for " << path;
  if (calls_until_crash >= 0) {
    if (calls_until_crash-- == 0) throw Crash();  // NOLINT(*-exception-baseclass)
  }
  if (changes && faults.read_only) fail(path, std::errc::read_only_file_system);
  if (faults.errors_per_mille > 0 && draw(1000) < faults.errors_per_mille) fail(path, std::errc::io_error);
}

void FakeDisk::fail(const std::string& path, std::errc code) {
  ++errors;
  throw disk::FileError(path, "use it", std::make_error_code(code));
}

std::shared_ptr<Node> FakeDisk::create(const std::string& path, bool is_folder) {
  if (path.find('/') != std::string::npos && find(parent_of(path)) == nullptr)
    fail(path, std::errc::no_such_file_or_directory);
  auto node =
      std::make_shared<Node>(Node{.id = static_cast<std::uint64_t>(++serial_), .is_folder = is_folder});
  change({.to = path, .node = node});
  return node;
}

void FakeDisk::change(NameChange name_change) {
  name_change.apply(names_);
  notify(name_change.from);
  notify(name_change.to);
  journal_.push_back(std::move(name_change));
}

void FakeDisk::notify(const std::string& path) {
  if (path.empty() || parent_of(path) != watched_) return;
  if (path == watched_ || draw(200) == 0)
    changes_.missed_some = true;
  else
    changes_.names.insert(path.substr(watched_.size() + 1));
}

std::unique_ptr<disk::Descriptor> FakeDisk::open(const fs::path& path, disk::OpenMode mode) {
  enter(path, /*changes=*/mode != disk::OpenMode::Read);
  if (open_descriptors_ >= faults.descriptors) fail(path, std::errc::too_many_files_open);
  const auto found = names_.find(path);
  const bool is_new = mode == disk::OpenMode::New || mode == disk::OpenMode::Private;
  if (is_new == (found != names_.end())) {
    throw disk::FileError(
        path, "open it",
        std::make_error_code(is_new ? std::errc::file_exists : std::errc::no_such_file_or_directory));
  }
  return std::make_unique<Handle>(*this, path, is_new ? create(path, /*is_folder=*/false) : found->second);
}

std::optional<disk::Status> FakeDisk::status(const fs::path& path, disk::Links /*links*/) {
  enter(path, /*changes=*/false);
  const Node* const node = find(path);
  return node == nullptr ? std::nullopt : std::optional(status_of(*node));
}

std::vector<std::string> FakeDisk::list(const fs::path& folder) {
  enter(folder, /*changes=*/false);
  if (open_descriptors_ >= faults.descriptors) fail(folder, std::errc::too_many_files_open);
  const std::string prefix = folder.string() + '/';
  std::vector<std::string> found;
  for (auto each = names_.lower_bound(prefix); each != names_.end() && each->first.starts_with(prefix);
       ++each) {
    if (each->first.rfind('/') < prefix.size()) found.push_back(each->first.substr(prefix.size()));
  }
  return found;
}

bool FakeDisk::make_folder(const fs::path& path, fs::perms /*permissions*/) {
  const bool is_new = find(path) == nullptr;
  enter(path, /*changes=*/is_new);
  if (is_new && faults.full) fail(path, std::errc::no_space_on_device);
  if (is_new) create(path, /*is_folder=*/true);
  return is_new;
}

void FakeDisk::rename(const fs::path& from, const fs::path& to) {
  enter(from, /*changes=*/true);
  if (find(from) == nullptr || find(parent_of(to)) == nullptr)
    fail(from, std::errc::no_such_file_or_directory);
  if (before_rename) before_rename(from, to);
  change({.from = from, .to = to});
}

void FakeDisk::remove(const fs::path& path) {
  enter(path, /*changes=*/true);
  if (find(path) != nullptr) change({.from = path});
}

void FakeDisk::sync_folder(const fs::path& folder) {
  enter(folder, /*changes=*/false);
  if (open_descriptors_ >= faults.descriptors) fail(folder, std::errc::too_many_files_open);
  if (draw(1000) < faults.failed_syncs_per_mille) fail(folder, std::errc::io_error);
  store_names(journal_.size());
}

void FakeDisk::check_writable(const fs::path& folder) {
  enter(folder, /*changes=*/true);
  if (find(folder) == nullptr) fail(folder, std::errc::no_such_file_or_directory);
}

bool FakeDisk::is_full(const fs::path& folder) {
  enter(folder, /*changes=*/false);
  return faults.full;
}

std::unique_ptr<FolderWatch> FakeDisk::watch(const std::string& folder) {
  watched_ = folder;
  changes_ = {};
  return std::make_unique<Watch>(*this);
}

void FakeDisk::store_names(std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) journal_[index].apply(stored_names_);
  journal_.clear();
}

void FakeDisk::move_away(const std::string& path) {
  change({.from = path});
  store_names(journal_.size());
}

void FakeDisk::lose_power() {
  store_names(draw(2) == 0 ? journal_.size() : draw(journal_.size() + 1));
  names_ = stored_names_;
  for (const auto& [path, node] : names_) tear(*node);
}

// What was not synced has all arrived, or only its start has, and then comes nothing, zeros or rubbish.
void FakeDisk::tear(Node& node) {
  const std::size_t synced = node.stored.size();
  const bool torn = node.dirty_from < node.dirty_to && draw(3) == 0;
  const std::size_t arrived = torn ? node.dirty_from + draw(node.dirty_to - node.dirty_from) : node.dirty_to;
  write_back(node, arrived);
  if (torn && arrived >= synced) {
    const int rest = draw(5);
    if (rest < 2) node.stored.resize(arrived);
    if (rest == 2) std::fill(node.stored.begin() + static_cast<int>(arrived), node.stored.end(), '\x5a');
  }
  forget_cache(node);
}

}  // namespace sortie::host
