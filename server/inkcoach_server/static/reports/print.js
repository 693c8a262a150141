// The button on pages that are made for paper.
document.getElementById("print")?.addEventListener("click", () => window.print());
