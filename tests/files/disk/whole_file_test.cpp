#include "disk/whole_file.h"

#include <future>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "disk/file.h"
#include "support/small_disk.h"
#include "support/temporary_folder.h"

namespace sortie::disk {
namespace {

namespace fs = std::filesystem;

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class WholeFile : public testing::Test {
 protected:
  [[nodiscard]] std::vector<fs::path> listing() const { return {fs::directory_iterator(folder.path()), {}}; }

  support::TemporaryFolder folder;
  fs::path path = folder / "list.txt";
};

TEST_F(WholeFile, IsReadUpToItsLimitAndRefusedPastIt) {
  const std::string largest(std::size_t{1} << 20, 'a');
  write_file(path, largest);
  EXPECT_TRUE(read_file(path, 1) == largest);
  write_file(path, largest + 'a');
  EXPECT_THAT([&] { read_file(path, 1); }, ThrowsMessage<FileError>(EndsWith("the limit of 1 MiB")));
  EXPECT_THROW(read_file("/dev/zero", 1), FileError);
}

TEST_F(WholeFile, AFailureNamesTheFileSafelyAndTheCause) {
  EXPECT_THAT([&] { read_file(folder / "\x1b[2J", 1); },
              ThrowsMessage<FileError>(EndsWith(R"(/\x1b[2J: cannot read: No such file or directory)")));
  EXPECT_THAT([&] { write_file(folder / "none/list.txt", ""); },
              ThrowsMessage<FileError>(EndsWith("none/list.txt: cannot write: No such file or directory")));
}

TEST_F(WholeFile, CreatingNeverReplaces) {
  create_file(path, "mine");
  EXPECT_THAT([&] { create_file(path, "theirs"); }, ThrowsMessage<FileError>(HasSubstr("already exists")));
  EXPECT_EQ(read_file(path, 1), "mine");
}

TEST_F(WholeFile, AFullDiskLeavesWhatWasThereAndNothingElse) {
  write_file(path, "old");
  {
    const support::SmallDisk disk(5);
    EXPECT_THAT([&] { write_file(path, "far too long"); },
                ThrowsMessage<FileError>(HasSubstr("list.txt: cannot write")));
    EXPECT_THROW(create_file(folder / "new.txt", "far too long"), FileError);
  }
  EXPECT_EQ(read_file(path, 1), "old");
  EXPECT_THAT(listing(), ElementsAre(path));
}

TEST_F(WholeFile, ReplacingKeepsThePermissions) {
  write_file(path, "old");
  fs::permissions(path, fs::perms::owner_all);
  write_file(path, "new");
  EXPECT_EQ(read_file(path, 1), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
}

TEST_F(WholeFile, AFileBehindALinkIsReplacedWholeToo) {
  const fs::path link = folder / "link";
  write_file(path, "old");
  fs::create_symlink(path.filename(), link);
  {
    const support::SmallDisk disk(5);
    EXPECT_THROW(write_file(link, "far too long"), FileError);
  }
  EXPECT_EQ(read_file(path, 1), "old");
  write_file(link, "new");
  EXPECT_EQ(read_file(path, 1), "new");
  EXPECT_TRUE(fs::is_symlink(link));
}

TEST_F(WholeFile, APipeIsWrittenTo) {
  ASSERT_EQ(::mkfifo(path.c_str(), S_IRWXU), 0);
  auto heard = std::async(std::launch::async, [&] { return read_file(path, 1); });
  prepare_to_write(path);
  write_file(path, "hello");
  EXPECT_EQ(heard.get(), "hello");
  EXPECT_TRUE(fs::is_fifo(path));
}

TEST_F(WholeFile, PreparingMakesTheFolderAndNoFile) {
  prepare_to_write(path);
  EXPECT_THAT(listing(), IsEmpty());
  prepare_to_write(folder / "below/list.txt");
  EXPECT_THAT([&] { prepare_to_write(folder / "below"); },
              ThrowsMessage<FileError>(EndsWith("below: cannot write: Is a directory")));
}

TEST_F(WholeFile, ALockLastsUntilItsFileIsClosed) {
  std::optional<File> first(std::in_place, path, File::OpenMode::New);
  File second(path, File::OpenMode::Existing);
  EXPECT_TRUE(first->try_lock());
  EXPECT_FALSE(second.try_lock());
  first.reset();
  EXPECT_TRUE(second.try_lock());
}

}  // namespace
}  // namespace sortie::disk
