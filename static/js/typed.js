// What was typed on a page comes back if leaving it led to the sign-in page, and signing in led back.

const KEY = "typed";
const { user } = document.body.dataset;
const CONTROLS = "input:not([type=hidden], [type=password]), textarea, select";

const isTick = ({ type }) => type === "radio" || type === "checkbox";
const isTyped = (control) => (isTick(control) ? control.checked : control.value);

function remember() {
  // A summary carries the form before it in hidden fields, which find their controls again by name.
  const controls = [...document.querySelectorAll(`${CONTROLS}, [data-typed]`)].filter(isTyped);
  const fields = controls.map(({ id, name, value }) => ({ id, name, value }));
  sessionStorage.setItem(KEY, JSON.stringify({ user, page: location.pathname, fields }));
}

function restore(fields) {
  for (const { id, name, value } of fields) {
    const control = [...document.querySelectorAll(CONTROLS)].find(
      (each) => (id ? each.id === id : each.name === name) && (!isTick(each) || each.value === value),
    );
    if (control && isTick(control)) control.checked = true;
    else if (control) control.value = value;
  }
}

const kept = JSON.parse(sessionStorage.getItem(KEY));
sessionStorage.removeItem(KEY);
if (user) {
  if (kept?.wasSignedOut && kept.user === user && kept.page === location.pathname) restore(kept.fields);
  window.addEventListener("pagehide", remember);
} else if (kept && (kept.wasSignedOut || new URLSearchParams(location.search).has("next"))) {
  sessionStorage.setItem(KEY, JSON.stringify({ ...kept, wasSignedOut: true }));
}
