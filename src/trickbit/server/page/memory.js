// What this browser remembers. Where storage is off, it lasts as long as the page.

const TABLES_KEPT = 12;
const fallback = new Map();

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`trickbit.1.${name}`)) ?? fallback.get(name);
  } catch {
    return fallback.get(name);
  }
}

/** Stores a value; null forgets it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`trickbit.1.${name}`);
    else localStorage.setItem(`trickbit.1.${name}`, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}

/** The tables made or sat at here, the latest first: {id, game, players, tokens, time}. */
export const tables = () => recall("tables") ?? [];

export const tableId = (token) => token.slice(0, 12);

export const findTable = (id) => tables().find((table) => table.id === id);

export function keepTable(game, players, tokens) {
  const id = tableId(tokens.find(Boolean));
  const known = findTable(id)?.tokens ?? [];
  const merged = players.map((_, seat) => tokens[seat] ?? known[seat] ?? null);
  const others = tables().filter((table) => table.id !== id);
  const table = { id, game, players, tokens: merged, time: Date.now() };
  remember("tables", [table, ...others].slice(0, TABLES_KEPT));
  return id;
}
