// The names by which a match knows its clients' connections.
#pragma once

#include "wire/link.h"

namespace sortie::match {

using wire::Frames;
using wire::frames_of;
using wire::Link;

}  // namespace sortie::match
