// What duel_training.py must see of the bot: the network's inputs, and its forecasts.
// All positions of a call have one size of hand. A hand's cards are in the order of their bits.
#include <climits>
#include <memory>
#include <span>

#include "trickbit/duel/bots/network.hpp"

using namespace trickbit;
using namespace trickbit::duel;
using namespace trickbit::duel::network;

namespace {

constexpr float kTwoPoints = 2 * kPoint;  // the unit of every value here

// The weight of each card of the position in each of one card's four sums.
float* write_hearing(const Position& position, Card card, float* out) {
  const Hand higher = higher_than(card), lower = ~higher & ~value_cards(value_of(card));
  const Hand heard[] = {kRelated[card][kLowerInSuit], kRelated[card][kHigherInSuit], lower, higher};
  for (int sum = 0; sum < 4; ++sum) {
    const float weight = 1.0f / float(1 << (sum < 2 ? kSuitShift : kValueShift));
    for (Hand hand : position.hands)
      for (Card other : Each(hand)) *out++ = has(heard[sum], other) * weight;
  }
  return out;
}

}  // namespace

extern "C" {

void constants(int* out) {
  const int all[] = {kFeatureVersion,     kInputs,        kUnits,    kLayers,     Outputs::kKeys,
                     kRelations,          kOne,           kMostUnit, kMostOutput, kWeightBits,
                     Horizon::kWholeDeal, sizeof(Weights)};
  std::ranges::copy(all, out);
}

// Fills the arrays of `Described` in duel_model.py.
void describe(const Position* positions, size_t n, float* inputs, float* hearing,
              std::int64_t* relations, float* known, bool* goes_on, bool* useful) {
  for (const Position& position : std::span(positions, n)) {
    const Features features(position);
    for (int side = 0; side < kSeats; ++side)
      for (Card card : Each(position.hands[side])) {
        i16 row[kInputs];
        features.write(side, card, row);
        for (i16 input : row) *inputs++ = float(input) / kOne;
        hearing = write_hearing(position, card, hearing);
      }
    for (Card lead : Each(position.hands[0]))
      for (Card reply : Each(position.hands[1])) {
        const Position next = position.after(lead, reply);
        *relations++ = relation(lead, reply);
        *known++ = float(gain(lead, reply) - next.edge()) / kTwoPoints;
        *goes_on++ = !next.is_over();
        *useful++ = has(useful_replies(position.hands[1], lead), reply);
      }
  }
}

// The bot's own values, and unless it is null its guesses as [position][lead][reply]. It leaves the
// guess for a reply that is not useful as it was.
void forecast(const void* packed, const Position* positions, size_t n, float* values,
              float* guesses) {
  const auto weights = std::make_unique<Weights>();  // aligned, as Python's bytes are not
  std::memcpy(weights.get(), packed, sizeof(Weights));
  static const Kernel run = kernel(simd::widest());
  for (const Position& position : std::span(positions, n)) {
    if (position.is_over()) {
      *values++ = float(position.edge()) / kTwoPoints;
      continue;
    }
    const Forecast forecast(run, *weights, position);
    int best = INT_MIN;
    for (Card lead : Each(position.hands[0])) {
      int worst = INT_MAX;
      for (Card reply : Each(useful_replies(position.hands[1], lead))) {
        const int guess = forecast.guess(lead, reply);
        worst = std::min(worst, guess);
        if (guesses) guesses[count(position.hands[1] & (bit(reply) - 1))] = guess / kTwoPoints;
      }
      if (guesses) guesses += count(position.hands[1]);
      best = std::max(best, worst);
    }
    *values++ = float(forecast.value(best)) / kTwoPoints;
  }
}
}
