import { hasArrived, latestMessage, onMessages } from "./arrivals.js";

const MAX_CHARACTERS = 4000;
const IME_KEY_CODE = 229;

// A touch keyboard has no Shift+Enter, so there Enter makes a new line and the button sends.
const touch = matchMedia("(pointer: coarse)");

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function setUpComposer(form, onTooLong) {
  const { text, key } = form.elements;
  // What was sent and is not yet known to have arrived.
  let sent;

  function resize() {
    text.style.height = "auto";
    text.style.height = `${text.scrollHeight}px`;
  }

  // The key is kept with the draft, so that resending after a lost response finds the same turn.
  function saveDraft() {
    if (text.value) localStorage.setItem(form.dataset.draft, JSON.stringify({ text: text.value, key: key.value, sent }));
    else localStorage.removeItem(form.dataset.draft);
    resize();
  }

  function clear() {
    // Whatever was typed while the request was under way stays.
    if (text.value.startsWith(sent.text)) text.value = text.value.slice(sent.text.length);
    sent = undefined;
    key.value = newKey();
    saveDraft();
  }

  const draft = JSON.parse(localStorage.getItem(form.dataset.draft));
  if (draft) ({ key: key.value, sent } = draft);
  // The box may already hold what was typed before this script arrived, or the browser's own copy of the draft.
  if (draft && !text.value.startsWith(draft.text)) text.value = draft.text + text.value;
  saveDraft();
  text.addEventListener("input", saveDraft);

  const clearIfArrived = () => sent && hasArrived(sent) && clear();
  clearIfArrived();
  onMessages(clearIfArrived);

  // On a phone, focus would raise the keyboard over the reply.
  const focus = () => touch.matches || text.focus({ preventScroll: true });
  focus();
  form.addEventListener("click", focus);

  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || touch.matches) return;
    // Safari ends a composition before it reports the Enter that confirmed it. Only the key code tells.
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    event.preventDefault();
    if (form.querySelector("#send:not([type=button], :disabled)")) form.requestSubmit();
  });

  // A button elsewhere may take the draft along with it.
  document.addEventListener("htmx:configRequest", (event) => {
    const { elt, parameters } = event.detail;
    if (elt !== form && !elt.matches("[data-with-draft]")) return;
    parameters.text = text.value;
    const isTooLong = [...text.value.trim()].length > MAX_CHARACTERS;
    if (isTooLong) onTooLong();
    if (isTooLong || (elt === form && !text.value.trim())) event.preventDefault();
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    if (elt !== form && !elt.matches("[data-with-draft]")) return;
    const sending = { text: text.value, after: latestMessage() };
    sent = sending;
    saveDraft();
    xhr.addEventListener("load", () => {
      if (xhr.status < 300 && sent === sending) clear();
    });
  });

  return { isUnconfirmed: () => Boolean(sent) };
}
