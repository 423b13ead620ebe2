// Arrays of any shape and strides, read and written in pieces so that memory stays constant.
#pragma once

#include <algorithm>
#include <cstring>

#include "trickbit/bits.hpp"
#include "trickbit/parallel.hpp"

namespace trickbit {

// Elements are numbered in C order. The shape and strides belong to the caller.
struct Strided {
  static constexpr int kMaxAxes = 64;

  char* data = nullptr;
  size_t size = 0;
  int axes = 0;  // 0: contiguous and aligned
  const std::ptrdiff_t* shape = nullptr;
  const std::ptrdiff_t* strides = nullptr;  // in bytes

  template <class T>
  static Strided of(const T* elements, size_t size) {
    return {reinterpret_cast<char*>(const_cast<T*>(elements)), size};
  }

  // Where `n` elements from `first` on can be used as a plain array: in place, or in `buffer`.
  template <class T>
  T* place(size_t first, T* buffer) const {
    return axes ? buffer : reinterpret_cast<T*>(data) + first;
  }

  template <class T>
  const T* read(size_t first, size_t n, T* buffer) const {
    if (axes) walk(first, n, [&](size_t i, char* at) { std::memcpy(buffer + i, at, sizeof(T)); });
    return place(first, buffer);
  }

  // Completes a write to `place(first, buffer)`.
  template <class T>
  void flush(size_t first, size_t n, const T* buffer) const {
    if (axes) walk(first, n, [&](size_t i, char* at) { std::memcpy(at, buffer + i, sizeof(T)); });
  }

 private:
  template <class Visit>
  void walk(size_t first, size_t n, Visit visit) const {
    assert(axes <= kMaxAxes && first + n <= size);
    if (n == 0) return;
    std::ptrdiff_t index[kMaxAxes], offset = 0;
    for (int axis = axes - 1; axis >= 0; --axis) {
      index[axis] = std::ptrdiff_t(first % size_t(shape[axis]));
      first /= size_t(shape[axis]);
      offset += index[axis] * strides[axis];
    }
    for (size_t i = 0; i < n; ++i) {
      visit(i, data + offset);
      for (int axis = axes - 1; axis >= 0; --axis) {
        offset += strides[axis];
        if (++index[axis] < shape[axis]) break;
        offset -= shape[axis] * strides[axis];
        index[axis] = 0;
      }
    }
  }
};

// The most items in one piece: a piece's buffers go on the stack.
inline constexpr size_t kPiece = 2048;

// Runs `work(first, n)` over [0, items) in pieces. `work` returns how many items it accepted, and
// the result is the index of the first item refused, or `items`, whatever the number of workers.
template <class Work>
size_t in_pieces(size_t items, int workers, Stop& stop, Work work) {
  std::atomic<size_t> refused{items};
  parallel_for(items, 64 * kPiece, workers, stop, [&](size_t begin, size_t end, int) {
    for (size_t first = begin; first < end && first < refused; first += kPiece) {
      const size_t n = std::min(kPiece, end - first), reached = first + work(first, n);
      if (reached == first + n) continue;
      for (size_t seen = refused; reached < seen;) refused.compare_exchange_weak(seen, reached);
    }
  });
  return refused;
}

}  // namespace trickbit
