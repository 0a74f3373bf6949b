// Fetches the page again and morphs it in, and keeps doing so while the server says to poll.
import { morph } from "./morph.js";

const POLL = 700;
let latest = 0;
let timer;

export async function fetchPage(url) {
  const reply = await fetch(url);
  if (!reply.ok || reply.redirected) throw new Error(`${reply.status}`);
  const html = await reply.text();
  // A parsed page's own style has another nonce, which the CSP would report.
  const styles = [...html.matchAll(/<style[^>]*>(.*?)<\/style>/gs)];
  const page = new DOMParser().parseFromString(html.replace(/<style.*?<\/style>/gs, ""), "text/html");
  return { page, style: styles[0]?.[1] ?? "" };
}

// An edit on its way makes any page that is still being fetched out of date.
export function discardRedraws() {
  latest += 1;
}

export async function redraw() {
  const mine = ++latest;
  try {
    const { page } = await fetchPage(location.href);
    if (mine !== latest) return;
    if (document.body.dataset.poll === "reload" && page.body.dataset.poll !== "reload") return location.reload();
    morph(document.body, page.body);
    document.title = page.title;
    document.dispatchEvent(new Event("redrawn"));
  } catch {
    // The next edit or poll tries again.
  } finally {
    poll();
  }
}

export function poll() {
  clearTimeout(timer);
  if ("poll" in document.body.dataset) timer = setTimeout(redraw, POLL);
}
