// A suggestion fills its box, and a tick that changes a picture redraws it.

document.addEventListener("click", ({ target }) => {
  if (target.dataset.fills) document.getElementById(target.dataset.fills).value = target.textContent;
  if (target.matches("input[readonly]")) target.select();
});

document.querySelector("[data-submits]")?.addEventListener("change", ({ target }) => target.form.requestSubmit());
