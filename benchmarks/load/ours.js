// Four devices in a room of ours, on the public surface only.
const connect = require("./connect.js");

// The heartbeat of static/js/connection.js.
const [ASK_AFTER, LONGEST_BEAT] = [4000, 15000];
const OFFERED = /name="action" value="([^"]+)"/g;
const DICE = /data-die="([^"]+)"/g;

/** A child who always gets the sum right; in the other game, one who taps anything but "back". */
function choose(html) {
  const offered = Array.from(html.matchAll(OFFERED), (match) => match[1]).filter((action) => action !== "back");
  if (offered[0].startsWith("answer:")) {
    const [first, sign, second] = Array.from(html.matchAll(DICE), (match) => match[1]);
    if (!sign) return first % 2 ? "answer:odd" : "answer:even";
    return `answer:${sign === "+" ? Number(first) + Number(second) : first - second}`;
  }
  return offered.includes("search") ? "search" : offered[Math.floor(Math.random() * offered.length)];
}

module.exports = class Room {
  constructor({ url, game }, tally) {
    Object.assign(this, { url, game, tally, version: -1, seats: [] });
  }

  async post(path, fields, cookie) {
    const body = new URLSearchParams(fields);
    const answer = await fetch(this.url + path, { method: "POST", body, headers: cookie ? { cookie } : {}, redirect: "manual" });
    if (answer.status !== 303) throw new Error(`${path} answered ${answer.status}`);
    return { cookie: answer.headers.get("set-cookie").split(";")[0], link: answer.headers.get("location") };
  }

  async open() {
    const devices = [await this.post("/rooms", { game: this.game, name: "Máma" })];
    const { link } = devices[0];
    for (const name of ["Pepa", "Anička", "Děda"]) devices.push(await this.post(`${link}/join`, { name }));
    await this.post(`${link}/act`, { action: "start" }, devices[0].cookie);
    await this.reach(1, () => {
      this.seats = devices.map(({ cookie }) => {
        const seat = { version: -1 };
        seat.socket = connect(`${this.url}${link}/ws`, { cookie }, this.tally, (data, bytes) => this.hear(seat, data, bytes));
        const beat = () => seat.socket.readyState === 1 && seat.socket.send('{"ping":1}');
        // A spare or finished room is no part of the load, and only keeps its seats.
        seat.ask = setTimeout(() => this.version > 1 && !this.over && beat(), ASK_AFTER);
        setInterval(beat, LONGEST_BEAT);
        return seat;
      });
    });
  }

  /** Resolves when all four sockets have that version. */
  reach(version, cause) {
    [this.version, this.bytes] = [version, 0];
    return new Promise((resolve) => {
      this.reached = resolve;
      cause();
    });
  }

  hear(seat, data, bytes) {
    seat.ask.refresh();
    if (data[0] !== "<".charCodeAt(0)) return;
    const tag = data.latin1Slice(0, data.indexOf(">"));
    const version = Number(/data-version="(\d+)"/.exec(tag)[1]);
    this.bytes += bytes;
    seat.version = version;
    this.over = tag.includes('"finished"');
    if (tag.includes("data-mine")) this.mover = { seat, data };
    if (this.seats.every((each) => each.version >= this.version)) this.reached(this.bytes);
  }

  send(seat, action) {
    const message = JSON.stringify({ action, version: String(this.version), nonce: `tap-${this.version}` });
    return this.reach(this.version + 1, () => seat.socket.send(message));
  }

  move() {
    const { seat, data } = this.mover;
    return this.send(seat, choose(data.latin1Slice(0, data.indexOf("</main>"))));
  }

  async again() {
    await this.send(this.seats[0], "rematch");
    await this.send(this.seats[0], "start");
  }
};
