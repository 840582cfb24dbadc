import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]:not(.cm-scroller)";
/** Tab enters these once, and the arrow keys do the rest. */
const GROUPS = "[role=radiogroup], [role=tablist], [role=menu]";
/** The rules of axe whose outcome a theme can change. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/** Runs in the page. It notes what does not fit, and then watches where Tab goes. */
function startInspection([CONTROLS, GROUPS]) {
  const scope = [...document.querySelectorAll("[role=dialog]")].at(-1) ?? document.body;
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && element.offsetWidth > 1;
  const controls = [...scope.querySelectorAll(CONTROLS)].filter(
    (each) => isSeen(each) && !each.disabled,
  );
  const faults = new Set();
  const fault = (element, what) =>
    faults.add(
      `${element.localName} "${(element.ariaLabel ?? element.textContent).slice(0, 40)}" ${what}`,
    );

  function isClipped(control) {
    const box = control.getBoundingClientRect();
    for (let frame = control.parentElement; frame; frame = frame.parentElement) {
      const { overflowX } = getComputedStyle(frame);
      if (overflowX === "auto") return false;
      const { left, right, top, bottom } = frame.getBoundingClientRect();
      const beyond = [left - box.left, box.right - right, top - box.top, box.bottom - bottom];
      if ((overflowX !== "visible" || frame.matches(".card")) && Math.max(...beyond) > 1)
        return true;
    }
    return box.left < 0 || box.right > innerWidth;
  }

  for (const frame of [document.documentElement, ...document.querySelectorAll(".sheet")])
    if (frame.scrollWidth > frame.clientWidth) fault(frame, "overflows sideways");
  for (const control of controls.filter(isClipped)) fault(control, "is clipped");

  const unreached = new Set(controls.map((each) => each.closest(GROUPS) ?? each));
  function noteFocus() {
    const focused = document.activeElement;
    if (!unreached.delete(focused.closest(GROUPS) ?? focused)) return;
    const outlined = focused.closest(".cm-editor") ?? focused;
    if (getComputedStyle(outlined).outlineStyle === "none") fault(focused, "shows no focus");
    const { left, top, width, height } = focused.getBoundingClientRect();
    const isOnTop = (share) =>
      focused.contains(document.elementFromPoint(left + share * width, top + share * height));
    if (![0.1, 0.5, 0.9].some(isOnTop)) fault(focused, "is hidden while it has the focus");
  }
  // By the next key, the page has scrolled to the focus.
  addEventListener("keydown", noteFocus, true);
  return {
    unreached,
    finish() {
      noteFocus();
      removeEventListener("keydown", noteFocus, true);
      for (const control of unreached) fault(control, "is not reached by Tab");
      return [...faults];
    },
  };
}

