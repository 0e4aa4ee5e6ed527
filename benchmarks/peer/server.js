// node server.js PORT DATABASE_URL
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");
const race = require("./race.js");

const [port, url] = process.argv.slice(2);
const db = new PostgresStore(url, { logging: false });
Server({ games: [race], db, origins: [] }).run({ port: { port: Number(port), host: "127.0.0.1" } });
