// The Duel table in plain scalar C++, one byte at a time.
#include <algorithm>
#include <vector>

#include "trickbit/duel/score.hpp"

using namespace trickbit;

// The margin of the hand that leads. Both hands have n cards.
extern "C" int duel_margin(const Card* first, const Card* second, size_t n) {
  std::vector<std::vector<u32>> of_size(n + 1);
  std::vector<u32> number(bit(int(n)));
  for (u32 subset = 0; subset < number.size(); ++subset) {
    std::vector<u32>& peers = of_size[size_t(count(subset))];
    number[subset] = u32(peers.size());
    peers.push_back(subset);
  }

  std::vector<i8> below(1), layer;
  for (size_t k = 1; k <= n; ++k) {
    const bool first_leads = (n - k) % 2 == 0;
    i8 gains[32][32];
    for (size_t x = 0; x < n; ++x)
      for (size_t y = 0; y < n; ++y) {
        const auto trick =
            first_leads ? duel::score(first[x], second[y]) : duel::score(second[x], first[y]);
        gains[x][y] = i8((trick.leader - trick.responder) / 2);
      }
    const size_t stride = of_size[k - 1].size();
    layer.resize(of_size[k].size() * of_size[k].size());
    i8* out = layer.data();
    for (u32 leads : of_size[k])
      for (u32 replies : of_size[k]) {
        int best = -128;
        for (int x : Each(leads)) {
          const i8* const column = &below[number[leads ^ bit(x)]];
          int worst = 127;
          for (int y : Each(replies))
            worst = std::min(worst, gains[x][y] - column[number[replies ^ bit(y)] * stride]);
          best = std::max(best, worst);
        }
        *out++ = i8(best);
      }
    below.swap(layer);
  }
  return 2 * below[0];
}
