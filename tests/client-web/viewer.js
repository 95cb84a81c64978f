// Drives the replay viewer.
import { pictureOn } from "./fixture.js";

/** Moves a replay's playhead, and gives the picture once the engine has got there. */
export async function showTick(page, tick) {
  await page.getByRole("slider", { name: "Timeline" }).fill(String(tick));
  await pictureOn(page);
  await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
  return pictureOn(page);
}

export const openTab = (page, name) => page.getByRole("tab", { name }).click();
