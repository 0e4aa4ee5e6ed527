// A browser prints the page's address in the margin, and this one holds the teacher's key. Safari does so whatever the
// styles say, and may read the address before `beforeprint`, so it is put away from the start.
history.replaceState(null, "", `${document.documentElement.dataset.root}/`);
