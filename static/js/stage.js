// The art, styles and script of the game that the room plays.
const LONGEST_LOAD = 8000;
const stage = () => document.getElementById("stage");
const release = (element) => element.dataset.stage.split(" ")[0];

/** Between a house's games the stage also holds the picture of the house, and it may keep that through the next game. */
const serves = (room) => [room.dataset.stage, `${room.dataset.stage} home`].includes(stage().dataset.stage);

/** Every message waits behind this one, so a download that hangs is given up. */
const inTime = (work) => Promise.race([work, new Promise((done) => setTimeout(done, LONGEST_LOAD))]);

const loading = (sheet) => new Promise((done) => (sheet.onload = sheet.onerror = done));

/**
 * The old stage stays until the new styles are there, so that nothing shows bare. The new art comes only once the old
 * has gone: WebKit stops painting a pattern whose id has been in the page twice.
 */
async function change(old, next) {
  const art = new DocumentFragment();
  art.append(...next.querySelectorAll(":scope > :not(link)"));
  const sheets = [...next.querySelectorAll('link[rel="stylesheet"]')];
  const loaded = sheets.map(loading);
  old.after(next);
  await inTime(Promise.all(loaded));
  old.remove();
  next.append(art);
}

/** A sealed part's styles and script wait in a template until a game uses it. */
async function unpack(room) {
  const used = room.dataset.uses?.split(" ") ?? [];
  const packed = [...stage().querySelectorAll("template[data-part]")].filter(({ dataset }) => used.includes(dataset.part));
  const loaded = packed.flatMap((part) => {
    const links = document.importNode(part.content, true);
    const sheets = [...links.querySelectorAll('link[rel="stylesheet"]')];
    part.replaceWith(links);
    return sheets.map(loading);
  });
  if (loaded.length) await inTime(Promise.all(loaded));
}

/** The game's own runs first: a sealed part borrows the modules that came with it. */
async function run([game, ...unsealed]) {
  return [await import(game.href), ...(await Promise.all(unsealed.map((script) => import(script.href))))];
}

/** Brings the stage into step with a `#room`, and gives what its game's modules export. */
export async function stageFor(room) {
  if (release(room) !== release(stage())) location.reload();
  else if (!serves(room)) {
    const { here } = document.getElementById("line").dataset;
    const answer = await fetch(`${here}/stage?lang=${document.documentElement.lang}`, {
      signal: AbortSignal.timeout(LONGEST_LOAD),
    });
    if (!answer.ok) throw new Error(`The stage answered ${answer.status}`);
    const fetched = document.createElement("template");
    fetched.innerHTML = await answer.text();
    await change(stage(), fetched.content.firstElementChild);
    document.title = document.getElementById("play-title").textContent = stage().dataset.title;
    // A room that is kept as a house has its new ending at the top, and the form that did it lay below.
    scrollTo(0, 0);
  }
  await unpack(room);
  const scripts = [...stage().querySelectorAll('link[rel="modulepreload"]')];
  const [game, ...unsealed] = (await inTime(run(scripts))) ?? [];
  return game && { ...game, events: Object.assign({}, game.events, ...unsealed.map((part) => part.events)) };
}
