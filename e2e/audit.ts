import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";
/** Tab enters these once, and the arrow keys do the rest. */
const GROUPS = "[role=radiogroup], [role=tablist], [role=menu]";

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
    if (getComputedStyle(focused).outlineStyle === "none") fault(focused, "shows no focus");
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

async function axeFaults(page) {
  const { violations } = await new AxeBuilder({ page })
    // There are no frames, which the other mode opens a second page for.
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  return violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`);
}

/** What is on the page, or in its top dialog, passes axe in both themes, fits, and takes the keyboard. */
export async function audit(app, name) {
  const { page } = app;
  const faults = [];
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await app.settled();
    faults.push(...(await axeFaults(page)).map((fault) => `${colorScheme}: ${fault}`));
  }
  faults.push(...(await layoutAndFocusFaults(page)));
  expect.soft(faults, name).toEqual([]);
  expect
    .soft(await page.locator("body").innerText(), name)
    .not.toMatch(/NaN|undefined|could not be shown/);
}
