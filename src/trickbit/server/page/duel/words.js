// Duel's words on the page. The Russian terms are the inventor's own.

import { count, wordsOf } from "../language.js";

const pointsRu = (n) => count(n, "очко", "очка", "очков");

export const en = {
  title: "Duel",
  about: "One against one, with both hands open.",
  aboutSeats: "Each person gets a link of their own.",
  options: {
    target: "Points that win",
    reshuffle: "New shuffles after deal 4",
    carry_lead: "The lead alternates across deals",
  },
  points: (n) => count(n, "point"),

  // The table
  bonus: (n) => `${n} bonus`,
  bonusColumn: "Bonus",
  forYou: "You",
  forLeader: "Leader",
  replyScores: (points, toLeader, bonus, leaderBonus) =>
    `as a reply scores ${points} to ${toLeader}, bonus ${bonus} to ${leaderBonus}`,
  exchange: (deal) => `Hands of deal ${deal}, exchanged`,
  hintUnit: "(the lead that you end with)",
  payout: {
    points: "Loser's points",
    bonus: "Winner's bonus",
    unplayed: "Cards left",
    notCounted: "not counted",
    total: "Payout",
  },

  // The rules
  goal: (rules) =>
    "Two players share 54 cards, and both hands lie open. There are no trumps. The first to " +
    `reach ${count(rules.target, "point")} wins at once; on each trick the responder scores first.`,
  tricksTitle: "A trick",
  tricks: (rules) =>
    `The holder of the red joker opens ${rules.carry_lead ? "the match" : "each deal"}, and then ` +
    "the lead alternates. Any card may answer any other. The two players share the trick's " +
    "points by how the reply compares with the lead.",
  ifLed: "If the lead is",
  scoreColumns: { reply: "The reply is", responder: "Responder", leader: "Leader" },
  replies: {
    KH: "higher, same suit",
    KD: "higher, same colour",
    KS: "higher, other colour",
    "9D": "equal, same colour",
    "9S": "equal, other colour",
    "4H": "lower, same suit",
    "4S": "lower, other suit",
    BJ: "a joker, or to a joker",
  },
  bonusTitle: "Bonus and payout",
  aboutBonus:
    "Whoever played the higher card gains the difference of the two values as bonus. A jack is " +
    "11, a queen 12, a king 13 and an ace 14. A trick with a joker gives no bonus.",
  aboutPayout:
    "The winner's payout is twice the loser's points, plus three times the winner's bonus, less " +
    "the values of the cards left in both hands. After a resignation those cards do not count.",
  dealsTitle: "The deals",
  deals: (rules) =>
    "Deals 1 and 2 are shuffled. Deals 3 and 4 repeat them with the hands exchanged. Then the " +
    `cycle begins again, with ${rules.reshuffle ? "new" : "the same"} shuffles.`,
};

export const ru = {
  title: "Дуэль",
  about: "Один на один, карты обоих открыты.",
  aboutSeats: "Каждый человек получит свою ссылку.",
  options: {
    target: "Очков для победы",
    reshuffle: "Тасовать заново после 4-й сдачи",
    carry_lead: "Заход чередуется и между сдачами",
  },
  points: pointsRu,

  // The table
  bonus: (n) => count(n, "балл", "балла", "баллов"),
  bonusColumn: "Баллы",
  forYou: "Вам",
  forLeader: "Ходящему",
  replyScores: (points, toLeader, bonus, leaderBonus) =>
    `бьющему ${pointsRu(points)}, ходящему ${toLeader}; баллы: ${bonus} и ${leaderBonus}`,
  exchange: (deal) => `Расклад сдачи ${deal}, руки наоборот`,
  hintUnit: "(ваш итоговый перевес)",
  payout: {
    points: "Очки проигравшего",
    bonus: "Баллы победителя",
    unplayed: "Оставшиеся карты",
    notCounted: "не в счёт",
    total: "Выигрыш",
  },

  // The rules
  goal: (rules) =>
    "Двое делят 54 карты и держат их открытыми. Козырей нет. Кто первым набрал " +
    `${pointsRu(rules.target)}, сразу побеждает; очки бьющего записывают раньше очков ходящего.`,
  tricksTitle: "Взятка",
  tricks: (rules) =>
    `${rules.carry_lead ? "Партию" : "Каждую сдачу"} начинает тот, у кого красный джокер, дальше ` +
    "ходят по очереди. Бить можно любой картой. От карты бьющего зависит, как делятся очки.",
  ifLed: "Если зашли с",
  scoreColumns: { reply: "Карта бьющего", responder: "Бьющему", leader: "Ходящему" },
  replies: {
    KH: "старше, та же масть",
    KD: "старше, тот же цвет",
    KS: "старше, другой цвет",
    "9D": "равна, тот же цвет",
    "9S": "равна, другой цвет",
    "4H": "младше, та же масть",
    "4S": "младше, другая масть",
    BJ: "во взятке джокер",
  },
  bonusTitle: "Баллы и выигрыш",
  aboutBonus:
    "Тот, чья карта старше, получает баллы: разность достоинств двух карт. Валет стоит 11, " +
    "дама 12, король 13, туз 14. Взятка с джокером баллов не даёт.",
  aboutPayout:
    "Выигрыш победителя — это удвоенные очки проигравшего плюс утроенные баллы победителя минус " +
    "достоинства карт, оставшихся у обоих. Если игрок сдался, эти карты не вычитают.",
  dealsTitle: "Сдачи",
  deals: (rules) =>
    "Для сдач 1 и 2 колоду тасуют. Сдачи 3 и 4 повторяют их, но игроки меняются руками. Затем " +
    `круг начинается снова, ${rules.reshuffle ? "с новыми" : "с теми же"} раскладами.`,
};

export const w = wordsOf({ en, ru });
