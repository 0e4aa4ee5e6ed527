// A sentence that shows for a few seconds.
const SHOWN_FOR = 6000;
const notice = document.getElementById("notice");
let timer;

export function notify(sentence) {
  // An open dialog covers everything that is not inside it.
  const home = document.querySelector("dialog[open]") ?? document.body;
  if (notice.parentElement !== home) home.append(notice);
  notice.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), SHOWN_FOR);
}

if (notice.textContent) notify(notice.textContent);
