// Piquet's words on the page.

import { count, wordsOf } from "../language.js";

const COUNTS = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`take:${n}`, String(n)]));

export const en = {
  title: "Piquet",
  about: "One against one. Exchange, declare, then play.",
  aboutSeats: "Seat 0 is elder in the first deal. Each person gets a link of their own.",
  options: {
    deals: "Deals",
    shortest_point: "Shortest point",
    carte_rouge: "Carte rouge",
    younger_must_exchange: "Younger must exchange",
  },
  deals: { 6: "6", 4: "4, two doubled" },
  anyLength: "any",

  // The table
  elder: "elder",
  younger: "younger",
  tricks: (n) => count(n, "trick"),
  points: (n) => count(n, "point"),
  tricksColumn: "Tricks",
  total: (n) => `total ${n}`,
  dealOf: (n, of) => (n > of ? `Deal ${n}, after a tie` : `Deal ${n} of ${of}`),
  talon: "Talon",
  discards: "Your discards",
  unseen: "face down",
  drawn: "just drawn",
  nameCount: "How many will you exchange?",
  putOut: (least, most) => `Put out ${least < most ? `${least} to ` : ""}${count(most, "card")}`,
  exchange: (n) => `Exchange ${n}`,
  showTalon: "Show the rest of the talon?",
  choices: { draw: "Draw", show: "Show", leave: "Leave", ...COUNTS },
  hintUnit: "(your final lead in this deal)",
  kinds: {
    point: "Point",
    sequence: "Sequences",
    set: "Sets",
    blanche: "Carte blanche",
    rouge: "Carte rouge",
    bonus: "Pique, repique",
  },

  // The rules, as headings with their paragraphs
  rules: (rules) => [
    [
      "The exchange",
      "Two play with 32 cards, which rank from the ace down to the seven, with no trumps. Each " +
        "gets 12, and 8 form the talon. The dealer is younger, and the other player elder. Elder " +
        "puts out 1 to 5 cards and draws as many. Younger then exchanges " +
        `${rules.younger_must_exchange ? "at least one card, and " : ""}up to as many as are left.`,
    ],
    [
      "Declarations",
      "In each of three classes, only the player with the better combination scores. If the two " +
        "are equal, nobody does. The table makes the calls for you.",
      "The point is the longest suit, or of equal ones the one with more pips. It scores 1 a card." +
        (rules.shortest_point > 1 ? ` It needs at least ${rules.shortest_point} cards.` : ""),
      "A sequence is a run in one suit. Runs of 3 to 8 cards score 3, 4, 15, 16, 17 and 18.",
      "A set is three or four tens, jacks, queens, kings or aces. Three score 3, and four 14. " +
        "Whoever has the best sequence or set scores all their others too.",
      "Carte blanche, a hand dealt with no king, queen or jack, scores 10." +
        (rules.carte_rouge
          ? ` Carte rouge, with every card in a scored combination, scores ${rules.carte_rouge}.`
          : ""),
    ],
    [
      "The play",
      "Elder leads first. Follow suit if you can; the higher card of the suit led wins, and leads " +
        "next. A lead scores 1, and so does winning the other player's lead. The last trick " +
        "scores 1 more. Winning most tricks scores 10, or 40 for all twelve, which is capot.",
      "Reaching 30 before the other player scores anything adds 60 if declarations alone did it, " +
        "which is a repique, or 30 if it took the play as well, which is a pique.",
    ],
    [
      "The partie",
      `The higher total after ${rules.deals} deals wins` +
        `${rules.deals === 4 ? ", and the first and last count double" : ""}. The winner gets 100 ` +
        "plus the difference. If the loser is under 100, the rubicon, the winner gets 100 plus " +
        "the sum of both totals.",
    ],
  ],
};

