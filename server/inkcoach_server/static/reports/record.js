// A box for typing cuts its text off on paper, so a copy beside it is what prints.
for (const box of document.querySelectorAll(".record textarea")) {
  box.addEventListener("input", () => {
    box.nextElementSibling.textContent = box.value;
  });
}
