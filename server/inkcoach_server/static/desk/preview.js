// The preview of a class list: choosing a name out of its line, and saying what a correction will do.

/** A corrected name renames the child whom the line matched, and her choices say so. */
function nameChanged(row) {
  const known = row.querySelector("option[data-name]");
  const corrected = known && row.querySelector("input").value.trim() !== known.dataset.name;
  for (const option of row.querySelectorAll("option[data-renamed]")) {
    option.dataset.same ??= option.textContent;
    option.textContent = corrected ? option.dataset.renamed : option.dataset.same;
  }
}

for (const row of document.querySelectorAll(".preview tbody tr")) {
  row.addEventListener("input", () => nameChanged(row));
  for (const part of row.querySelectorAll(".cut-from button")) {
    part.addEventListener("click", () => {
      row.querySelector("input").value = part.value;
      nameChanged(row);
    });
  }
  nameChanged(row);
}
