// The instinct, compiled with each vector path's instructions.

namespace trickbit::kozel::TRICKBIT_PATH {

inline void weigh(const Weights& weights, const Ranking& ranking, const View& view, Hand legal,
                  Liking& liking) {
  scalar::weigh(weights, ranking, view, legal, liking);
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
