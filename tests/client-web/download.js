// What a page saves.
import { writeFileSync } from "node:fs";
import { IN_FIREFOX, press } from "./fixture.js";

/** Presses a button that saves a file, and puts that at `path`. */
export async function saveAs(page, button, path) {
  if (!IN_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
    return download.saveAs(path);
  }
  // Firefox does not tell of downloads.
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => ((globalThis.saved = blob), location.href);
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(page, button);
  const bytes = await page.evaluate(async () => [...new Uint8Array(await globalThis.saved.arrayBuffer())]);
  writeFileSync(path, Uint8Array.from(bytes));
}
