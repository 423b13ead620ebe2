// The policy network, compiled with each vector path's instructions.

namespace trickbit::kozel::TRICKBIT_PATH {

inline void weigh(const Weights& weights, const Ranking& ranking, const View& view, Hand legal,
                  Logits& logits) {
  scalar::weigh(weights, ranking, view, legal, logits);
}

}  // namespace trickbit::kozel::TRICKBIT_PATH
