// Panels of which one is shown at a time.
import { el } from "../core/dom.js";

export class Tabs {
  /** @param {Record<string, HTMLElement>} panels By their labels. The first is shown. */
  constructor(panels) {
    /** @private */
    this.tabs = Object.entries(panels).map(([label, contents]) => ({
      label,
      tab: el("button", { role: "tab", onclick: () => this.show(label) }, label),
      panel: el("div", { role: "tabpanel" }, contents),
    }));
    const list = el("div", { role: "tablist" }, ...this.tabs.map(({ tab }) => tab));
    this.element = el("aside", "sidebar tabs", list, ...this.tabs.map(({ panel }) => panel));
    this.show(this.tabs[0].label);
  }

  /** @param {string} chosen */
  show(chosen) {
    for (const { label, tab, panel } of this.tabs) {
      tab.ariaSelected = String(label === chosen);
      panel.hidden = label !== chosen;
    }
  }
}
