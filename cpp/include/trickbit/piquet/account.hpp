// A view from a seat's own account of a deal. The account is true if some deal gives it.
//
// An account is a View with only these filled in: seat, rules, origin, dealt, talon, history and
// its length, exchange.face_down, declared.blanche, each contest's call, answer and shown cards,
// and for an ending carried and first. The seat's own hand is whole, and every card is of the deck.
#pragma once

#include "trickbit/piquet/sample.hpp"

namespace trickbit::piquet {

constexpr bool tells_of(const View& account, const View& view) {
  for (int kind = 0; kind < kClasses; ++kind) {
    Contest told = account.declared.contests[kind];
    std::copy_n(view.declared.contests[kind].scores, kSeats, told.scores);
    if (told != view.declared.contests[kind]) return false;
  }
  const int other = account.other();
  return account.talon == view.talon && account.dealt[other] == view.dealt[other] &&
         account.declared.blanche[other] == view.declared.blanche[other] &&
         std::equal(view.history, view.history + view.length, account.history);
}

// Any cards that could stand for the hidden ones until the play begins.
inline std::optional<Layout> stand_in(const View& account) {
  const int other = account.other();
  const Hand own = account.dealt[account.seat];
  const Hand seen = cards_at(account.talon, 0, kTalonSize);
  const auto unseen_places = std::count(account.talon.begin(), account.talon.end(), kNoCard);
  Layout layout{account.dealt[other], 0, account.talon};
  if (count(seen) + unseen_places != kTalonSize || (own & seen) || (layout.dealt & (own | seen)))
    return std::nullopt;

  Hand rest = kDeck & ~(own | seen | layout.dealt);
  if (!layout.dealt) {
    const bool is_blanche = account.declared.blanche[other];
    for (Hand cards : {is_blanche ? 0 : rest & kCourtCards, rest & ~kCourtCards})
      for (Card card : Each(cards))
        if (count(layout.dealt) < count(own)) layout.dealt |= bit(card);
    rest &= ~layout.dealt;
  }
  if (count(layout.dealt) != count(own)) return std::nullopt;
  for (Card& card : layout.talon) {
    if (card != kNoCard) continue;
    card = Card(lowest(rest));
    rest = without_lowest(rest);
  }
  layout.discards = layout.dealt;
  return layout;
}

// The view after the exchange, with the account's later cards laid over it: all that a sampler
// reads. It is nothing if a card is in two places.
inline std::optional<View> overlaid(View view, const View& account) {
  const int seat = view.seat, other = view.other();
  if (view.dealt[other] != account.dealt[other]) return std::nullopt;
  if (view.declared.blanche[other] != account.declared.blanche[other]) return std::nullopt;
  for (size_t place = 0; place < kTalonSize; ++place) {
    const bool may_be_shown = int(place) >= view.exchange.first_left();
    if (view.talon[place] != account.talon[place] && !may_be_shown) return std::nullopt;
  }
  view.talon = account.talon;

  for (int i = view.length; i < account.length; ++i) {
    const u8 action = account.history[i];
    if (holds(kDeck, action)) view.played[has(view.hand(), action) ? seat : other] |= bit(action);
  }
  view.table.hands[seat] &= ~view.played[seat];
  view.sizes[other] = u8(count(view.dealt[seat]) - count(view.played[other]));
  for (int kind = 0; kind < kClasses; ++kind) {
    Contest& contest = view.declared.contests[kind] = account.declared.contests[kind];
    for (int by : {kElder, kYounger})
      if (contest.answer != Answer::kEqual)
        contest.scores[by] = holding(kind, contest.shown[by]).score;
  }

  const Hand in_talon = cards_at(view.talon, 0, kTalonSize);
  const Hand elsewhere = view.dealt[seat] | (in_talon & ~view.exchange.drawn(view.talon, other));
  if ((view.known() | view.played[other]) & elsewhere) return std::nullopt;
  if (count(view.played[other]) > count(view.dealt[seat])) return std::nullopt;
  return view;
}

inline std::optional<View> view_from(const View& account) {
  const std::optional<Layout> layout = stand_in(account);
  if (!layout) return std::nullopt;

  // 1. The exchange goes alike with any hidden cards.
  View opening = account;
  opening.length = 0;
  for (int draws = account.origin == Origin::kDeal ? 0 : kSeats;
       draws < kSeats && opening.length < account.length; ++opening.length)
    draws += account.history[opening.length] == kDraw;
  const std::optional<Line<State>> exchanged = replay(opening, *layout);
  if (!exchanged) return std::nullopt;
  const View early(*exchanged, account.seat);
  if (early.is_exchanging()) return tells_of(account, early) ? std::optional(early) : std::nullopt;

  // 2. Of the hands that agree with the declarations, one must also allow the play.
  const std::optional<View> provisional = overlaid(early, account);
  if (!provisional) return std::nullopt;
  const Sampler sampler(*provisional);
  Random random(0, Purpose::kSample, 0);
  constexpr int kTries =
      256;  // to deal a hand with a court card; a try succeeds 1 time in 8 or more
  for (Hand hand : sampler.hands()) {
    Layout hidden = sampler.leading_to(hand, random);
    for (int tries = 1; tries < kTries && !sampler.agrees_on_blanche(hidden.dealt); ++tries)
      hidden = sampler.leading_to(hand, random);
    const std::optional<Line<State>> line = replay(account, hidden);
    if (!line) continue;
    const View view(*line, account.seat);
    if (tells_of(account, view)) return view;
  }
  return std::nullopt;
}

}  // namespace trickbit::piquet
