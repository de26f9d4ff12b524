#pragma once

#include "core/format/model_generated.h"

namespace midfea::convnet {

// A sparse table connects maps in aligned runs of this many, which is how the integer convolution reads them.
inline constexpr int table_run = 4;

inline constexpr int most_stages = 8;
inline constexpr int most_maps = 1024;
inline constexpr int most_responses = 1 << 26;  // of one stage to one picture
inline constexpr int widest_window = 31;        // of a filter, a normalisation or a pooling
// Keeps a sum of 7-bit levels times 8-bit weights within 31 bits.
inline constexpr int longest_filter = 1 << 17;

// Throws BAD_MODEL unless every size and value is one that the layers can run on. The network's input has one map.
void check_network(const format::ConvNetworkSpec& network);

}  // namespace midfea::convnet
