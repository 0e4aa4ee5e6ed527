// Drives either side with the same load: node main.js '{"side": "ours", "url": …, "rooms": …}'
// It prints a line when the rooms are open, one when it starts to count, and then its counts.
const { setTimeout: sleep } = require("node:timers/promises");

const OPENING_AT_ONCE = 16;
const STALLED_AFTER = 5000;
const plan = JSON.parse(process.argv[2]);
const Room = require(`./${plan.side}.js`);
const tally = { dropped: 0, moves: 0, bytes: 0, games: 0 };
const latencies = [];
const rooms = Array.from({ length: plan.rooms + plan.spares }, () => new Room(plan, tally));
const places = rooms.slice(0, plan.rooms).map((room) => ({ room }));
const spares = rooms.slice(plan.rooms);
let counting = false;

/** Where there are spares, a finished room stays connected and gives its place to one. */
async function next(room) {
  tally.games += counting;
  if (!plan.spares) return room.again().then(() => room);
  if (!spares.length) throw new Error(`All ${plan.spares} spare rooms have been used.`);
  return spares.pop();
}

async function play(place) {
  await sleep(Math.random() * plan.pause * 1000);
  for (;;) {
    if (place.room.over) place.room = await next(place.room);
    const tapped = performance.now();
    const bytes = await place.room.move();
    if (counting) {
      latencies.push(performance.now() - tapped);
      tally.moves += 1;
      tally.bytes += bytes;
    }
    place.movedAt = performance.now();
    if (plan.pause) await sleep(((2 + 2 * Math.random()) / 3) * plan.pause * 1000);
  }
}

async function main() {
  const unopened = rooms.values();
  await Promise.all(
    Array.from({ length: OPENING_AT_ONCE }, async () => {
      for (const room of unopened) await room.open();
    }),
  );
  console.log("open");
  places.forEach(play);
  await sleep(plan.warm_up * 1000);
  console.log("counting");
  counting = true;
  const began = performance.now();
  await sleep(plan.seconds * 1000);
  // A brief run on a busy machine may end before the first moves.
  const isEarly = () => !tally.moves || places.some(({ movedAt }) => !movedAt);
  while (isEarly() && performance.now() < began + STALLED_AFTER) await sleep(50);
  const seconds = (performance.now() - began) / 1000;
  const stalled = places.filter(({ movedAt }) => !(movedAt > performance.now() - STALLED_AFTER - 2000 * plan.pause)).length;
  latencies.sort((a, b) => a - b);
  const [median, p99] = [0.5, 0.99].map((share) => latencies[Math.floor(share * latencies.length)] ?? 0);
  console.log(JSON.stringify({ ...tally, stalled, seconds, median, p99 }));
  counting = false;
}

main();
