// A rating shows at once, and waits in the browser until the server has it. Ratings go one at a time, so the last wins.

const RETRY_MILLISECONDS = 3000;

const addressOf = (message) => message.querySelector("[data-rate]").dataset.rate;
const reasonsIn = (message, state) => [...message.querySelectorAll(`[name=reasons]${state}`)].map(({ value }) => value);
const asDrawn = (message) => ({
  helpful: message.querySelector("[data-rate]").dataset.helpful,
  reasons: reasonsIn(message, "[checked]"),
});

function isDrawn(message, { helpful, reasons }) {
  const drawn = asDrawn(message);
  return helpful === drawn.helpful && (!reasons || String(reasons) === String(drawn.reasons));
}

function show(message, { helpful, reasons }) {
  for (const thumb of message.querySelectorAll("[name=helpful]")) thumb.setAttribute("aria-pressed", thumb.value === helpful);
  for (const box of reasons ? message.querySelectorAll("[name=reasons]") : []) box.checked = reasons.includes(box.value);
}

function post(address, { helpful, reasons }) {
  const body = new URLSearchParams([["helpful", helpful], ...(reasons ?? []).map((reason) => ["reasons", reason])]);
  if (reasons?.length === 0) body.set("no_reasons", "true");
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  return fetch(address, { method: "POST", body, headers, keepalive: true }).catch(() => null);
}

export function setUpFeedback(list, { onSent, onRefused }) {
  const storageKey = `ratings:${document.body.dataset.user}:${location.pathname}`;
  const unsent = new Map(JSON.parse(localStorage.getItem(storageKey)));
  // A redraw may be older than the last tap, so a rating is shown until one agrees with it.
  const undrawn = new Map(unsent);
  let isSending = false;

  function save() {
    if (unsent.size) localStorage.setItem(storageKey, JSON.stringify([...unsent]));
    else localStorage.removeItem(storageKey);
  }

  const messageOf = (address) => list.querySelector(`[data-rate="${address}"]`)?.closest(".message");

  function showUndrawn() {
    for (const [address, rating] of undrawn) {
      const message = messageOf(address);
      if (!message) continue;
      show(message, rating);
      if (!unsent.has(address) && isDrawn(message, rating)) undrawn.delete(address);
    }
  }

  async function send() {
    if (isSending || !unsent.size) return;
    isSending = true;
    const [[address, rating]] = unsent;
    const response = await post(address, rating);
    isSending = false;
    onSent();
    // Signed out, or not through: it goes again later, or on the next visit.
    if (!response || response.redirected || response.status >= 500) return setTimeout(send, RETRY_MILLISECONDS);
    if (unsent.get(address) === rating) unsent.delete(address);
    save();
    if (!response.ok) takeBack(address);
    showUndrawn();
    send();
  }

  function takeBack(address) {
    const message = messageOf(address);
    undrawn.delete(address);
    if (message) show(message, asDrawn(message));
    onRefused();
  }

  list.addEventListener("click", ({ target }) => {
    const control = target.closest("[name=helpful], [name=reasons]");
    if (!control) return;
    const message = control.closest(".message");
    const address = addressOf(message);
    // A thumb says nothing of the reasons, but must not drop those that are still on their way.
    const rating = control.name === "reasons"
      ? { helpful: "false", reasons: reasonsIn(message, ":checked") }
      : { helpful: control.value, reasons: control.value === "true" ? [] : undrawn.get(address)?.reasons };
    for (const ratings of [unsent, undrawn]) ratings.set(address, rating);
    save();
    showUndrawn();
    send();
  });

  new MutationObserver(showUndrawn).observe(list, { childList: true });
  window.addEventListener("online", send);
  showUndrawn();
  send();
}
