// Drives either side with the same load: node main.js '{"side": "ours", "url": …, "rooms": …}'
// It prints a line when the rooms are open, one when it starts to count, and then its counts.
const { setTimeout: sleep } = require("node:timers/promises");

const OPENING_AT_ONCE = 16;
const plan = JSON.parse(process.argv[2]);
const Room = require(`./${plan.side}.js`);
const tally = { dropped: 0, moves: 0, bytes: 0, games: 0 };
const latencies = [];
let counting = false;

async function play(room) {
  await sleep(Math.random() * plan.pause * 1000);
  for (;;) {
    if (room.over) {
      await room.again();
      tally.games += counting;
    }
    const tapped = performance.now();
    const bytes = await room.move();
    if (counting) {
      latencies.push(performance.now() - tapped);
      tally.moves += 1;
      tally.bytes += bytes;
    }
    room.movedAt = performance.now();
    if (plan.pause) await sleep(((2 + 2 * Math.random()) / 3) * plan.pause * 1000);
  }
}

async function main() {
  const rooms = Array.from({ length: plan.rooms }, () => new Room(plan, tally));
  const unopened = rooms.values();
  await Promise.all(
    Array.from({ length: OPENING_AT_ONCE }, async () => {
      for (const room of unopened) await room.open();
    }),
  );
  console.log("open");
  rooms.forEach(play);
  await sleep(plan.warm_up * 1000);
  console.log("counting");
  counting = true;
  const began = performance.now();
  await sleep(plan.seconds * 1000);
  const seconds = (performance.now() - began) / 1000;
  const stalled = rooms.filter((room) => !(room.movedAt > performance.now() - 5000 - 2000 * plan.pause)).length;
  latencies.sort((a, b) => a - b);
  const [median, p99] = [0.5, 0.99].map((share) => latencies[Math.floor(share * latencies.length)] ?? 0);
  console.log(JSON.stringify({ ...tally, stalled, seconds, median, p99 }));
  counting = false;
}

main();
