// Names for the controls that Django's admin leaves unclear to a screen reader. It builds some of them on load.
window.addEventListener("load", () => {
  const search = document.getElementById("searchbar");
  search?.setAttribute("aria-label", search.form.querySelector("[type=submit]").value);
  for (const icon of document.querySelectorAll(".help-tooltip")) icon.setAttribute("role", "img");
  for (const input of document.querySelectorAll(".datetime input")) {
    input.setAttribute("aria-label", input.previousSibling.textContent.trim());
  }
});
