// Keeps a chat page equal to what a reload would show. Fragments come from the socket or from a poll, in any order.

const POLL_MILLISECONDS = 2000;
const LONGEST_WAIT_MILLISECONDS = 15000;

const isOlder = ({ dataset: a }, { dataset: b }) => (a.version - b.version || a.length - b.length) < 0;

export function followConversation(list, onReply) {
  let seen = Number(list.dataset.seen);
  let socket = null;
  let failures = 0;
  // Each fragment as the server sent it. An equal one is not swapped, which would disturb the reader.
  const asSent = new WeakMap();
  for (const fragment of document.querySelectorAll("[data-message], [data-live]")) asSent.set(fragment, fragment.outerHTML);

  function replace(old, fresh) {
    const html = fresh.outerHTML;
    if (asSent.get(old) === html) return;
    asSent.set(fresh, html);
    const unfolded = [...old.querySelectorAll(".fold[open] > summary")].map((summary) => summary.textContent);
    for (const summary of fresh.querySelectorAll(".fold > summary")) {
      summary.parentElement.open = unfolded.includes(summary.textContent);
    }
    const focused = old.contains(document.activeElement) && document.activeElement.id;
    old.replaceWith(fresh);
    htmx.process(fresh);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  function placeMessage(fresh) {
    const old = document.getElementById(fresh.id);
    if (old && isOlder(fresh, old)) return;
    if (old) {
      replace(old, fresh);
    } else {
      const shown = [...list.querySelectorAll("[data-message]")];
      const next = shown.find((message) => message.dataset.message - fresh.dataset.message > 0);
      if (next && next === shown[0]) return; // on a page that is not loaded
      asSent.set(fresh, fresh.outerHTML);
      list.insertBefore(fresh, next ?? null);
      htmx.process(fresh);
    }
    if (fresh.matches(".assistant:not([data-pending])") && (!old || old.matches("[data-pending]"))) onReply(fresh);
  }

  function apply(html) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    const header = content.querySelector("[data-seen]")?.dataset;
    if (header && "redraw" in header) return location.reload();
    content.querySelectorAll("[data-message]").forEach(placeMessage);
    if (!header || header.seen < seen) return;
    seen = Number(header.seen);
    for (const fresh of content.querySelectorAll("[data-live]")) replace(document.getElementById(fresh.id), fresh);
  }

  async function refresh() {
    const response = await fetch(`${list.dataset.updates}?since=${seen}`).catch(() => null);
    if (response?.redirected || response?.status === 404) location.assign("/");
    else if (response?.ok) apply(await response.text());
  }

  function connect() {
    const address = new URL(`${list.dataset.socket}?since=${seen}&language=${document.documentElement.lang}`, location);
    address.protocol = address.protocol.replace("http", "ws");
    socket = new WebSocket(address);
    socket.onmessage = ({ data }) => {
      failures = 0;
      apply(data);
    };
    socket.onclose = () => {
      const wait = Math.min(LONGEST_WAIT_MILLISECONDS, 500 * 2 ** failures++) * (0.5 + Math.random() / 2);
      setTimeout(() => refresh().finally(connect), wait);
    };
  }

  connect();
  // Pushes can be lost, and another process cannot reach an in-memory socket.
  setInterval(() => document.querySelector("[data-pending]") && refresh(), POLL_MILLISECONDS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  window.addEventListener("online", refresh);
  return { refresh };
}
