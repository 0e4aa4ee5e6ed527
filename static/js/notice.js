// A sentence that shows for a few seconds.
const SHOWN_FOR = 6000;
const notice = document.getElementById("notice");
let timer;

export function notify(sentence) {
  notice.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), SHOWN_FOR);
}

if (notice.textContent) notify(notice.textContent);
