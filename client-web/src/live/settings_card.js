// The host's card for the settings of the round to come, the playlist, and the match's bans.
import { button, el, form, messageOf, setText } from "../core/dom.js";
import { cardElement } from "./card.js";
import { request } from "./connection.js";
import { SettingsFields } from "./settings_fields.js";
/** @import { Session } from "./session.js" */

/** Its orders go as a visitor's, which alone may upload a mission. */
export class SettingsCard {
  /** @private */ problem = el("small", { className: "problem", role: "alert" });
  /** @private */ bans = el("div", "row");
  /** @private */ lifetime = new AbortController();

  /** @param {Session} session @param {() => void} onClosed */
  constructor(session, onClosed) {
    this.session = session;
    this.cancel = () => {
      this.lifetime.abort();
      onClosed();
    };
    const { settings, mode, rules, fill, timeLimit, phase, playlist } = session.roster;
    /** @private */
    this.fields = new SettingsFields(
      { ...settings, mode, rules, fill, ticks: timeLimit },
      this.lifetime.signal,
    );
    /** @private */ this.initial = this.fields.read();
    const inputs = form("settings", () => void this.apply(), ...this.fields.elements);
    const scope = phase === "PHASE_LOBBY" ? "For this round." : "For the next round.";
    const note = playlist.length > 1 ? " Adding a round here replaces the playlist." : "";
    this.element = cardElement(
      [el("h2", {}, "Settings"), el("small", {}, scope + note)],
      [inputs, this.bans],
      el(
        "footer",
        {},
        button("Apply", () => inputs.requestSubmit(), "primary"),
        button("Cancel", this.cancel),
        this.problem,
      ),
    );
    void this.listBans();
  }

  /** Sends only what the host has changed, so that a new mission keeps its own ways. @private */
  async apply() {
    await this.reporting(async () => {
      const [before, after] = [await this.initial, await this.fields.read()];
      const changed = Object.entries(after).filter(([key, value]) => value !== before[key]);
      if (changed.length) await this.order({ kind: "CONFIGURE", settings: Object.fromEntries(changed) });
      this.cancel();
    });
  }

  /** @private @param {string} [lifted] The id of one to lift first. */
  async listBans(lifted) {
    await this.reporting(async () => {
      if (lifted) await this.order({ kind: "UNBAN", id: lifted });
      const { bans } = await this.order({ kind: "LIST" });
      this.bans.replaceChildren(
        ...bans.map(({ id, name }) => button(`Unban ${name || id}`, () => void this.listBans(id))),
      );
    });
  }

  /** @private @param {object} order */
  order(order) {
    return request({ match: this.session.match }, { order }, "orderDone");
  }

  /** @private @param {() => Promise<void>} action */
  async reporting(action) {
    await action().catch((error) => setText(this.problem, messageOf(error)));
  }
}
