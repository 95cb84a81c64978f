// Nothing here logs.
#pragma once

namespace google::protobuf {

struct [[maybe_unused]] LogSilencer {};

}  // namespace google::protobuf
