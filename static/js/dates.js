// The server writes a date in its own time zone, and this puts it into the reader's.
const times = document.getElementsByTagName("time");
/** @type {Intl.DateTimeFormat | undefined} */
let format;
/** @type {Intl.DateTimeFormatOptions} */
const WITH_TIME = { weekday: "short", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" };

function localise() {
  for (const time of [...times]) {
    format ??= new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "long" });
    const moment = new Date(time.dateTime);
    const day = "withTime" in time.dataset ? moment.toLocaleString(document.documentElement.lang, WITH_TIME) : format.format(moment);
    if (time.textContent !== day) time.textContent = day;
  }
}

// The server counts a child's weeks by this device's clock.
const secure = location.protocol === "https:" ? "; secure" : "";
document.cookie = `utc_offset=${-new Date().getTimezoneOffset()}; path=${document.documentElement.dataset.root || "/"}; samesite=lax${secure}`;

localise();
// A morph brings the server's text back.
new MutationObserver(localise).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["datetime"],
});
