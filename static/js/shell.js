// Behaviour that any page can ask for with an attribute.

function toggle(id, open) {
  const drawer = document.getElementById(id);
  const isOpen = drawer.classList.toggle("open", open);
  const opener = document.querySelector(`[aria-controls="${id}"]`);
  opener.setAttribute("aria-expanded", isOpen);
  (isOpen ? drawer : opener).focus();
}

document.addEventListener("click", ({ target }) => {
  const toggler = target.closest("[data-toggle]");
  if (toggler) toggle(toggler.dataset.toggle);
  if (target.closest("[data-print]")) window.print();
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key, isComposing }) => {
  if (key !== "Escape" || isComposing) return;
  for (const drawer of document.querySelectorAll(".open[id]")) toggle(drawer.id, false);
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// No page is cached, so coming back to the answer to a form would give the browser's error page. This makes it a GET.
history.replaceState(null, "", document.querySelector("[data-address]")?.dataset.address ?? location.href);

const choices = (form) => String(new URLSearchParams(new FormData(form)));

// On a slow connection, a choice can be made before htmx listens for it.
document.addEventListener("htmx:load", () => {
  for (const form of document.querySelectorAll("form[hx-trigger=change]")) {
    const asDrawn = form.cloneNode(true);
    asDrawn.reset();
    if (choices(form) !== choices(asDrawn)) htmx.trigger(form, "change");
  }
});
