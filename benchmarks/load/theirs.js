// Four players in a match of boardgame.io, speaking its lobby API and socket.io's wire format.
const connect = require("./connect.js");

const EVENT = "42/race,";

module.exports = class Match {
  constructor({ url }, tally) {
    Object.assign(this, { url, tally, seats: [] });
  }

  async post(path, fields) {
    const headers = { "content-type": "application/json" };
    const answer = await fetch(`${this.url}/games/race/${path}`, { method: "POST", headers, body: JSON.stringify(fields) });
    if (!answer.ok) throw new Error(`${path} answered ${answer.status}`);
    return answer.json();
  }

  async open() {
    for (const id of ["0", "1", "2", "3"]) {
      const seat = { id };
      this.seats.push(seat);
      await new Promise((resolve) => {
        seat.ready = resolve;
        seat.socket = connect(`${this.url}/socket.io/?EIO=4&transport=websocket`, {}, this.tally, (data, bytes) => this.hear(seat, data, bytes));
      });
    }
    await this.again();
  }

  async again() {
    this.id = (await this.post("create", { numPlayers: 4 })).matchID;
    for (const seat of this.seats) {
      seat.credentials = (await this.post(`${this.id}/join`, { playerID: seat.id, playerName: "Pepa" })).playerCredentials;
      seat.version = -1;
    }
    await this.reach(0, () => this.seats.forEach((seat) => this.emit(seat, "sync", this.id, seat.id, seat.credentials, 4)));
  }

  reach(version, cause) {
    [this.version, this.bytes] = [version, 0];
    return new Promise((resolve) => {
      this.reached = resolve;
      cause();
    });
  }

  emit(seat, ...event) {
    seat.socket.send(EVENT + JSON.stringify(event));
  }

  hear(seat, data, bytes) {
    const text = data.latin1Slice();
    if (text === "2") return seat.socket.send("3");
    if (text.startsWith("0")) return seat.socket.send("40/race,");
    if (text.startsWith("40")) return seat.ready();
    const version = text.includes(this.id) && /"_stateID":(\d+)/.exec(text);
    if (!version) return undefined;
    [seat.version, this.latest] = [Number(version[1]), text];
    this.bytes += bytes;
    if (!this.seats.every((each) => each.version >= this.version)) return undefined;
    const payload = JSON.parse(this.latest.slice(EVENT.length))[2];
    this.state = payload.state ?? payload;
    this.over = Boolean(this.state.ctx.gameover);
    return this.reached(this.bytes);
  }

  move() {
    const { G, ctx } = this.state;
    const [first, sign, second] = G.dice;
    const answers = { "answer-sum": sign === "+" ? first + second : first - second, "answer-parity": first % 2 ? "odd" : "even" };
    const [type, args] = G.step in answers ? ["answer", [answers[G.step]]] : ["roll", []];
    const seat = this.seats[ctx.currentPlayer];
    const action = { type: "MAKE_MOVE", payload: { type, args, playerID: seat.id, credentials: seat.credentials } };
    const { version } = this;
    return this.reach(version + 1, () => this.emit(seat, "update", action, version, this.id, seat.id));
  }
};
