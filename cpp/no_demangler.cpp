// Zig links its C++ runtime into the binary, and most of that is the demangler, which only names an
// uncaught exception's type as the process dies. This takes its place, so the runtime prints the
// mangled name.

#include <cstddef>

extern "C" char* __cxa_demangle(const char*, char*, std::size_t*, int* status) {
  constexpr int kNotDemangled = -2;
  if (status) *status = kNotDemangled;
  return nullptr;
}
