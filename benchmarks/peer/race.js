// Raz dva for boardgame.io: the same stones, dice, questions and number of moves as ours has with
// its default options.
const { INVALID_MOVE } = require("boardgame.io/core");

const PARITIES = { 1: "even", 15: "even", 8: "odd", 32: "odd" };
const NUMBERS = { 2: 2, 11: 3, 13: 6, 17: 1, 22: 5, 24: 3, 35: 3 };
const SHORTCUTS = { 6: 12, 33: 37 };
const [ENTRANCE, EXIT, LOOP_END, FINISH] = [21, 28, 30, 39];

function step({ stone, caught }, forward) {
  if (caught && stone === (forward ? LOOP_END : ENTRANCE)) return forward ? ENTRANCE : LOOP_END;
  if (!caught && stone === (forward ? EXIT : LOOP_END + 1)) return forward ? LOOP_END + 1 : EXIT;
  return Math.min(Math.max(stone + (forward ? 1 : -1), 0), FINISH);
}

function walk({ G, ctx, events }, steps) {
  const pawn = G.pawns[ctx.currentPlayer];
  for (let left = Math.abs(steps); left > 0; left -= 1) {
    pawn.stone = step(pawn, steps > 0);
    pawn.caught ||= pawn.stone === ENTRANCE;
  }
  if (pawn.stone === EXIT) pawn.caught = false;
  pawn.stone = SHORTCUTS[pawn.stone] ?? pawn.stone;
  if (steps && PARITIES[pawn.stone]) G.step = "roll-parity";
  else if (steps && NUMBERS[pawn.stone]) G.step = "roll-sign";
  else events.endTurn();
}

function roll(context) {
  const { G, ctx, random } = context;
  const sign = () => (random.Die(2) === 1 ? "+" : "-");
  if (G.step === "roll-sum") {
    const [low, high] = random.D6(2).sort();
    [G.dice, G.step] = [[high, sign(), low], "answer-sum"];
  } else if (G.step === "roll-parity") {
    [G.dice, G.step] = [[random.D6()], "answer-parity"];
  } else if (G.step === "roll-sign") {
    G.dice = [sign()];
    walk(context, NUMBERS[G.pawns[ctx.currentPlayer].stone] * (G.dice[0] === "+" ? 1 : -1));
  } else {
    return INVALID_MOVE;
  }
  return undefined;
}

function answer(context, said) {
  const { G, ctx } = context;
  const [first, sign, second] = G.dice;
  const parity = first % 2 ? "odd" : "even";
  if (G.step === "answer-sum" && said === (sign === "+" ? first + second : first - second)) {
    walk(context, said);
  } else if (G.step === "answer-parity" && said === parity) {
    walk(context, parity === PARITIES[G.pawns[ctx.currentPlayer].stone] ? first : 0);
  } else {
    return INVALID_MOVE;
  }
  return undefined;
}

module.exports = {
  name: "race",
  // Undo would make it store a stack of states that this game has no use for.
  disableUndo: true,
  setup: ({ ctx }) => ({ pawns: ctx.playOrder.map(() => ({ stone: 0, caught: false })), dice: [], step: "" }),
  moves: { roll: { move: roll, client: false }, answer: { move: answer, client: false } },
  turn: {
    onBegin({ G, ctx }) {
      G.step = PARITIES[G.pawns[ctx.currentPlayer].stone] ? "roll-parity" : "roll-sum";
    },
  },
  endIf: ({ G, ctx }) => (G.pawns.some(({ stone }) => stone === FINISH) ? { winner: ctx.currentPlayer } : undefined),
};
