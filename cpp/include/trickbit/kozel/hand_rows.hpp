// The clean rows of a file of hands. As in card_text.hpp, the first row that is not clean only
// ends the run: the full reader takes that row, and gives clean rows the same meaning.
#pragma once

#include <algorithm>

#include "trickbit/card_text.hpp"
#include "trickbit/kozel/rules.hpp"

namespace trickbit::kozel {

// A column is one of these, or a digit: the seat whose hand it holds.
enum Column : char {
  kTrumpColumn = 't',
  kLabelColumn = '-',    // a name or the like, which is passed over
  kUnknownColumn = '?',  // passed over only if it has no letters, which might name a trump
};

struct RowFormat {
  std::string_view columns;
  char delimiter;
  int hands;  // in a row
  int hand_size;
  size_t longest;  // line, in bytes
};

constexpr bool take_label(text::Cursor& rest, char delimiter, bool has_letters) {
  for (; !rest.done() && *rest.at != delimiter && *rest.at != '\n'; ++rest.at) {
    const u8 byte = *rest.at;
    const bool has_meaning = byte == '"' || byte == '#' || byte == '{';
    if (has_meaning || (byte >= 'A' && !has_letters)) return false;
  }
  return true;
}

// Takes one row and its line end. `trump` is left alone unless the row has that column.
constexpr bool take_row(text::Cursor& rest, const RowFormat& format, Hand* hands, u8& trump) {
  for (size_t at = 0; at < format.columns.size(); ++at) {
    if (at > 0 && !rest.take(format.delimiter)) return false;
    const char column = format.columns[at];
    if (column == kLabelColumn || column == kUnknownColumn) {
      if (!take_label(rest, format.delimiter, column == kLabelColumn)) return false;
    } else if (column == kTrumpColumn) {
      rest.take_spaces();
      trump = rest.take_suit();
      if (trump == text::kUnknown) return false;
      rest.take_spaces();
    } else {
      const int seat = column - '0';
      assert(seat >= 0 && seat < format.hands);
      hands[seat] = rest.take_hand(format.hand_size);
      if (!hands[seat]) return false;
    }
  }
  return rest.take('\n');
}

// Takes up to `most` clean rows, and returns how many. A row's trump is by default `trump`.
constexpr size_t take_rows(text::Cursor& text, const RowFormat& format, u8 trump, size_t most,
                           Hand* hands, u8* trumps) {
  size_t taken = 0;
  for (; taken < most; ++taken) {
    text::Cursor line{text.at, text.at + std::min<size_t>(text.end - text.at, format.longest)};
    if (!take_row(line, format, hands + taken * format.hands, trump)) break;
    trumps[taken] = trump;
    text.at = line.at;
  }
  return taken;
}

}  // namespace trickbit::kozel
