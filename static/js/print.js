// The card's button to print it, which is of no use without a script.
const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());
