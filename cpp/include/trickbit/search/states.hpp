// An array of deals of one game, each with its history.
#pragma once

#include <algorithm>
#include <concepts>
#include <type_traits>
#include <vector>

#include "trickbit/cards.hpp"

namespace trickbit {

// What a game gives in order to be held in arrays. `line(deal).now` is its state, which has
// `hands`, two `points`, `turn`, `legal()` and `is_over()`.
template <class Game>
concept ArrayGame = std::is_trivially_copyable_v<typename Game::Deal> &&
                    requires(typename Game::Deal deal, Card card, int seat, int objective) {
                      Game::play(deal, card);
                      { Game::returns(Game::line(deal).now, seat, objective) } -> std::integral;
                      { Game::key(Game::line(deal).now).size() } -> std::integral;
                    };

// The operations that need no game's name, so that one binding serves all. An index is within its
// array, another array is of the same game, and `out` has a row for each deal.
class AnyStates {
 public:
  using Index = std::int64_t;

  // By deal, a number that is the caller's to choose and that goes wherever the deal is copied.
  std::vector<u32> tags;

  virtual ~AnyStates() = default;

  size_t size() const { return tags.size(); }

  // Appends `from[indices[i]]` for each i. `from` is another array.
  virtual void gather(const AnyStates& from, const std::vector<Index>& indices) = 0;

  // Sets `(*this)[indices[i]] = from[i]`, with the tag `new_tags[its tag]`. A single deal goes to
  // every index. `from` is another array.
  virtual void scatter(const std::vector<Index>& indices, const AnyStates& from,
                       const std::vector<u32>& new_tags) = 0;

  // Plays a card in each deal, or none for kNoCard. Returns the size, or the first index whose card
  // is illegal, in which case nothing has changed.
  virtual size_t play(const std::vector<Card>& cards) = 0;

  // Lists each legal card of each deal.
  virtual void moves(std::vector<Index>& parents, std::vector<Card>& cards) const = 0;

  virtual void turns(Index* out) const = 0;
  virtual void ends(u8* out) const = 0;
  virtual void legal(Hand* out) const = 0;
  virtual void hands(int seats, Hand* out) const = 0;
  virtual void points(i16* out) const = 0;
  virtual void returns(int seats, int objective, i16* out) const = 0;
  virtual size_t key_size() const = 0;
  virtual void keys(u8* out) const = 0;
  virtual size_t deal_size() const = 0;
};

template <ArrayGame Game>
class States final : public AnyStates {
 public:
  using Deal = typename Game::Deal;
  using State = decltype(Game::line(std::declval<Deal>()).now);

  const Deal& at(size_t i) const { return deals_[i]; }

  void reserve(size_t n) {
    deals_.reserve(n);
    tags.reserve(n);
  }

  void append(const Deal& deal, u32 tag = 0) {
    deals_.push_back(deal);
    tags.push_back(tag);
  }

  // Appends each deal's present position, which is all that a playout or a solver needs.
  void positions(std::vector<State>& out) const {
    out.reserve(out.size() + size());
    for (const Deal& deal : deals_) out.push_back(now(deal));
  }

  void gather(const AnyStates& from, const std::vector<Index>& indices) override {
    const States& source = static_cast<const States&>(from);
    reserve(size() + indices.size());
    for (Index i : indices) append(source.deals_[size_t(i)], source.tags[size_t(i)]);
  }

  void scatter(const std::vector<Index>& indices, const AnyStates& from,
               const std::vector<u32>& new_tags) override {
    const States& source = static_cast<const States&>(from);
    assert(source.size() == 1 || source.size() == indices.size());
    const size_t step = source.size() > 1;
    for (size_t i = 0; i < indices.size(); ++i) {
      deals_[size_t(indices[i])] = source.deals_[i * step];
      tags[size_t(indices[i])] = new_tags[source.tags[i * step]];
    }
  }

  size_t play(const std::vector<Card>& cards) override {
    assert(cards.size() == size());
    for (size_t i = 0; i < cards.size(); ++i)
      if (cards[i] != kNoCard && !holds(now(deals_[i]).legal(), cards[i])) return i;
    for (size_t i = 0; i < cards.size(); ++i)
      if (cards[i] != kNoCard) Game::play(deals_[i], cards[i]);
    return size();
  }

  void moves(std::vector<Index>& parents, std::vector<Card>& cards) const override {
    for (size_t i = 0; i < size(); ++i)
      for (Card card : Each(now(deals_[i]).legal())) {
        parents.push_back(Index(i));
        cards.push_back(card);
      }
  }

  void turns(Index* out) const override {
    for (const Deal& deal : deals_) *out++ = now(deal).turn;
  }

  void ends(u8* out) const override {
    for (const Deal& deal : deals_) *out++ = now(deal).is_over();
  }

  void legal(Hand* out) const override {
    for (const Deal& deal : deals_) *out++ = now(deal).legal();
  }

  void hands(int seats, Hand* out) const override {
    for (const Deal& deal : deals_) out = std::copy_n(now(deal).hands, seats, out);
  }

  void points(i16* out) const override {
    for (const Deal& deal : deals_)
      for (int side = 0; side < 2; ++side) *out++ = i16(now(deal).points[side]);
  }

  void returns(int seats, int objective, i16* out) const override {
    for (const Deal& deal : deals_)
      for (int seat = 0; seat < seats; ++seat)
        *out++ = i16(Game::returns(now(deal), seat, objective));
  }

  size_t key_size() const override { return sizeof(Game::key(std::declval<State>())); }

  void keys(u8* out) const override {
    for (const Deal& deal : deals_) {
      const auto key = Game::key(now(deal));
      out = std::copy(key.begin(), key.end(), out);
    }
  }

  size_t deal_size() const override { return sizeof(Deal) + sizeof(u32); }

 private:
  static const State& now(const Deal& deal) { return Game::line(deal).now; }

  std::vector<Deal> deals_;
};

}  // namespace trickbit
