#include "rewrite.h"

#include <stdexcept>

#include "sortie/v1/recording.pb.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::libfuzzer {

std::optional<std::string> rewrite_as_the_page(std::string_view type, std::string_view bytes) {
  for (const auto* known :
       {&v1::Envelope::kDescriptor, &v1::RecordingHeader::kDescriptor, &v1::RecordedTicks::kDescriptor,
        &v1::RecordedSnapshot::kDescriptor, &v1::RecordedResult::kDescriptor}) {
    if (type != known->name) continue;
    const google::protobuf::OwnedMessage message(known->make());
    if (!(*message).ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return std::nullopt;
    return (*message).SerializeAsString();
  }
  throw std::logic_error("the page reads no " + std::string(type));
}

}  // namespace sortie::libfuzzer
