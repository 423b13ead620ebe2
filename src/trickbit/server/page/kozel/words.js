// Kozel's words on the page.

import { count, percent, wordsOf } from "../language.js";

const pointsRu = (n) => count(n, "очко", "очка", "очков");
const penaltiesEn = (n) => count(n, "penalty", "penalties");
const penaltiesRu = (n) => count(n, "штрафное", "штрафных", "штрафных");

export const en = {
  title: "Kozel",
  about: "Two against two. Queens and jacks are always trumps.",
  aboutSeats: "Seats 0 and 2 play against seats 1 and 3. Each person gets a link of their own.",
  points: (n) => count(n, "point"),
  penalties: penaltiesEn,

  // House rules
  preset: "Preset",
  presets: {
    default: [
      "Standard",
      "Sevens to aces, and clubs are trumps. Too few points, a long suit or four queens in a " +
        "hand bring a re-deal.",
    ],
    clubs32: ["Clubs 32", "Sevens to aces, clubs are trumps; a re-deal if a team has all queens."],
    shoha32: ["Shoha 32", "Sixes in place of sevens, the trump is turned up, and no re-deals."],
    tula: ["Tula", "As Shoha 32, with doubling after eggs and a re-deal for the strongest hands."],
  },
  trumpRules: {
    clubs: "Clubs",
    spades: "Spades",
    hearts: "Hearts",
    diamonds: "Diamonds",
    face_up: "Turned up",
    face_up_anew: "Turned up, Tula",
    leader: "Leader names it",
  },
  redealOptions: "Re-deal options",
  options: {
    target: "Penalties that lose",
    trump: "Trump",
    redeal: "Deal again for some hands",
    min_points: "Fewer points than",
    suit_length: "Ordinary cards of a suit",
    count_trump_suit: "The trump suit counts too",
    four_queens: "All four queens",
    top_trumps: "The four highest trumps",
    team_queens: "A team has all four queens",
    redeal_on_request: "Only when a player asks",
    redeal_limit: "Most re-deals in a row",
    redeal_penalty: "Penalty for the dealer's team",
    redeal_penalty_at: "At re-deal number",
    redeal_new_trump: "Choose the trump anew",
  },
  redealOdds: (share) => `${percent(share)} of deals give a reason to deal again.`,

  // The table
  trump: "Trump",
  trumpCard: "trump",
  we: "Us",
  they: "Them",
  team: (n) => `team ${n}`,
  partner: "partner",
  opponent: "opponent",
  penalty: "Penalty",
  ofPenalties: "penalties",
  eggsWaiting: (n) => (n > 1 ? `eggs ×${n}` : "eggs"),
  barred: "we may not lead it",
  teamBarred: (n) => `team ${n} may not lead it`,
  bothBarred: "neither team may lead it",
  nameTrump: "Name the trump",
  mayClaim: "You may ask for a re-deal",
  noClaim: "Your hand stands",
  choices: { claim: "Re-deal", waive: "Play on" },
  hintUnit: "(their penalties less ours)",
  catch: "catch",
  eggs: "eggs",

  // The rules
  goal: (rules) =>
    "Four play in two teams, and partners sit opposite. In each deal a team tries to take more " +
    `than half of the 120 points. A team that reaches ${penaltiesEn(rules.target)} loses the match.`,
  trumpOrder: (suit) => `The trumps, highest first, with ${suit} as the trump suit`,
  plainOrder: "Any other suit, highest first",
  cardPoints: "Card points",
  tricksTitle: "A trick",
  tricks:
    "Follow a trump with a trump and a plain card with its suit; if you cannot, play any card. " +
    "The top card, the queens and the jacks are always trumps, and belong to no suit. The highest " +
    "trump takes the trick, or else the highest card of the suit led, and its player leads next.",
  bar: (rules) =>
    "The dealer's team may not lead a trump while the leader holds a plain card." +
    (rules.first_bars_both ? " In the first deal this holds for both teams." : ""),
  firstLeader: (rules) =>
    rules.first_lead_forced
      ? "The match opens with the lead of this card:"
      : "The match's first lead belongs to the holder of this card:",
  penaltiesTitle: "Penalties",
  scale: (rules) =>
    `The team with fewer points takes 2 penalties if it has at least ${rules.safe_points}, 4 if ` +
    "it has less, and 6 if it has none. At 60 : 60, called eggs, nobody takes any.",
  afterEggs: {
    double: "The next penalty is then doubled.",
    add: "The next penalty is then 2 more.",
  },
  queenCaught: (rules) =>
    "If the highest trump and the other team's queen of clubs fall in one trick, she is caught. " +
    `The deal ends, and her team takes ${penaltiesEn(rules.catch_penalty)}.` +
    (rules.first_catch_loses ? " In the first deal a catch loses the match." : ""),
  redealTitle: "Re-deal",
  redealWhen: (rules) =>
    rules.redeal_on_request
      ? "Before the first card, a player may ask for a re-deal for any of these:"
      : "Before the first card, the cards are dealt again for any of these:",
  redealFor: {
    min_points: (n) => `a hand with fewer than ${count(n, "point")}`,
    suit_length: (n) => `a hand with ${n} or more ordinary cards of one suit`,
    four_queens: () => "a hand with all four queens",
    top_trumps: () => "a hand with the four highest trumps",
    team_queens: () => "a team with all four queens",
  },
  ordinary: (policy) =>
    "An ordinary card is any but a queen, a jack or the highest trump. Those of the trump suit " +
    (policy.count_trump_suit ? "count too." : "do not count."),

  // At a real table
  navigation: "Real table",
  checkTitle: "Re-deal check",
  aboutCheck: "Playing with real cards? Tap the ones in your hand.",
  deck: "The deck",
  chosen: (n, of) => `${n} of ${of} cards`,
  clear: "Clear",
  verdictRedeal: "Deal again.",
  verdictStands: "The hand stands.",
  whateverElse: "The other cards cannot change that.",
  handPoints: (n) => `It has ${count(n, "card point")}.`,
  cardsToShow: "Show these cards:",
  adviseTitle: "Adviser",
  aboutAdvice: "Tap your hand as it was dealt, and then each card as it falls.",
  firstDeal: "The match's first deal",
  whoLeads: "Who leads first?",
  whoIsBarred: "Who may not lead trumps",
  barredTeams: { usual: "By the rules", us: "We", them: "They", both: "Both teams", nobody: "Nobody" },
  markFaceUp: "Mark face-up cards",
  tapFaceUp: "Tap the cards that the first leader showed",
  faceUp: "Face up:",
  done: "Done",
  places: ["You", "Left", "Partner", "Right"],
  tapFor: [
    "Your turn: tap the card that you play",
    "Tap the card of the player on your left",
    "Tap your partner's card",
    "Tap the card of the player on your right",
  ],
  advice: "Best card:",
  asGood: "Too close to call:",
  aboutValues: "The number on a card is their expected penalties less ours, so more is better.",
  cannotBe: "This cannot have happened",
  score: { ours: "Our penalties", theirs: "Their penalties", eggs: "Eggs waiting" },
  dealOver: "The deal is over.",
  taken: (ours, theirs) => `Points: we ${ours}, they ${theirs}.`,
  missingTrumps: "Who holds the missing trumps",
  undo: "Undo",
  nextDeal: "New deal",
};