export const ru = {
  title: "Пикет",
  about: "Один на один: обмен, объявления, розыгрыш.",
  aboutSeats: "В первой сдаче старшая рука — игрок 0. Каждый человек получит свою ссылку.",
  options: {
    deals: "Сдач в партии",
    shortest_point: "Наименьший пункт",
    carte_rouge: "Карт-руж",
    younger_must_exchange: "Младшая рука обязана менять",
  },
  deals: { 6: "6", 4: "4, две вдвойне" },
  anyLength: "любой",

  // The table
  elder: "старшая рука",
  younger: "младшая рука",
  tricks: (n) => count(n, "взятка", "взятки", "взяток"),
  points: (n) => count(n, "очко", "очка", "очков"),
  tricksColumn: "Взятки",
  total: (n) => `всего ${n}`,
  dealOf: (n, of) => (n > of ? `Сдача ${n}, после ничьей` : `Сдача ${n} из ${of}`),
  talon: "Прикуп",
  discards: "Ваш снос",
  unseen: "закрыта",
  drawn: "из прикупа",
  nameCount: "Сколько карт меняете?",
  putOut: (least, most) =>
    least < most
      ? `Снесите от ${least} до ${most} карт`
      : `Снесите ${count(most, "карту", "карты", "карт")}`,
  exchange: (n) => `Сменить ${n}`,
  showTalon: "Открыть остаток прикупа?",
  choices: { draw: "Прикупить", show: "Открыть", leave: "Оставить", ...COUNTS },
  hintUnit: "(ваш перевес к концу сдачи)",
  kinds: {
    point: "Пункт",
    sequence: "Секвенции",
    set: "Тройки",
    blanche: "Карт-бланш",
    rouge: "Карт-руж",
    bonus: "Пик, репик",
  },

  // The rules, as headings with their paragraphs
  rules: (rules) => [
    [
      "Обмен",
      "Играют вдвоём колодой из 32 карт, от туза до семёрки, без козырей. Каждому сдают по 12, " +
        "а 8 идут в прикуп. Сдающий — младшая рука, его соперник — старшая. Старшая рука сносит " +
        "от 1 до 5 карт и столько же прикупает. Затем младшая меняет " +
        (rules.younger_must_exchange ? "хотя бы одну карту, но " : "") +
        "не больше, чем осталось в прикупе.",
    ],
    [
      "Объявления",
      "В каждом из трёх разрядов очки получает только тот, чья комбинация старше; при равенстве — " +
        "никто. Комбинации объявляются сами.",
      "Пункт — самая длинная масть, а из равных та, в которой больше очков. " +
        "Он даёт по очку за карту." +
        (rules.shortest_point > 1 ? ` В нём нужно не меньше ${rules.shortest_point} карт.` : ""),
      "Секвенция — карты одной масти подряд. От 3 до 8 карт дают 3, 4, 15, 16, 17 и 18 очков.",
      "Тройка десяток, валетов, дам, королей или тузов даёт 3 очка, четвёрка — 14. У кого старшая " +
        "секвенция или тройка, тот записывает и все остальные свои.",
      "Карт-бланш, то есть сданная рука без королей, дам и валетов, даёт 10 очков." +
        (rules.carte_rouge
          ? ` Карт-руж, когда все карты вошли в засчитанные комбинации, даёт ${rules.carte_rouge}.`
          : ""),
    ],
    [
      "Розыгрыш",
      "Первой заходит старшая рука. Отвечать надо в масть, если она есть. Взятку берёт старшая " +
        "карта масти захода; кто взял, тот и заходит. По очку дают за свой заход, за взятку на " +
        "чужом заходе и ещё одно за последнюю. За большинство взяток дают 10, за все двенадцать, " +
        "то есть капот, — 40.",
      "Кто набрал 30, пока у соперника нет ничего, получает ещё 60, если хватило одних объявлений " +
        "(репик), или 30, если понадобился и розыгрыш (пик).",
    ],
    [
      "Партия",
      `Побеждает тот, у кого больше очков после ${rules.deals} сдач` +
        `${rules.deals === 4 ? "; первая и последняя считаются вдвойне" : ""}. Он получает 100 ` +
        "плюс разность очков. Если проигравший не перешёл рубикон, то есть не набрал 100, " +
        "победитель получает 100 плюс сумму очков обоих.",
    ],
  ],
};

export const w = wordsOf({ en, ru });
