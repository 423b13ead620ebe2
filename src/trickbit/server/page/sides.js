// Who sits where, and plays for whom. A seat plays for the side `seat % 2`.

import { h } from "./dom.js";

export const isWatching = (view) => view.seat === null;

/** The seat at the near edge of the felt. A spectator stands behind seat 0. */
export const nearSeat = (view) => view.seat ?? 0;

/** Whether a seat, or a side, is against the near seat. */
export const isRival = (view, seat) => seat % 2 !== nearSeat(view) % 2;

/** The names of those who play for a side. */
export const namesOf = (state, side) => state.names.filter((_, seat) => seat % 2 === side);

/** Two scores, side 0 first as everywhere, and each in its side's colour. */
export function scores(view, values) {
  const one = (side) => h("span.of-side", { is: { rival: isRival(view, side) } }, values[side]);
  return h("span.both", null, one(0), " : ", one(1));
}