export const ru = {
  title: "Козёл",
  about: "Пара на пару. Дамы и валеты — всегда козыри.",
  aboutSeats: "Игроки 0 и 2 играют против игроков 1 и 3. Каждый человек получит свою ссылку.",
  points: pointsRu,
  penalties: penaltiesRu,

  // House rules
  preset: "Вариант",
  presets: {
    default: [
      "Обычный",
      "От семёрки до туза, козырь — трефы. Пересдают, если на руке мало очков, длинная масть " +
        "или четыре дамы.",
    ],
    clubs32: ["Трефы 32", "От семёрки до туза, козырь — трефы. Пересдают, если у команды все дамы."],
    shoha32: ["Шоха 32", "Шестёрки вместо семёрок, козырь вскрывают, пересдач нет."],
    tula: ["Тульский", "Как «Шоха 32», но «яйца» удваивают штраф, а самые сильные руки пересдают."],
  },
  trumpRules: {
    clubs: "Трефы",
    spades: "Пики",
    hearts: "Червы",
    diamonds: "Бубны",
    face_up: "Вскрывают",
    face_up_anew: "По-тульски",
    leader: "Назначают",
  },
  redealOptions: "Настройки пересдачи",
  options: {
    target: "Штрафных до проигрыша",
    trump: "Козырь",
    redeal: "Играть с пересдачей",
    min_points: "Очков на руке меньше",
    suit_length: "Обычных карт одной масти",
    count_trump_suit: "Козырная масть тоже в счёт",
    four_queens: "Четыре дамы",
    top_trumps: "Четыре старших козыря",
    team_queens: "Четыре дамы у команды",
    redeal_on_request: "Только по требованию игрока",
    redeal_limit: "Пересдач подряд",
    redeal_penalty: "Штраф команде сдающего",
    redeal_penalty_at: "На какой пересдаче",
    redeal_new_trump: "Выбирать козырь заново",
  },
  redealOdds: (share) => `Повод для пересдачи есть в ${percent(share)} сдач.`,

  // The table
  trump: "Козырь",
  trumpCard: "козырь",
  we: "Мы",
  they: "Они",
  team: (n) => `команда ${n}`,
  partner: "партнёр",
  opponent: "соперник",
  penalty: "Штраф",
  ofPenalties: "штрафных",
  eggsWaiting: (n) => (n > 1 ? `яйца ×${n}` : "яйца"),
  barred: "с козыря не заходим",
  teamBarred: (n) => `команда ${n} с козыря не заходит`,
  bothBarred: "с козыря не заходит никто",
  nameTrump: "Назначьте козырь",
  mayClaim: "Можно требовать пересдачу",
  noClaim: "Повода для пересдачи нет",
  choices: { claim: "Пересдать", waive: "Играть" },
  hintUnit: "(их штраф минус наш)",
  catch: "поимка",
  eggs: "яйца",

  // The rules
  goal: (rules) =>
    "Играют пара на пару, партнёры сидят друг напротив друга. В каждой сдаче команда старается " +
    `взять больше половины из 120 очков. Кто набрал ${penaltiesRu(rules.target)}, проиграл партию.`,
  trumpOrder: (suit) => `Козыри от старшего к младшему, если козырная масть — ${suit}`,
  plainOrder: "Простые карты каждой масти, от старшей к младшей",
  cardPoints: "Очки карт",
  tricksTitle: "Взятка",
  tricks:
    "На козырь кладут козырь, на масть — ту же масть; если такой нет, то любую карту. Кочерга " +
    "(старший козырь), дамы и валеты — всегда козыри и ни к какой масти не относятся. Взятку берёт " +
    "старший козырь, а без козырей — старшая карта масти захода. Кто взял, тот и заходит.",
  bar: (rules) =>
    "Игрок из команды сдающего не может заходить с козыря, пока у него есть простая карта." +
    (rules.first_bars_both ? " В первой сдаче запрет действует для обеих команд." : ""),
  firstLeader: (rules) =>
    rules.first_lead_forced
      ? "Партию начинают заходом с этой карты:"
      : "Первым в партии заходит тот, у кого эта карта:",
  penaltiesTitle: "Штрафные",
  scale: (rules) =>
    "Команда, у которой меньше очков, получает штрафные: 2, если набрала хотя бы " +
    `${rules.safe_points}; 4, если меньше; 6, если ничего. ` +
    "При счёте 60 : 60 — «яйца», и штрафа нет.",
  afterEggs: {
    double: "Зато следующий штраф удваивается.",
    add: "Зато следующий штраф больше на 2.",
  },
  queenCaught: (rules) =>
    "Если кочерга и дама треф соперников легли в одну взятку, дама поймана. " +
    `Сдача кончается, а команда дамы получает ${penaltiesRu(rules.catch_penalty)}.` +
    (rules.first_catch_loses ? " В первой сдаче пойманная дама стоит всей партии." : ""),
  redealTitle: "Пересдача",
  redealWhen: (rules) =>
    rules.redeal_on_request
      ? "До первого хода игрок может потребовать пересдачу, если:"
      : "До первого хода карты пересдают, если:",
  redealFor: {
    min_points: (n) => `на руке меньше ${count(n, "очка", "очков", "очков")}`,
    suit_length: (n) => `на руке ${n} или больше обычных карт одной масти`,
    four_queens: () => "на руке все четыре дамы",
    top_trumps: () => "на руке четыре старших козыря",
    team_queens: () => "у одной команды все четыре дамы",
  },
  ordinary: (policy) =>
    "Обычные карты — все, кроме дам, валетов и кочерги. Козырная масть " +
    (policy.count_trump_suit ? "тоже в счёт." : "не в счёт."),

  // At a real table
  navigation: "Помощник",
  checkTitle: "Нужна ли пересдача?",
  aboutCheck: "Играете настоящими картами? Отметьте те, что у вас на руке.",
  deck: "Колода",
  chosen: (n, of) => `Выбрано ${n} из ${of}`,
  clear: "Сбросить",
  verdictRedeal: "Пересдача.",
  verdictStands: "Повода для пересдачи нет.",
  whateverElse: "Остальные карты этого не изменят.",
  handPoints: (n) => `На руке ${pointsRu(n)}.`,
  cardsToShow: "Покажите эти карты:",
  adviseTitle: "Чем ходить?",
  aboutAdvice: "Отметьте карты, которые вам сдали, а затем каждую, что ложится на стол.",
  firstDeal: "Первая сдача партии",
  whoLeads: "Кто заходит первым?",
  whoIsBarred: "Кому нельзя заходить с козыря",
  barredTeams: { usual: "По правилам", us: "Нам", them: "Им", both: "Нам и им", nobody: "Запрета нет" },
  markFaceUp: "Отметить вскрытые карты",
  tapFaceUp: "Отметьте карты, вскрытые у того, кто заходит первым",
  faceUp: "Вскрыты:",
  done: "Готово",
  places: ["Вы", "Слева", "Партнёр", "Справа"],
  tapFor: [
    "Ваш ход: отметьте, чем ходите",
    "Отметьте карту игрока слева",
    "Отметьте карту партнёра",
    "Отметьте карту игрока справа",
  ],
  advice: "Лучший ход:",
  asGood: "Почти не хуже:",
  aboutValues: "Число на карте — ожидаемый штраф соперников минус наш: чем больше, тем лучше.",
  cannotBe: "Так быть не могло",
  score: { ours: "Наши штрафные", theirs: "Их штрафные", eggs: "Сколько раз подряд были «яйца»" },
  dealOver: "Сдача сыграна.",
  taken: (ours, theirs) => `Очки: у нас ${ours}, у них ${theirs}.`,
  missingTrumps: "У кого остальные козыри",
  undo: "Отменить",
  nextDeal: "Новая сдача",
};

export const w = wordsOf({ en, ru });
