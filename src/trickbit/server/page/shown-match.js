// The match that the score sheet, the reviews and the record are about: the latest of the series,
// unless the player has chosen an earlier one.

export class ShownMatch {
  #chosen = null; // {match, results, latest}
  #asked = null;
  #seat;
  #onchange;

  constructor(seat, onchange) {
    this.#seat = seat;
    this.#onchange = onchange;
  }

  get #latest() {
    return this.#seat.state.series.match;
  }

  /** A rematch brings the sheet back to the match in play. */
  get #earlier() {
    return this.#chosen?.latest === this.#latest ? this.#chosen : null;
  }

  get match() {
    return this.#earlier?.match ?? this.#latest;
  }

  /** The seat's view, with this match's results. */
  get view() {
    const { view } = this.#seat.state;
    return this.#earlier ? { ...view, results: this.#earlier.results, is_over: true } : view;
  }

  async choose(match) {
    const latest = this.#latest;
    this.#asked = match;
    const answer = match < latest && (await this.#seat.ask(`seat/results?match=${match}`));
    if (this.#asked !== match) return;
    this.#chosen = answer ? { match, results: answer.results, latest } : null;
    this.#onchange();
  }
}
