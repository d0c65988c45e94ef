// Keeps a chat page equal to what a reload would show. Fragments come from the socket or from a poll, in any order.

import { shownHeight, uncover } from "./pacing.js";

const POLL_MILLISECONDS = 2000;
const PUSH_MILLISECONDS = 1000;
const LONGEST_WAIT_MILLISECONDS = 15000;

const isOlder = ({ dataset: a }, { dataset: b }) => (a.version - b.version || a.length - b.length) < 0;

export function followConversation(list, { onReply, onReachable, onUpdate }) {
  let seen = Number(list.dataset.seen);
  let failures = 0;
  let poll = null;
  let quietPolls = 0;
  let isLeaving = false;
  // An update may hold only some of the parts, so one that is overtaken can still be the newest for the others.
  const partVersions = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, seen]));
  // Each fragment as the server sent it. An equal one is not swapped, which would disturb the reader.
  const asSent = new WeakMap();
  for (const fragment of document.querySelectorAll("[data-message], [data-live]")) asSent.set(fragment, fragment.outerHTML);

  function replace(old, fresh) {
    const html = fresh.outerHTML;
    if (asSent.get(old) === html) return;
    asSent.set(fresh, html);
    quietPolls = 0;
    const unfolded = [...old.querySelectorAll(".fold[open] > summary")].map((summary) => summary.textContent);
    for (const summary of fresh.querySelectorAll(".fold > summary")) {
      summary.parentElement.open = unfolded.includes(summary.textContent);
    }
    const focused = old.contains(document.activeElement) && document.activeElement;
    old.replaceWith(fresh);
    htmx.process(fresh);
    if (!focused) return;
    (document.getElementById(focused.id) ?? fresh).focus({ preventScroll: true });
    // What the reader's own click added to a message may lie below the edge of the screen.
    const added = [".offer", ".reasons"].find((part) => fresh.querySelector(part) && !old.querySelector(part));
    if (added) fresh.querySelector(added).scrollIntoView({ block: "nearest" });
  }

  function placeMessage(fresh) {
    const old = document.getElementById(fresh.id);
    if (old && isOlder(fresh, old)) return;
    const isWritten = old ? old.matches("[data-pending]") : fresh.matches(".assistant");
    const height = isWritten && shownHeight(old);
    if (old) {
      replace(old, fresh);
    } else {
      const shown = [...list.querySelectorAll("[data-message]")];
      const next = shown.find((message) => message.dataset.message - fresh.dataset.message > 0);
      if (next && next === shown[0] && document.getElementById("earlier")) return; // on a page that is not loaded
      asSent.set(fresh, fresh.outerHTML);
      list.insertBefore(fresh, next ?? null);
      htmx.process(fresh);
    }
    if (isWritten && fresh.isConnected) uncover(fresh, height, list.dataset);
    if (isWritten && !fresh.matches("[data-pending]")) onReply(fresh);
  }

  // A card can stand for the earlier messages of its side exchange, which a reload would leave out.
  function removeFolded() {
    for (const card of list.querySelectorAll("[data-folds]")) {
      const { aside, message: holder } = card.closest("[data-message]").dataset;
      for (const message of list.querySelectorAll(`[data-aside="${aside}"]`)) {
        if (message.dataset.message - holder < 0) message.remove();
      }
    }
  }

  function apply(html) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    const header = content.querySelector("[data-seen]")?.dataset;
    if (header && "redraw" in header) return location.reload();
    content.querySelectorAll("[data-message]").forEach(placeMessage);
    removeFolded();
    if (!header) return;
    const version = Number(header.seen);
    seen = Math.max(seen, version);
    for (const fresh of content.querySelectorAll("[data-live]")) {
      if (version < partVersions.get(fresh.id)) continue;
      partVersions.set(fresh.id, version);
      replace(document.getElementById(fresh.id), fresh);
    }
    if ("raise" in header && !leadsSidebar()) catchUp(version - 1);
    onUpdate();
  }

  // A new message puts its conversation first among the pinned ones, or first after them. It usually is already.
  function leadsSidebar() {
    const leaders = ["a[data-pinned]", "a:not([data-pinned])"].map((link) => document.querySelector(`#recent ${link}`));
    return leaders.some((link) => link?.matches("[aria-current]"));
  }

  // Pushes can be lost, and another process cannot reach an in-memory socket. So silence during work brings a poll.
  // A socket that has just spoken is given the wait between two batches as well.
  function pollIfSilent(patience = 0) {
    clearTimeout(poll);
    if (document.hidden || !document.querySelector("[data-pending]")) return;
    poll = setTimeout(refresh, Math.min(LONGEST_WAIT_MILLISECONDS, patience + POLL_MILLISECONDS * 1.25 ** quietPolls++));
  }

  function refresh() {
    return catchUp(seen);
  }

  async function catchUp(since) {
    const signal = AbortSignal.timeout(LONGEST_WAIT_MILLISECONDS);
    const response = await fetch(`${list.dataset.updates}?since=${since}`, { signal }).catch(() => null);
    const html = response?.ok && await response.text().catch(() => null);
    if (isLeaving) return;
    if (response?.redirected) return location.reload(); // signed out; signing in leads back here
    if (response?.status === 404) return location.assign("/");
    onReachable(Boolean(html));
    if (html) apply(html);
    pollIfSilent();
  }

  function connect() {
    const address = new URL(`${list.dataset.socket}?since=${seen}&language=${document.documentElement.lang}`, location);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onmessage = ({ data }) => {
      failures = 0;
      onReachable(true);
      apply(data);
      pollIfSilent(Number(list.dataset.batchPause));
    };
    socket.onclose = () => {
      const wait = Math.min(LONGEST_WAIT_MILLISECONDS, 500 * 2 ** failures++) * (0.5 + Math.random() / 2);
      setTimeout(() => refresh().finally(connect), wait);
    };
  }

  connect();
  pollIfSilent();
  // Deleting closes the socket, and the page must then go where the form leads.
  window.addEventListener("submit", (event) => (isLeaving = !event.defaultPrevented));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  for (const change of ["online", "offline"]) window.addEventListener(change, refresh);

  // A sent message is usually pushed within a moment. Call this before sending, and what it returns afterwards.
  function expectChange() {
    const before = seen;
    return () => setTimeout(() => seen === before && refresh(), PUSH_MILLISECONDS);
  }

  return { refresh, expectChange };
}
