# The header-only target trickbit::trickbit, for find_package(trickbit).
if(NOT TARGET trickbit::trickbit)
  find_package(Threads REQUIRED)
  add_library(trickbit::trickbit INTERFACE IMPORTED GLOBAL)
  target_include_directories(trickbit::trickbit INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include")
  target_compile_features(trickbit::trickbit INTERFACE cxx_std_20)
  target_link_libraries(trickbit::trickbit INTERFACE Threads::Threads)
endif()
