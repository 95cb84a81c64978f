#include "recording/output_file.h"

#include <utility>

#include "recording/file.h"

namespace sortie::recording {

OutputFile::OutputFile(std::filesystem::path path, OpenMode mode) : file_(std::move(path), mode) {
  if (!file_.try_lock()) throw FileInUse(disk::about_file(file_.path(), "it is still being written"));
}

void OutputFile::keep(std::uint64_t size) {
  file_.truncate(size);
  digest_.add_file(path());
}

void OutputFile::add(std::string_view bytes) {
  digest_.add(bytes);
  file_.write(bytes);
}

std::string OutputFile::close() {
  file_.commit();
  return digest_.finish();
}

}  // namespace sortie::recording
