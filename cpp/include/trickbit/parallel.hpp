// Shares a range of items among threads that live for one call.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <vector>

#include "trickbit/bits.hpp"
#include "trickbit/stop.hpp"

namespace trickbit {

// Calls `work(begin, end, worker)` for each chunk of [0, n), handing out the chunks in order, until
// `stop` is requested. The calling thread is worker 0. An exception stops all and is rethrown.
template <class Work>
void parallel_for(size_t n, size_t chunk, int workers, Stop& stop, Work&& work) {
  assert(chunk > 0 && workers > 0);
  const size_t chunks = n / chunk + (n % chunk != 0);
  std::atomic<size_t> next{0};
  const auto run = [&](int worker) {
    try {
      for (size_t i = next++; i < chunks && !stop.requested(); i = next++)
        work(i * chunk, std::min(n, (i + 1) * chunk), worker);
    } catch (...) {
      stop.request();
      throw;
    }
  };

  std::vector<std::future<void>> others;
  for (int worker = 1; worker < workers && size_t(worker) < chunks; ++worker) {
    try {
      others.push_back(std::async(std::launch::async, run, worker));
    } catch (const std::system_error&) {
      break;  // no more threads to be had: those that started do the same work
    }
  }
  run(0);
  for (auto& other : others) {
    while (other.wait_for(Stop::kPollInterval) != std::future_status::ready) stop.requested();
    other.get();
  }
}

}  // namespace trickbit
