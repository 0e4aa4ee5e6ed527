import "./sheets.js";

// One showing of a form makes one thing, however often it is sent. Coming back is a new showing.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const nonce = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (const field of document.querySelectorAll("input")) if (field.name === "page") field.value = nonce;
});
