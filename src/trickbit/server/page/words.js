// The page's words that belong to no game.

import { count, wordsOf } from "./language.js";

const SUITS_EN = { C: "clubs", S: "spades", H: "hearts", D: "diamonds" };
const RANKS_EN = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export const en = {
  navPlay: "Play",
  rules: "Rules",
  cancel: "Cancel",
  close: "Close",
  thinking: "Thinking…",
  offline: "No connection. Trying again…",

  // Cards
  ranks: { A: "A", K: "K", Q: "Q", J: "J", T: "10" },
  suits: SUITS_EN,
  jokers: { BJ: "black joker", RJ: "red joker" },
  cardName: (rank, suit) => `${RANKS_EN[rank] ?? rank} of ${SUITS_EN[suit]}`,
  cards: (n) => count(n, "card"),

  // A new table
  newTable: "New table",
  game: "Game",
  players: "Players",
  name: "name",
  who: "who plays",
  person: "Person",
  bots: { solver: "Solver bot", search: "Strong bot", rules: "Simple bot", random: "Random bot" },
  seatNumber: (n) => `Seat ${n}`,
  needsPerson: "At least one seat must be a person's.",
  houseRules: "House rules",
  moveTime: "Time for a move",
  aboutMoveTime: "When it runs out, a bot stands in.",
  seconds: (n) => (n < 60 ? count(n, "second") : count(n / 60, "minute")),
  noLimit: "no limit",
  off: "off",
  hints: "Allow hints",
  deal: "Deal the cards",
  yourTables: "Your tables",

  // Links
  tableReady: "The table is ready",
  aboutLinks: "Send each player their own link. Whoever has a link sees that seat's cards.",
  onlyHere:
    "These links work on this computer only. For phones and friends, start the server with " +
    "--host 0.0.0.0 and open the address that it prints.",
  link: "Link",
  copy: "Copy the link",
  copied: "Copied",
  sitHere: "Sit here",
  spectators: "Spectators",
  aboutSpectators: "This link shows only what every player can see.",
  watch: "Watch",
  noTable: "No such table",

  // The table
  bot: "bot",
  online: "connected",
  away: "not here",
  dealNumber: (n) => `Deal ${n}`,
  trick: "On the table",
  lastTrick: "Last trick",
  yourHand: "Your hand",
  handOf: (name) => `The hand of ${name}`,
  yourTurn: "Your turn",
  yourLead: "Your lead",
  waitingFor: (name) => `Waiting for ${name}`,
  watching: "You are watching",
  timeLeft: "Time left",
  play: "Play",
  pressAgain: "press again to play",
  hint: "Hint",
  botPlaysForYou: "A bot plays for you",
  takeBack: "Take over",
  youWon: "You won!",
  youLost: "You lost.",
  wonBy: (names) => `Won by ${names.join(" and ")}.`,
  drawn: "A draw.",
  rematch: "Rematch",

  // Beside the table
  scoreSheet: "Score sheet",
  noResults: "No deal has ended yet.",
  series: "Matches won",
  columns: { deal: "Deal", points: "Points", total: "Total" },
  story: "This deal, card by card",
  menu: "Table",
  download: "Download the record",
  links: "Links to this table",
  handOver: "Let a bot play for me",
  resign: "Resign",
  resignSure: "Your side will lose the match.",
  review: "Review",
  aboutReview: "Your cards, beside perfect play with all hands open.",
  notExact: "The early cards are judged by a search that stops short of the deal's end.",
  reviewColumns: { trick: "Trick", played: "You played", better: "Better was", cost: "You lost" },
  inReplyTo: "to",
};

const OF_SUIT_RU = { C: "треф", S: "пик", H: "червей", D: "бубен" };
const RANKS_RU = {
  A: "туз",
  K: "король",
  Q: "дама",
  J: "валет",
  T: "десятка",
  9: "девятка",
  8: "восьмёрка",
  7: "семёрка",
  6: "шестёрка",
  5: "пятёрка",
  4: "четвёрка",
  3: "тройка",
  2: "двойка",
};

