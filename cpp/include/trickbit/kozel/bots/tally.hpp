// The results of the legal cards over the same weighted deals.
#pragma once

#include <algorithm>

#include "trickbit/kozel/rules.hpp"

namespace trickbit::kozel {

// Cards are numbered from the lowest legal one.
class Tally {
 public:
  static constexpr int kZero = kLargestHand;  // a card that is always worth nothing

  void add(double weight, const double (&results)[kLargestHand]) {
    const double square = weight * weight;
    weight_ += weight;
    square_ += square;
    for (int i = 0; i < kLargestHand; ++i) {
      sums_[i] += weight * results[i];
      square_sums_[i] += square * results[i];
      for (int j = 0; j < kLargestHand; ++j) products_[i][j] += square * results[i] * results[j];
    }
  }

  // So many deals of equal weight would tell as much.
  double deals() const { return weight_ * weight_ / square_; }

  double mean(int i) const { return sums_[i] / weight_; }

  // Of `mean(i) - mean(j)`, by the delta method for a ratio.
  double variance(int i, int j = kZero) const {
    const double gap = mean(i) - mean(j);
    const double spread = products_[i][i] - 2 * products_[i][j] + products_[j][j] -
                          2 * gap * (square_sums_[i] - square_sums_[j]) + gap * gap * square_;
    return spread > 1e-9 * square_ ? spread / (weight_ * weight_) : 0;
  }

 private:
  double weight_ = 0, square_ = 0, sums_[kZero + 1] = {}, square_sums_[kZero + 1] = {};
  double products_[kZero + 1][kZero + 1] = {};
};

}  // namespace trickbit::kozel
