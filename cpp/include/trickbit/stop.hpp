// How a long call learns that it must end: a time limit, or a word from its caller.
#pragma once

#include <atomic>
#include <chrono>
#include <limits>
#include <thread>

namespace trickbit {

class Stop {
 public:
  using Clock = std::chrono::steady_clock;
  using Poll = bool (*)(void* context);  // true ends the call

  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();
  static constexpr std::chrono::milliseconds kPollInterval{50};

  // `poll` runs on the constructing thread only, since that is where Python delivers signals.
  explicit Stop(double seconds = kNoLimit, Poll poll = nullptr, void* context = nullptr)
      : seconds_(seconds), poll_(poll), context_(context) {}

  // Safe from any thread. It reads the clock, so ask about once in 0.1 ms of work, not per node.
  bool requested() {
    if (stopped()) return true;
    const auto now = Clock::now();
    if (std::chrono::duration<double>(now - began_).count() >= seconds_) {
      request();
    } else if (poll_ && std::this_thread::get_id() == owner_ && now - polled_ >= kPollInterval) {
      polled_ = now;
      if (poll_(context_)) request();
    }
    return stopped();
  }

  void request() { stopped_.store(true, std::memory_order_relaxed); }

  // Whether anyone was told to stop, in which case the call's results are incomplete.
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

 private:
  double seconds_;
  Poll poll_;
  void* context_;
  std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point began_ = Clock::now(), polled_ = began_;
  std::atomic<bool> stopped_{false};
};

}  // namespace trickbit