export const ru = {
  navPlay: "Игра",
  rules: "Правила",
  cancel: "Отмена",
  close: "Закрыть",
  thinking: "Считаем…",
  offline: "Нет связи. Пробуем снова…",

  // Cards
  ranks: { A: "Т", K: "К", Q: "Д", J: "В", T: "10" },
  suits: { C: "трефы", S: "пики", H: "червы", D: "бубны" },
  jokers: { BJ: "чёрный джокер", RJ: "красный джокер" },
  cardName: (rank, suit) => `${RANKS_RU[rank]} ${OF_SUIT_RU[suit]}`,
  cards: (n) => count(n, "карта", "карты", "карт"),

  // A new table
  newTable: "Новый стол",
  game: "Игра",
  players: "Игроки",
  name: "имя",
  who: "кто играет",
  person: "Человек",
  bots: {
    solver: "Бот-решатель",
    search: "Сильный бот",
    rules: "Простой бот",
    random: "Бот наугад",
  },
  seatNumber: (n) => `Игрок ${n}`,
  needsPerson: "Хотя бы одно место должен занять человек.",
  houseRules: "Как играем",
  moveTime: "Время на ход",
  aboutMoveTime: "Когда оно выйдет, игрока подменит бот.",
  seconds: (n) =>
    n < 60 ? count(n, "секунда", "секунды", "секунд") : count(n / 60, "минута", "минуты", "минут"),
  noLimit: "без ограничений",
  off: "нет",
  hints: "Разрешить советы",
  deal: "Сдать карты",
  yourTables: "Ваши столы",

  // Links
  tableReady: "Стол готов",
  aboutLinks: "Отправьте каждому игроку его ссылку. Кто её откроет, тот увидит его карты.",
  onlyHere:
    "Эти ссылки работают только на этом компьютере. Чтобы играть с телефона или с друзьями, " +
    "запустите сервер с --host 0.0.0.0 и откройте адрес, который он напечатает.",
  link: "Ссылка",
  copy: "Копировать",
  copied: "Скопировано",
  sitHere: "Сесть сюда",
  spectators: "Зрители",
  aboutSpectators: "По этой ссылке видно только то, что видят все игроки.",
  watch: "Смотреть",
  noTable: "Такого стола нет",

  // The table
  bot: "бот",
  online: "в сети",
  away: "не в сети",
  dealNumber: (n) => `Сдача ${n}`,
  trick: "На столе",
  lastTrick: "Прошлая взятка",
  yourHand: "Ваши карты",
  handOf: (name) => `${name}: карты на руке`,
  yourTurn: "Ваш ход",
  yourLead: "Ваш заход",
  waitingFor: (name) => `Ходит ${name}`,
  watching: "Вы зритель",
  timeLeft: "Осталось времени",
  play: "Сыграть",
  pressAgain: "нажмите ещё раз, чтобы сыграть",
  hint: "Совет",
  botPlaysForYou: "За вас играет бот",
  takeBack: "Вернуться",
  youWon: "Вы выиграли!",
  youLost: "Вы проиграли.",
  wonBy: (names) => `${names.length > 1 ? "Побеждают" : "Побеждает"} ${names.join(" и ")}.`,
  drawn: "Ничья.",
  rematch: "Ещё партию",

  // Beside the table
  scoreSheet: "Счёт",
  noResults: "Ни одна сдача ещё не сыграна.",
  series: "Счёт по партиям",
  columns: { deal: "Сдача", points: "Очки", total: "Итог" },
  story: "Эта сдача по ходам",
  menu: "Стол",
  download: "Скачать запись партии",
  links: "Ссылки на этот стол",
  handOver: "Пусть за меня играет бот",
  resign: "Сдаться",
  resignSure: "Вам будет засчитано поражение в партии.",
  review: "Разбор",
  aboutReview: "Ваши ходы в сравнении с безошибочной игрой при открытых картах.",
  notExact: "Первые ходы оценены приближённо: перебор не доходит до конца сдачи.",
  reviewColumns: { trick: "Взятка", played: "Ваш ход", better: "Надо было", cost: "Цена ошибки" },
  inReplyTo: "на",
};

export const t = wordsOf({ en, ru });
