// The place search of the birth form. Results are plain radio buttons, so arrow keys already move among them.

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

// Fires for the first page too, and for a form that a refused answer brings back.
document.addEventListener("htmx:load", ({ target }) => {
  const query = target.querySelector("#id_place_query");
  if (query) enhancePlaceSearch(query, document.getElementById("places"));
});

document.querySelector(".intake .errorlist")?.closest(".field").querySelector("input").focus();