/** Runs in the page. It finds texts and controls that lie on each other, and a name that is shown whole. */
function crowding(longName) {
  const scope = [...document.querySelectorAll("[role=dialog]")].at(-1) ?? document.body;
  const faults = new Set();
  const named = (element) =>
    `${element.localName}.${element.className} "${(element.ariaLabel ?? element.textContent).slice(0, 30)}"`;
  /** What is left of a box within the frames that cut or scroll it. */
  function seenPart({ left, right, top, bottom }, element) {
    for (let frame = element; frame !== document.body; frame = frame.parentElement) {
      if (getComputedStyle(frame).overflowX === "visible") continue;
      const box = frame.getBoundingClientRect();
      [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
      [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    }
    return { left, right, top, bottom, element };
  }
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    // What floats or sticks is meant to lie on the rest.
    !element.closest(".activity, .popup, .tooltip, .assumptions .actions, option, textarea");
  const isBox = ({ left, right, top, bottom }) => right - left > 2 && bottom - top > 2;
  const boxes = [...scope.querySelectorAll("button, input, select, .chart")]
    .filter(isSeen)
    .map((each) => seenPart(each.getBoundingClientRect(), each));
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { currentNode: text } = texts;
    if (!isSeen(text.parentElement)) continue;
    const range = new Range();
    const partsOf = (from, to) => {
      range.setStart(text, from);
      range.setEnd(text, to);
      return [...range.getClientRects()].map((box) => seenPart(box, text.parentElement));
    };
    boxes.push(...partsOf(0, text.length));
    const at = text.data.indexOf(longName);
    const end = at + longName.length;
    const scroller = text.parentElement.closest("td, th");
    const isWhole = scroller
      ? scroller.offsetWidth > 1000
      : at >= 0 && partsOf(end - 2, end).some(isBox);
    if (at >= 0 && isWhole) faults.add(`${named(text.parentElement)} shows a long name whole`);
  }
  const seen = boxes.filter(isBox);
  for (const [i, a] of seen.entries()) {
    if (a.right > innerWidth + 1) faults.add(`${named(a.element)} leaves the window`);
    for (const b of seen.slice(0, i)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (
        across > 2 &&
        down > 4 &&
        !a.element.contains(b.element) &&
        !b.element.contains(a.element)
      )
        faults.add(`${named(a.element)} overlaps ${named(b.element)}`);
    }
  }
  return [...faults];
}

/** What is on the page, or in its top dialog, fits a small laptop's window and a phone's. */
export async function auditWidths(app, name, longName) {
  const { page } = app;
  // The width that it has already comes first, which saves drawing every chart again.
  for (const width of page.viewportSize().width === 390 ? [390, 1024] : [1024, 390]) {
    await page.setViewportSize({ width, height: 768 });
    await page.evaluate(() => scrollTo(0, 0));
    await app.settled();
    const inspection = await page.evaluateHandle(startInspection, [CONTROLS, GROUPS]);
    const faults = await inspection.evaluate(({ unreached, finish }) => {
      unreached.clear();
      return finish();
    });
    faults.push(...(await page.evaluate(crowding, longName)));
    expect.soft(faults, `${name} at ${width} px`).toEqual([]);
  }
}

async function layoutAndFocusFaults(page) {
  const inspection = await page.evaluateHandle(startInspection, [CONTROLS, GROUPS]);
  const left = () => inspection.evaluate(({ unreached }) => unreached.size);
  // A lap has more stops than controls: the browser's own, and boxes that scroll.
  let spare = 2 * (await left()) + 10;
  for (let count = await left(); count > 0 && spare > 0; count = await left()) {
    await Promise.all(Array.from({ length: count }, () => page.keyboard.press("Tab")));
    spare -= count;
  }
  return inspection.evaluate(({ finish }) => finish());
}

export async function axeFaults(page, options = {}) {
  const hasAxe = await page.evaluate(() => "axe" in globalThis);
  const { violations } = await new AxeBuilder({ page, axeSource: hasAxe ? ";" : undefined })
    // There are no frames, which the other mode opens a second page for.
    .setLegacyMode()
    .options({ resultTypes: ["violations"], ...options })
    .analyze();
  return violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`);
}

/**
 * What is on the page, or in its top dialog, passes axe in both themes, fits, and takes the keyboard.
 * The page is left in the other theme.
 */
export async function audit(app, name) {
  const { page } = app;
  const isDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  const [first, second] = isDark ? ["dark", "light"] : ["light", "dark"];
  await app.settled();
  const faults = (await axeFaults(page)).map((fault) => `${first}: ${fault}`);
  await page.emulateMedia({ colorScheme: second });
  await app.settled();
  for (const fault of await axeFaults(page, { runOnly: COLOUR_RULES }))
    faults.push(`${second}: ${fault}`);
  faults.push(...(await layoutAndFocusFaults(page)));
  expect.soft(faults, name).toEqual([]);
  expect
    .soft(await page.locator("body").innerText(), name)
    .not.toMatch(/NaN|undefined|could not be shown/);
}

/** The page as it opens, and after each of its switches. `onOpen` comes before those. */
export async function auditPage(app, view, check = audit, onOpen = () => {}) {
  const { page } = app;
  await check(app, view);
  expect.soft(await page.getByRole("main").getByRole("alert").allTextContents(), view).toEqual([]);
  await onOpen();
  for (const name of await page.getByRole("radio", { checked: false }).allTextContents()) {
    await page.getByRole("radio", { name, exact: true }).click();
    await check(app, `${view}, ${name}`);
  }
}

/** Follows every link. Gives the views that it found links to. */
export async function auditEveryPage(app, check = audit, skipped = []) {
  const { page } = app;
  const links = new Map();
  async function noteLinks() {
    for (const link of await page
      .locator("a[href^='#']")
      .evaluateAll((all) => all.map(({ hash }) => hash)))
      links.set(new URLSearchParams(link.slice(1)).get("view"), link);
  }

  await noteLinks();
  for (const [view, link] of links) {
    if (skipped.includes(view)) continue;
    await page.evaluate((hash) => location.assign(hash), link);
    await test.step(view, () => auditPage(app, view, check, noteLinks));
  }
  return [...links.keys()];
}
