// Lays out REPORT (base64) in frames of two widths, and replaces the page with its verdict.

function overlap(a, b) {
  // A line's box is taller than its letters, so boxes may touch by a quarter of a line.
  const slack = Math.min(a.height, a.width, b.height, b.width) / 4;
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > slack && down > slack;
}

function* chartFaults(chart) {
  const name = chart.querySelector("title").textContent;
  const frame = chart.getBoundingClientRect();
  const texts = [...chart.querySelectorAll("text")]
    .map((text) => ({ words: text.textContent.trim(), box: text.getBoundingClientRect() }))
    .filter(({ words }) => words);
  if (texts.length < 4) yield `"${name}" is unlabelled`;
  if (!chart.parentElement.querySelector("figcaption")) yield `"${name}" has no caption`;
  for (const [index, { words, box }] of texts.entries()) {
    const margins = [box.left - frame.left, frame.right - box.right, box.top - frame.top, frame.bottom - box.bottom];
    if (Math.min(...margins) < -1) yield `"${words}" is clipped in "${name}"`;
    for (const other of texts.slice(0, index)) {
      if (overlap(box, other.box)) yield `"${words}" overlaps "${other.words}" in "${name}"`;
    }
  }
}

function* pageFaults(page) {
  const { scrollWidth, clientWidth } = page.documentElement;
  if (scrollWidth > clientWidth) yield "the page scrolls sideways";
  if (!page.querySelector("table")) yield "there is no table";
  if (!page.querySelector("svg")) yield "there is no chart";
  for (const element of page.querySelectorAll("script, b, [src], [href]")) {
    yield `a stray ${element.tagName} element`;
  }
  for (const chart of page.querySelectorAll("svg")) yield* chartFaults(chart);
}

const html = new TextDecoder().decode(Uint8Array.from(atob(REPORT), (byte) => byte.charCodeAt(0)));
const faults = [1280, 360].flatMap((width) => {
  const frame = document.documentElement.appendChild(document.createElement("iframe"));
  frame.width = width;
  frame.contentDocument.write(html);
  frame.contentDocument.close();
  return [...pageFaults(frame.contentDocument)].map((fault) => `at ${width} pixels, ${fault}`);
});
const verdict = document.createElement("output");
verdict.textContent = faults.slice(0, 20).join("\n") || "sound at both widths";
document.documentElement.replaceChildren(verdict);
