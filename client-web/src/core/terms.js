// The page's first engine, which speaks for it to the server, and the numbers that it has from there.
import { Engine } from "./engine.js";
/** @import { Bodies } from "./messages.js" */

export const engine = await Engine.start();

/**
 * @type {{protocolVersion: number, maxNameBytes: number, maxChatBytes: number, keys: Record<string, number>,
 *   emptyRoster: Bodies["roster"], emptyScoreboard: Bodies["scores"]}}
 */
export const TERMS = engine.call("terms");
