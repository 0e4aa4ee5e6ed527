"""Routes, the socket, cookies and guards, rendering, languages."""
