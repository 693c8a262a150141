// What the desk's pages do beyond plain forms.

const LOOK_MS = 3000;

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-prints]")) print();
  // A button that ticks every box beside it, or clears them if all are ticked.
  const group = target.closest("[data-ticks]")?.parentElement;
  if (!group) return;
  const boxes = [...group.querySelectorAll("[type=checkbox]")];
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
  group.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => {
  // Its value, if it has one, names the button to send it by.
  if (target.matches("[data-submits]") && target.files.length) {
    target.form.requestSubmit(document.getElementById(target.dataset.submits));
  }
});

/**
 * Show each tablet as it is paired, without disturbing a code that is on show or a field that she is filling.
 * @param {DOMStringMap} tablets
 */
async function followTablets(tablets) {
  try {
    const { paired } = await (await fetch(tablets.count, { headers: { Accept: "application/json" } })).json();
    if (paired === undefined) return;
    if (String(paired) !== tablets.paired) {
      const page = new DOMParser().parseFromString(await (await fetch(tablets.page)).text(), "text/html");
      for (const part of ["#paired", ".steps"])
        document.querySelector(part)?.replaceWith(page.querySelector(part) ?? "");
      tablets.paired = paired;
    }
  } catch {
    // The next look may reach the server.
  }
  setTimeout(followTablets, LOOK_MS, tablets);
}

const tablets = document.getElementById("tablets");
if (tablets) setTimeout(followTablets, LOOK_MS, tablets.dataset);
