// The birth form's draft, and the place search. Its results are plain radio buttons, so arrow keys already move among them.

const IME_KEY_CODE = 229;

function enhancePlaceSearch(query, places) {
  const search = () => {
    // The chosen place no longer matches the text, and must not be submitted in its stead.
    for (const choice of places.querySelectorAll(":checked")) choice.checked = false;
    places.classList.remove("settled");
    query.dispatchEvent(new Event("typed"));
  };
  // Android keyboards compose every word, so composing text is searched too: unfinished pinyin finds places as well.
  query.addEventListener("input", search);
  if (query.value !== query.defaultValue) search(); // typed before this script arrived

  query.addEventListener("keydown", (event) => {
    // Safari sends the Enter that confirms a candidate after the composition has ended.
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    places.querySelector("input")?.focus();
  });

  places.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.target.click();
    places.classList.add("settled");
  });

  // Arrow keys click too, but with no `detail`, and must leave the list open.
  places.addEventListener("click", ({ target, detail }) => {
    if (detail && target.closest(".place")) places.classList.add("settled");
  });

  query.addEventListener("focus", () => {
    places.classList.remove("settled");
    // Leaves room for the results above a phone's keyboard.
    if (matchMedia("(pointer: coarse)").matches) query.closest(".card").scrollIntoView({ behavior: "smooth" });
  });
}

// Drafts go one at a time, so that the last one sent is the one kept.
let keeping = Promise.resolve();

function keepDraft() {
  const form = document.querySelector("form.intake[data-draft]");
  if (!form) return keeping;
  const body = new URLSearchParams(new FormData(form));
  return (keeping = keeping.then(() => fetch(form.dataset.draft, { method: "POST", body })).catch(() => {}));
}

document.addEventListener("change", keepDraft);

document.querySelector("form.language")?.addEventListener("submit", async (event) => {
  const { target, submitter } = event;
  event.preventDefault();
  await keepDraft();
  target.append(Object.assign(document.createElement("input"), { type: "hidden", name: submitter.name, value: submitter.value }));
  target.submit();
});

// Fires for the first page too, and for a form that a refused answer brings back.
document.addEventListener("htmx:load", ({ target }) => {
  const query = target.querySelector("#id_place_query");
  if (query) enhancePlaceSearch(query, document.getElementById("places"));
});

document.querySelector(".intake .errorlist")?.closest(".field").querySelector("input").focus();
